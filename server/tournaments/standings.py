"""Points, tie-breaks and ranks. Unplayed rounds are treated as in FIDE's rules of 2026."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from server.tournaments.state import Boards, State

_DRAW = 0.5

# By entrant and name, the weightiest first.
TieBreaks = Mapping[int, Mapping[str, float]]


class Line(NamedTuple):
    """`place` is the rank among those who have played and are for prizes."""

    rank: int
    entrant: int
    points: float
    tie_breaks: Mapping[str, float]
    place: int | None
    details: Mapping[str, Any] = {}


class _Round(NamedTuple):
    """One entrant's round. A `missed` one was unplayed by their own doing."""

    opponent: int | None
    points: float
    played: bool
    missed: bool


def ranked(state: State, points: Mapping[int, float], tie_breaks: TieBreaks) -> list[Line]:
    """Best first. Those who are equal in everything share a rank, and are listed by seed."""
    # As a ban leaves them. Older clients name whoever ranks first as the winner.
    barred = {each.id for each in state.entrants if each.status == "withdrawn" and not each.prizes}
    merit = {e: (e not in barred, points[e], *tie_breaks.get(e, {}).values()) for e in points}
    order = sorted(merit, key=merit.__getitem__, reverse=True)
    met = (p.entrants for p in state.begun if p.points and not p.forfeit and not p.scores)
    played = {entrant for entrants in met for entrant in entrants}
    placed = [e for e in order if state.entrants[e].prizes and (points[e] or e in played)]
    ranks, places = shared_ranks(order, merit), shared_ranks(placed, merit)
    return [Line(ranks[e], e, points[e], tie_breaks.get(e, {}), places.get(e)) for e in order]


def shared_ranks(order: Sequence[int], merit: Mapping[int, Hashable]) -> dict[int, int]:
    first_with: dict[Hashable, int] = {}
    return {each: first_with.setdefault(merit[each], rank) for rank, each in enumerate(order, 1)}


def points_by_place(places: Sequence[int]) -> tuple[float, ...]:
    """A point for racing, one for each rival beaten, and a half for each one tied with."""
    return tuple(
        _DRAW + sum(other > place for other in places) + _DRAW * places.count(place)
        for place in places
    )


def swiss_tie_breaks(state: State) -> TieBreaks:
    """The rounds after an opponent left count as draws for them."""
    cards, adjusted = _cards(state), state.totals("points")
    playing = {entrant for pairing in state.undecided for entrant in pairing.entrants}
    for entrant in cards.keys() - playing:
        adjusted[entrant] += _DRAW * _rounds_since_leaving(list(cards[entrant].values()))
    return _by_opponents(state, {e: list(card.values()) for e, card in cards.items()}, adjusted)


def round_robin_tie_breaks(state: State, schedule: Sequence[Boards]) -> TieBreaks:
    """Every scheduled pairing counts as played, forfeit or not. An odd field's bye is no game."""
    cards = _cards(state)
    played: dict[int, list[_Round]] = {entrant: [] for entrant in cards}
    for number, boards in enumerate(schedule, 1):
        for board in (board for board in boards if len(board) == 2):
            for entrant, opponent in (board, board[::-1]):
                if own := cards[entrant].get(number):
                    played[entrant].append(_Round(opponent, own.points, played=True, missed=False))
    return _by_opponents(state, played, state.totals("points"))


def _by_opponents(
    state: State, cards: Mapping[int, Sequence[_Round]], adjusted: Mapping[int, float]
) -> TieBreaks:
    points = state.totals("points")

    def worth(entrant: int, each: _Round) -> float:
        """The opponent's score; or for an unplayed round one's own, capped."""
        opponents = _DRAW * state.round if each.opponent is None else adjusted[each.opponent]
        return opponents if each.played else min(points[entrant], opponents)

    values: dict[int, dict[str, float]] = {}
    ties = defaultdict(set)
    for entrant, card in cards.items():
        by_cut = sorted((not each.missed, worth(entrant, each)) for each in card)
        buchholz = float(sum(value for _, value in by_cut[1:]))
        sonneborn = float(sum(worth(entrant, each) * each.points for each in card))
        values[entrant] = {"buchholz_cut_1": buchholz, "sonneborn_berger": sonneborn}
        ties[points[entrant], buchholz, sonneborn].add(entrant)
    for tied in ties.values():
        for entrant in tied:
            among = (each for each in cards[entrant] if each.played and each.opponent in tied)
            values[entrant]["direct_encounter"] = float(sum(each.points for each in among))
    return values


def _cards(state: State) -> dict[int, dict[int, _Round]]:
    """Each entrant's rounds in order, less any that is undecided."""
    unpaired = _Round(None, 0, played=False, missed=True)
    numbers = range(1, state.round + 1)
    cards = {entrant.id: dict.fromkeys(numbers, unpaired) for entrant in state.field}
    for pairing in state.begun:
        for side, entrant in enumerate(pairing.entrants):
            if not pairing.points:
                del cards[entrant][pairing.round]
                continue
            opponent = pairing.entrants[1 - side] if len(pairing.entrants) > 1 else None
            played, earned = opponent is not None and not pairing.forfeit, pairing.points[side]
            missed = not played and earned < 1
            cards[entrant][pairing.round] = _Round(opponent, earned, played, missed)
    return cards


def _rounds_since_leaving(card: Sequence[_Round]) -> int:
    """Those not paired in, after the last that the entrant turned up for."""
    count = 0
    for each in reversed(card):
        if not each.missed:
            break
        count += each.opponent is None and not each.points
    return count
