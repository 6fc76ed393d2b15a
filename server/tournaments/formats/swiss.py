"""Swiss pairing, as the cheapest perfect matching of the field."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from server.tournaments import standings
from server.tournaments.formats.base import Format, all_play_all
from server.tournaments.formats.lookahead import can_complete
from server.tournaments.formats.matching import Edge, cheapest_matching
from server.tournaments.standings import TieBreaks
from server.tournaments.state import Boards, State

_SMALL_FIELD = 6

# Each of these outweighs everything below it, summed over a whole field.
_KEPT_APART = 10**30
_REPEAT = 10**24
_UNEARNED_BYE = 10**20
_SCORE_GAP = 10**9
_SAME_SIDE = 10**5

# A larger field runs out of fresh opponents only in more rounds than anyone plays.
_LOOKAHEAD_FIELD = 16
_LOOKAHEAD_TRIES = 60


class Candidate(NamedTuple):
    """`unplayed` counts rounds missed or won by forfeit; `firsts` is first moves less seconds."""

    id: int
    points: float = 0
    met: tuple[int, ...] = ()
    byes: int = 0
    unplayed: int = 0
    firsts: int = 0
    apart_from: frozenset[int] = frozenset()


class Swiss(Format):
    title = "Swiss"
    takes_rounds = gives_half_byes = keeps_apart = True

    def rounds_for(self, players: int) -> int:
        return self.terms.rounds or _swiss_rounds(players)

    def next_boards(self, state: State) -> Boards:
        free = {entrant.id for entrant in state.active if entrant.half_bye != state.round + 1}
        fixed = [
            board
            for board in state.fixed
            if free.issuperset(board) and (len(board) == 2 or len(free) % 2)
        ]
        free.difference_update(*fixed)
        field = [candidate for candidate in _candidates(state) if candidate.id in free]
        boards = pair(field, state.rounds - state.round - 1) if field else []
        return sorted([*boards, *fixed], key=len, reverse=True)

    def advice(self, players: int) -> str:
        rounds, best = self.rounds_for(players), _swiss_rounds(players)
        if rounds > all_play_all(players):
            repeats = f"In {rounds} rounds some of {players} players must meet twice."
            return f"{repeats} Try a round robin."
        if players <= _SMALL_FIELD:
            return f"For {players} players a round robin is fairer: everyone meets everyone."
        return "" if rounds == best else f"{best} rounds suit {players} players."

    def tie_breaks(self, state: State) -> TieBreaks:
        return standings.swiss_tie_breaks(state)


def _swiss_rounds(players: int) -> int:
    return min((players - 1).bit_length() + 1, all_play_all(players))


def _candidates(state: State) -> list[Candidate]:
    history = defaultdict(list)
    for pairing in state.begun:
        for side, entrant in enumerate(pairing.entrants):
            history[entrant].append((side, pairing))

    def candidate(entrant: int) -> Candidate:
        own = history[entrant]
        met = [(side, pairing) for side, pairing in own if len(pairing.entrants) == 2]
        sides = [side for side, pairing in met if not pairing.forfeit]
        return Candidate(
            entrant,
            points=sum(pairing.points[side] for side, pairing in own),
            met=tuple(pairing.entrants[1 - side] for side, pairing in met),
            byes=len(own) - len(met),
            unplayed=state.round - len(own) + len(met) - len(sides),
            firsts=sides.count(0) - sides.count(1),
            apart_from=frozenset().union(*(ids for _, ids in state.apart if entrant in ids)),
        )

    return [candidate(entrant.id) for entrant in state.active]


def pair(field: Sequence[Candidate], rounds_after: int = 0) -> list[tuple[int, ...]]:
    """Ids by board, the first mover first and a bye last. `field` is in order of seeding.

    The bye goes to someone with the fewest so far. After that, what matters most is keeping
    players apart, then no repeated meeting, then that the `rounds_after` will need none, then equal
    scores, then alternating sides, and last that a score group's top half meets its bottom half.
    """
    ranked = sorted(field, key=lambda candidate: -candidate.points)
    size = len(ranked) + len(ranked) % 2
    costs = _costs(ranked)
    chosen = cheapest_matching(size, costs)
    if rounds_after and size <= _LOOKAHEAD_FIELD:
        fresh = {edge: cost for edge, cost in costs.items() if cost < _REPEAT}
        chosen = _keeping_a_way_open(size, fresh, rounds_after) or chosen
    boards = sorted(chosen, key=lambda edge: (edge[1] == len(ranked), edge))
    return [
        _sides(ranked[upper], ranked[lower], board) if lower < len(ranked) else (ranked[upper].id,)
        for board, (upper, lower) in enumerate(boards)
    ]


def _costs(ranked: Sequence[Candidate]) -> dict[Edge, int]:
    """By places in the ranking. In an odd field, the place after the last is the bye."""
    quarters = [round(4 * candidate.points) for candidate in ranked]
    group_sizes = Counter(quarters)
    meetings = [Counter(candidate.met) for candidate in ranked]
    costs = {}
    for (upper, one), (lower, other) in combinations(enumerate(ranked), 2):
        gap = quarters[upper] - quarters[lower]
        ideal_distance = 0 if gap else group_sizes[quarters[upper]] // 2
        costs[upper, lower] = (
            _KEPT_APART * (other.id in one.apart_from)
            + _REPEAT * meetings[upper].get(other.id, 0) ** 2
            + _SCORE_GAP * gap**2
            + _SAME_SIDE * min(max(one.firsts * other.firsts, 0), 9)
            + min((lower - upper - ideal_distance) ** 2, 400)
        )
    if len(ranked) % 2:
        fewest = min(candidate.byes for candidate in ranked)
        for place, candidate in enumerate(ranked):
            if candidate.byes == fewest:
                # Coming late, or leaving and returning, must not be a way to a free point.
                costs[place, len(ranked)] = (
                    _UNEARNED_BYE * bool(candidate.unplayed)
                    + _SCORE_GAP * (quarters[place] - quarters[-1] + 4) ** 2
                    + 400 * (len(ranked) - place)
                )
    return costs


def _keeping_a_way_open(size: int, fresh: dict[Edge, int], rounds_after: int) -> list[Edge]:
    """The cheapest matching that leaves the most later rounds free of repeats."""
    degrees = Counter(place for edge in fresh for place in edge)
    possible = min(degrees[place] for place in range(size)) - 1
    for rounds in range(min(rounds_after, possible), 0, -1):
        for matching in _cheapest_first(size, fresh):
            if can_complete(size, fresh.keys() - matching, rounds):
                return matching
    return []


def _cheapest_first(size: int, costs: dict[Edge, int]) -> Iterator[list[Edge]]:
    """Matchings in order of cost: each next one lacks an edge of one before it."""
    queue: list[tuple[int, list[Edge], list[Edge]]] = []
    seen = set()

    def consider(barred: list[Edge]) -> None:
        matching = cheapest_matching(
            size, {edge: c for edge, c in costs.items() if edge not in barred}
        )
        if matching and tuple(matching) not in seen:
            seen.add(tuple(matching))
            heapq.heappush(queue, (sum(costs[edge] for edge in matching), matching, barred))

    consider([])
    for _ in range(_LOOKAHEAD_TRIES):
        if not queue:
            return
        _, matching, barred = heapq.heappop(queue)
        yield matching
        for edge in matching:
            consider([*barred, edge])


def _sides(upper: Candidate, lower: Candidate, board: int) -> tuple[int, int]:
    upper_first = upper.firsts < lower.firsts if upper.firsts != lower.firsts else board % 2 == 0
    return (upper.id, lower.id) if upper_first else (lower.id, upper.id)
