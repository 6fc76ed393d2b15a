"""What each action does to a game of the cube."""

import sys
from typing import Literal

from protocol.base import Action
from protocol.cube import SIDES, Accept, AskHint, Decline, Offer, Place, Resign, ShowThreats, Undo
from protocol.errors import Code, Refusal
from server.games.cube import offers
from server.games.cube.jobs import HintFound
from server.games.cube.position import completed_line, marked
from server.games.cube.state import Cube, Ending, ended, with_clock_running
from server.games.interface import AddTime, Forfeit, Timeout


class MarkAssisted(Action):
    """The player has had help with this position in a copy of the game."""

    type: Literal["mark_assisted"] = "mark_assisted"


def apply(state: Cube, actor: int, action: Action, now_ms: int) -> Cube:
    match action:
        case Place():
            return _place(state, actor, action.cell, now_ms)
        case Resign():
            return ended(state, Ending.RESIGNATION, 1 - actor, now_ms)
        case Offer():
            return offers.offer(state, actor, action.what, now_ms)
        case Accept():
            return offers.accept(state, actor, action.what, now_ms)
        case Decline():
            return offers.decline(state)
        case Undo():
            return offers.taken_back(_assisted(state), actor, now_ms)
        case ShowThreats():
            return (_assisted(state) if action.on else state)._replace(shows_threats=action.on)
        case AskHint():
            return _ask_hint(_assisted(state), actor)
        case HintFound():
            return state._replace(hint={"cell": action.cell, "reason": action.reason})
        case MarkAssisted():
            return _assisted(state)
        case Timeout():
            if state.adjourned:
                return state._replace(offer=None)
            return ended(state, Ending.TIME, 1 - state.mover, now_ms)
        case Forfeit():
            return _forfeit(state, action, now_ms)
        case AddTime():
            if state.clock is None:
                raise Refusal(Code.ILLEGAL, "This game has no clock.")
            return state._replace(clock=state.clock.added(action.seat, action.ms))
    raise Refusal(Code.BAD_REQUEST, "The cube has no such action.")


def deadline(state: Cube) -> int | None:
    if state.adjourned:
        return offers.lapses_at(state)
    return state.clock.falls_at(state.mover) if state.clock else None


def _place(state: Cube, seat: int, cell: str, now_ms: int) -> Cube:
    _check_turn(state, seat)
    if state.adjourned:
        raise Refusal(Code.ILLEGAL, "The game is adjourned. Resume it first.")
    board = marked(state.board, cell, SIDES[seat])
    clock = state.clock
    if clock and clock.since_ms is not None:
        clock = clock.stopped(seat, now_ms).added(seat, clock.increment_ms)
    # Moving declines the other player's offer. One's own stands, unless it is about a move.
    offer = state.offer
    if offer and (offer.seat != seat or offer.what == "takeback"):
        offer = None
    moves = (*state.moves, sys.intern(cell))  # One copy of each name, however many rooms.
    # Whatever is not named here starts afresh with each move.
    state = Cube(
        state.terms, board, moves, clock,
        offer=offer, assisted=state.assisted, shows_threats=state.shows_threats,
    )  # fmt: skip
    if line := completed_line(board, cell):
        return ended(state._replace(line=line), Ending.LINE, seat, now_ms)
    if "." not in board:
        return ended(state, Ending.FULL, None, now_ms)
    return with_clock_running(state, now_ms)


def _check_turn(state: Cube, seat: int) -> None:
    if seat != state.mover:
        raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")


def _assisted(state: Cube) -> Cube:
    if state.terms.opponent != "computer" or state.terms.match:
        raise Refusal(Code.ILLEGAL, "That help is only for a friendly game against the computer.")
    return state._replace(assisted=True)


def _ask_hint(state: Cube, seat: int) -> Cube:
    _check_turn(state, seat)
    return state._replace(hint=state.hint or {"cell": None, "reason": None})


def _forfeit(state: Cube, forfeit: Forfeit, now_ms: int) -> Cube:
    if forfeit.reason == "ruling":
        return ended(state, Ending.RULING, 1 - forfeit.seat, now_ms)
    if state.adjourned:
        raise Refusal(Code.ILLEGAL, "An adjourned game can't be claimed.")
    if state.terms.opponent != "human" and not state.terms.match:
        raise Refusal(Code.ILLEGAL, "Only a game against another player can be claimed.")
    return ended(state, Ending.ABSENCE, 1 - forfeit.seat, now_ms)
