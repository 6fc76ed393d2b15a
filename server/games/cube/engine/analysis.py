"""Hints during a game, and the turning points of a finished one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from protocol.errors import Code, Refusal
from server.games.cube.engine.board import (
    EMPTY,
    Board,
    cells_to_block,
    empty_cells,
    parse,
    passed,
    play,
    winning_cells,
)
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.defence import lasting_defence, longest_resistance
from server.games.cube.engine.expert import expert_budget, unforced_move
from server.games.cube.engine.forcing import Chain, any_chain, best_chain, shortest_chain

_REVIEW_NODES = 900_000
_REVIEW_SECONDS = 5.0
_DEFENCE_NODES = 60_000


class Reason(StrEnum):
    WIN = "win"
    BLOCK = "block"
    FORCED_WIN = "forced_win"
    DEFENCE = "defence"
    DEVELOPMENT = "development"


@dataclass(frozen=True)
class Suggestion:
    cell: int
    reason: Reason


class Kind(StrEnum):
    MISSED = "missed"
    ALLOWED = "allowed"


@dataclass(frozen=True)
class Finding:
    """`moves[ply]` gave up a forced win, or allowed one that `better` would have avoided.

    `sequence` is that win, played after `moves[:start]`: the winner's cells and the loser's in
    turn, to four in a line.
    """

    ply: int
    kind: Kind
    better: int
    start: int
    sequence: tuple[int, ...]


def suggest(position: str, seed: int) -> Suggestion:
    """A hint for the side to move. Raises `Refusal` for a malformed or finished position."""
    board = parse(position)
    budget = expert_budget()
    if chain := best_chain(board, budget):
        return Suggestion(chain[0], Reason.WIN if len(chain) == 1 else Reason.FORCED_WIN)
    if cells_to_block(board):
        reason = Reason.BLOCK
    else:
        reason = Reason.DEFENCE if any_chain(passed(board), budget) else Reason.DEVELOPMENT
    random = Random(f"{seed} {position}")
    return Suggestion(unforced_move(board, random, budget), reason)


def outlook(position: str) -> tuple[bool | None, Chain]:
    """Whether the mover wins by force, or loses, or None for neither; and the play that shows it.

    That is empty for a loss which the mover's own threats can put off.
    """
    board = parse(position)
    if chain := best_chain(board, Budget(0)):
        return True, chain
    budget = Budget(_DEFENCE_NODES)
    if lasting_defence(board, budget) is not None or budget.spent():
        return None, ()
    reply = longest_resistance(board, Budget(_DEFENCE_NODES))
    chain = best_chain(play(board, reply), Budget(0))
    return False, (reply, *chain) if chain else ()


def review(moves: Sequence[int]) -> list[Finding]:
    """The findings of a game in order of ply. One move can both miss a win and allow one.

    Raises `Refusal` if the moves are not a legal game.
    """
    boards = _replay(moves)
    budget = Budget(_REVIEW_NODES, _REVIEW_SECONDS)
    chains = [_chain_within(board, budget) for board in boards]
    findings = []
    # The winning move has no board after it, and needs no comment.
    for ply in range(len(boards) - 1):
        if chains[ply] and not _keeps_the_win(chains[ply], boards[ply + 1], budget):
            findings.append(Finding(ply, Kind.MISSED, chains[ply][0], ply, chains[ply]))
        if chains[ply + 1] and (allowed := _last_chance(boards, chains, ply, budget)):
            findings.append(allowed)
    return sorted(findings, key=lambda finding: finding.ply)


def _replay(moves: Sequence[int]) -> list[Board]:
    boards = [EMPTY]
    for number, cell in enumerate(moves, 1):
        if len(boards) < number:
            raise Refusal(Code.ILLEGAL, f"Move {number} comes after the end of the game.")
        if not (0 <= cell < 64 and empty_cells(boards[-1]) >> cell & 1):
            raise Refusal(Code.ILLEGAL, f"Move {number} is not on an empty cell.")
        if not winning_cells(boards[-1]) >> cell & 1:
            boards.append(play(boards[-1], cell))
    return boards


def _chain_within(board: Board, budget: Budget) -> Chain:
    if budget.spent():
        return shortest_chain(board, budget, limit=2_000, quick=True)
    return best_chain(board, budget)


def _keeps_the_win(chain: Chain, after: Board, budget: Budget) -> bool:
    """Whether the move that led to `after` was a step in some forced win, however long."""
    blocks = cells_to_block(after)
    if len(chain) == 1 or not blocks or winning_cells(after):
        return False
    return blocks.bit_count() > 1 or bool(
        _chain_within(play(after, blocks.bit_length() - 1), budget)
    )


def _last_chance(
    boards: list[Board], chains: list[Chain], last: int, budget: Budget
) -> Finding | None:
    """The latest move that could have avoided the forced win that follows move `last`."""
    for ply in range(last, -1, -2):
        better = chains[ply][0] if chains[ply] else _defence(boards[ply], budget)
        if better is not None:
            if ply < last and play(boards[ply], better) == boards[ply + 1]:
                return None
            return Finding(ply, Kind.ALLOWED, better, last + 1, chains[last + 1])
        # Look further back only past threats that delayed the loss.
        if ply < 2 or chains[ply - 1] or not cells_to_block(boards[ply - 1]):
            break
    return None


def _defence(board: Board, budget: Budget) -> int | None:
    if budget.spent():
        return None
    share = Budget(_DEFENCE_NODES)
    cell = lasting_defence(board, share)
    budget.nodes -= _DEFENCE_NODES - share.nodes
    return cell
