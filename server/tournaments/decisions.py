"""What a manager decides. Each gives a new tournament, or raises `Refusal`."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from protocol.errors import Code, Refusal
from protocol.tournaments import Terms
from server.tournaments import changes
from server.tournaments.formats import format_of
from server.tournaments.state import State
from store.tournaments import Pairing

MOST_KEPT_APART = 100
_FIXED_AT_THE_START = {"game": "game", "format": "format", "games": "number of games in a pairing"}


def with_terms(state: State, terms: Terms) -> State:
    """`terms` are settled. Games in play keep the clocks that they have."""
    format, before = format_of(terms), state.rules
    changed = replace(state, terms=terms.model_dump())
    if state.status == "open":
        if len(state.field) > format.capacity:
            raise Refusal(Code.ILLEGAL, f"That format takes at most {format.capacity} players.")
        if terms.game != before.game and any(entrant.computer for entrant in state.field):
            raise Refusal(Code.ILLEGAL, "Withdraw the computers before you change the game.")
        return changed.with_entrants(
            each._replace(half_bye=None) for each in changed.entrants if not format.gives_half_byes
        )
    for name, words in _FIXED_AT_THE_START.items():
        if getattr(terms, name) != getattr(before, name):
            raise Refusal(Code.ILLEGAL, f"It has started, so its {words} can't change.")
    if terms.third_place != before.third_place and state.round == state.rounds:
        raise Refusal(Code.ILLEGAL, "The last round has begun.")
    rounds = terms.rounds or state.rounds
    if rounds < state.round:
        raise Refusal(Code.ILLEGAL, f"Round {state.round} has begun, so it can't have fewer.")
    return replace(changed, rounds=rounds).without_draft()


def paced(state: State, by_hand: bool, break_seconds: float | None) -> State:
    pause = state.rules.break_seconds if break_seconds is None else break_seconds
    return replace(state, terms={**state.terms, "by_hand": by_hand, "break_seconds": pause})


def with_seeds(state: State, order: Sequence[int]) -> State:
    if state.status != "open":
        raise Refusal(Code.ILLEGAL, "It has started, so its seeds are fixed.")
    seeds = {each: seed for seed, each in enumerate(dict.fromkeys(_listed(state, order)), 1)}
    return state.with_entrants(each._replace(seed=seeds.get(each.id)) for each in state.entrants)


def with_prizes(state: State, entrants: Sequence[int], prizes: bool) -> State:
    chosen = _listed(state, entrants)
    return state.with_entrants(state.entrants[each]._replace(prizes=prizes) for each in chosen)


def kept_apart(state: State, group: str | None, entrants: Sequence[int]) -> State:
    """With no group and no entrants, nobody is kept apart any more."""
    if group is None and not entrants:
        return replace(state.without_draft(), apart=())
    format, ids = format_of(state.rules), tuple(sorted(set(_listed(state, entrants))))
    if not format.keeps_apart:
        raise Refusal(Code.ILLEGAL, "In this format everyone meets everyone.")
    if format.by_schedule and state.status != "open":
        raise Refusal(Code.ILLEGAL, "The bracket is drawn. Swap players before its first round.")
    if group is None and len(ids) < 2:
        raise Refusal(Code.BAD_REQUEST, "Name two players to keep apart, or a group.")
    if len(state.apart) >= MOST_KEPT_APART:
        raise Refusal(Code.FORBIDDEN, f"At most {MOST_KEPT_APART} sets can be kept apart.")
    return replace(state.without_draft(), apart=tuple(dict.fromkeys((*state.apart, (group, ids)))))


def held(state: State) -> State:
    if format_of(state.rules).continuous:
        raise Refusal(Code.ILLEGAL, "An arena has no rounds.")
    _require_another_round(state)
    return replace(state, held=True)


def swapped(state: State, one: int, other: int) -> State:
    """Two on one board change sides."""
    format = format_of(state.rules)
    if format.contest == "race":
        raise Refusal(Code.ILLEGAL, "In a race everyone meets everyone.")
    boards = dict.fromkeys(_drafted(state, each) for each in (one, other))
    if not format.by_schedule:
        exchange = {one: other, other: one}
        made = [p._replace(entrants=tuple(exchange.get(e, e) for e in p.entrants)) for p in boards]
        kept = [board for board in state.fixed if all(board != p.entrants for p in boards)]
        still = {pairing.entrants for pairing in state.draft}.intersection(kept)
        fixed = (*sorted(still), *(pairing.entrants for pairing in made))
        return replace(state.with_pairings(made), fixed=fixed)
    if state.round > 0:
        raise Refusal(Code.ILLEGAL, f"A {format.title} follows its draw once it has begun.")
    first, second = state.entrants[one], state.entrants[other]
    return state.with_entrants([first._replace(seed=second.seed), second._replace(seed=first.seed)])


def with_bye(state: State, entrant: int) -> State:
    """It is taken from whoever has it, or in a knockout from the lowest seed who has one."""
    if len(_drafted(state, entrant).entrants) == 1:
        return state
    holders = [p.entrants[0] for p in state.draft if len(p.entrants) == 1 and not p.points]
    if not holders:
        raise Refusal(Code.ILLEGAL, "Nobody has a bye in that round. Give a half-point bye.")
    return swapped(state, entrant, max(holders, key=lambda each: state.entrants[each].seed or 0))


def with_half_bye(state: State, entrant: int, given: bool) -> State:
    if not format_of(state.rules).gives_half_byes:
        raise Refusal(Code.ILLEGAL, "Only a Swiss has half-point byes.")
    _require_another_round(state)
    number = state.round + 1 if given else None
    return state.with_entrants([changes.listed(state, entrant)._replace(half_bye=number)])


def without_the_absent(state: State, absent: Sequence[int]) -> State:
    """They can come back, unless they would have needed a place in the draw."""
    left_out = state.status == "open" and format_of(state.rules).by_schedule
    return state.with_status(absent, "withdrawn") if left_out else state.with_absent(absent)


def with_time_called(state: State, absent: Collection[int]) -> State:
    """Unfinished games are drawn. A knockout's leader goes through, or else the higher seed."""
    format, decided = format_of(state.rules), []
    for pairing in state.undecided:
        if missing := [each for each in pairing.entrants if each in absent]:
            decided.append(changes.forfeited(state, pairing, missing))
            continue
        games = (*pairing.games, *[0.5] * (state.rules.games - len(pairing.games)))
        share = sum(games) / len(games)
        if format.eliminates:
            first, second = (state.entrants[each].seed or 0 for each in pairing.entrants)
            share = float(first < second if share == 0.5 else share > 0.5)
        decided.append(pairing._replace(points=(share, 1 - share), corrected=True))
    return state.with_pairings(decided)


def corrected(
    state: State, pairing: Pairing, entrant: int, points: float, opponents: float | None
) -> State:
    """It also decides a pairing that is still being played."""
    if points % 0.25 or (opponents or 0) % 0.25:
        raise Refusal(Code.BAD_REQUEST, "Points go in quarters, as in 0.75.")
    format, side = format_of(state.rules), pairing.entrants.index(entrant)
    shares = format.corrected_points(pairing.points, side, points, opponents)
    shares = shares[: len(pairing.entrants)]
    forfeit = pairing.forfeit and not all(shares)
    ruling = pairing._replace(points=shares, forfeit=forfeit, corrected=True)
    after = format.after_correction(state.without_draft().with_pairings([ruling]), pairing, ruling)
    return format.with_replays(after)


def pairing_of(state: State, number: int, entrant: int, board: int | None = None) -> Pairing:
    """Of an arena's many, the one on that board, or else the last that has a result."""
    if not 1 <= number <= state.round:
        raise Refusal(Code.NOT_FOUND, f"Round {number} has not been played.")
    own = [
        p for p in state.pairings_of(number) if entrant in p.entrants and board in (None, p.board)
    ]
    if not own:
        raise Refusal(Code.NOT_FOUND, f"That player was not paired in round {number}.")
    return max(own, key=lambda pairing: (bool(pairing.points), pairing.board))


def _listed(state: State, entrants: Sequence[int]) -> list[int]:
    return [changes.listed(state, each).id for each in entrants]


def _drafted(state: State, entrant: int) -> Pairing:
    if not state.draft:
        raise Refusal(Code.ILLEGAL, f"Round {state.round} is still being played.")
    for pairing in state.draft:
        if entrant in pairing.entrants and not pairing.points:
            return pairing
    raise Refusal(Code.NOT_FOUND, f"That player is not paired in round {state.round + 1}.")


def _require_another_round(state: State) -> None:
    if state.status != "open" and state.round == state.rounds:
        raise Refusal(Code.ILLEGAL, "The last round has begun.")
