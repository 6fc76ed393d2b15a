"""Points, tie-breaks and ranks. Unplayed rounds are treated as in FIDE's rules of 2026."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from server.tournaments.state import State

_DRAW = 0.5

# By entrant and name, the weightiest first.
TieBreaks = Mapping[int, Mapping[str, float]]


class Line(NamedTuple):
    rank: int
    entrant: int
    points: float
    tie_breaks: Mapping[str, float]


class _Round(NamedTuple):
    """One entrant's round. A `missed` one was unplayed by their own doing."""

    opponent: int | None
    points: float
    played: bool
    missed: bool


def ranked(state: State, tie_breaks: TieBreaks) -> list[Line]:
    """Best first. Those who are equal in everything share a rank, and are listed by seed."""
    points = state.totals("points")
    merit = {each: (points[each], *tie_breaks.get(each, {}).values()) for each in points}
    lines: list[Line] = []
    for position, entrant in enumerate(sorted(merit, key=merit.__getitem__, reverse=True), 1):
        tied = lines and merit[lines[-1].entrant] == merit[entrant]
        rank = lines[-1].rank if tied else position
        lines.append(Line(rank, entrant, points[entrant], tie_breaks.get(entrant, {})))
    return lines


def points_by_place(places: Sequence[int]) -> tuple[float, ...]:
    """A point for racing, one for each rival beaten, and a half for each one tied with."""
    return tuple(
        _DRAW + sum(other > place for other in places) + _DRAW * places.count(place)
        for place in places
    )


def by_opponents(state: State, *, leavers_draw: bool) -> TieBreaks:
    cards, points = _cards(state), state.totals("points")
    adjusted = dict(points)
    if leavers_draw:
        playing = {entrant for pairing in state.undecided for entrant in pairing.entrants}
        for entrant in cards.keys() - playing:
            adjusted[entrant] += _DRAW * _rounds_since_leaving(cards[entrant])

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


def _cards(state: State) -> dict[int, list[_Round]]:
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
            missed = not played and not earned
            cards[entrant][pairing.round] = _Round(opponent, earned, played, missed)
    return {entrant: list(card.values()) for entrant, card in cards.items()}


def _rounds_since_leaving(card: Sequence[_Round]) -> int:
    """Those not paired in, after the last that the entrant turned up for."""
    count = 0
    for each in reversed(card):
        if not each.missed:
            break
        count += each.opponent is None
    return count
