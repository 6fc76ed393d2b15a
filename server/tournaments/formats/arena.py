"""Play for a set time, with a new opponent as soon as one is free. It is stored as one round."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from protocol.errors import Code, Refusal
from server.tournaments import standings
from server.tournaments.formats.base import Format, minutes
from server.tournaments.standings import Line
from server.tournaments.state import Boards, State
from store.tournaments import Pairing

# Far more than people can play. It bounds what bots can make each change cost.
MOST_GAMES = 30_000

_REST_SECONDS = 3
_NO_SHOW_SECONDS = 30
_WINS_TO_DOUBLE = 2
_RECENT_GAMES = 8
# An opponent is chosen from so many, by rank, to share out the first moves.
_NEAREST = 3


@dataclass
class Card:
    """One entrant's arena so far. `firsts` is first moves less seconds."""

    earned: dict[int, int] = field(default_factory=dict)  # By board.
    wins: int = 0
    wins_running: int = 0
    firsts: int = 0
    last_opponent: int | None = None


class Seeker(NamedTuple):
    """Someone who is free. One who has `waited` long enough may meet their last opponent."""

    id: int
    position: int
    card: Card
    computer: bool = False
    waited: bool = False


Match = tuple[Seeker, Seeker]
Allowed = Callable[[Seeker, Seeker], bool]


class Arena(Format):
    """A pairing's stored points are its result. What that earns depends on the games before it."""

    title = "arena"
    continuous = keeps_apart = True

    def settled(self) -> dict[str, Any]:
        waits = {"break_seconds": _REST_SECONDS, "no_show_seconds": _NO_SHOW_SECONDS}
        unset = {name: wait for name, wait in waits.items() if getattr(self.terms, name) is None}
        return super().settled() | unset | {"games": 1, "by_hand": False}

    def rounds_for(self, players: int) -> int:
        return 1

    def next_boards(self, state: State) -> Boards:
        return []

    def seconds_for(self, rounds: int) -> int:
        return rounds * self.terms.limit_seconds

    def summary(self) -> str:
        return f"{super().summary()}, {minutes(self.terms.limit_seconds, ' min')}"

    def advice(self, players: int) -> str:
        return "Players can join and leave at any time."

    def check_late_entry(self, state: State) -> None:
        pass

    def after_correction(self, state: State, before: Pairing, after: Pairing) -> State:
        if any(share % 0.5 for share in after.points):
            raise Refusal(Code.BAD_REQUEST, "In an arena, give the game's result: 1, 0.5 or 0.")
        return state

    def points_shown(self, state: State, pairings: Sequence[Pairing]) -> list[Sequence[float]]:
        own = cards(state)
        return [
            [float(own[each].earned[pairing.board]) for each in pairing.entrants if pairing.points]
            for pairing in pairings
        ]

    def standings(self, state: State) -> list[Line]:
        own = cards(state)
        points = {entrant: sum(card.earned.values()) for entrant, card in own.items()}
        wins = {entrant: {"wins": card.wins} for entrant, card in own.items()}
        return [
            line._replace(details=_details(own[line.entrant], state.over))
            for line in standings.ranked(state, points, wins)
        ]


def cards(state: State) -> dict[int, Card]:
    """A win earns 2 and a draw 1, doubled after two wins running."""
    own = {entrant.id: Card() for entrant in state.field}
    for pairing in state.pairings:
        for side, result in enumerate(pairing.points):
            card = own[pairing.entrants[side]]
            doubled = card.wins_running >= _WINS_TO_DOUBLE
            card.earned[pairing.board] = round(result * (4 if doubled else 2))
            card.wins += result == 1
            card.wins_running = card.wins_running + 1 if result == 1 else 0
            card.firsts += -1 if side else 1
            card.last_opponent = pairing.entrants[1 - side]
    return own


def pair(free: Sequence[Seeker], are_apart: Callable[[int, int], bool]) -> list[tuple[int, int]]:
    """The first mover first. `free` has the longest wait first. Computers take whoever is left."""

    def fresh(one: Seeker, other: Seeker) -> bool:
        again = one.card.last_opponent == other.id or other.card.last_opponent == one.id
        return not again and not are_apart(one.id, other.id)

    def at_last(one: Seeker, other: Seeker) -> bool:
        return one.waited and (other.waited or other.computer) and not are_apart(one.id, other.id)

    people = [seeker for seeker in free if not seeker.computer]
    computers = [seeker for seeker in free if seeker.computer]
    even = len(people) // 2 * 2
    matches: list[Match] = []
    left = _pair_by_rank(people[:even], fresh, matches)
    left = _pair_by_rank(left + people[even:], fresh, matches)
    left = _exchange_opponents(left, fresh, matches)
    left = _pair_with_computers(left, computers, fresh, matches)
    left = _pair_by_rank(left, at_last, matches)
    _pair_with_computers(left, computers, at_last, matches)
    return [_sides(*each) for each in matches]


def _pair_by_rank(seekers: list[Seeker], allowed: Allowed, matches: list[Match]) -> list[Seeker]:
    """Like the next two, it adds to `matches`, and returns those who are left."""
    waiting, left = sorted(seekers, key=lambda seeker: seeker.position), []
    while waiting:
        one = waiting.pop(0)
        near = list(islice((other for other in waiting if allowed(one, other)), _NEAREST))
        if not near:
            left.append(one)
            continue
        other = min(near, key=lambda each: near.index(each) + 2 * _clash(one, each))
        waiting.remove(other)
        matches.append((one, other))
    return left


def _exchange_opponents(left: list[Seeker], allowed: Allowed, matches: list[Match]) -> list[Seeker]:
    """Two who can't meet each other take one each of the pair that is nearest in rank."""
    if len(left) < 2:
        return left
    one, other, *rest = left
    for match in sorted(matches, key=lambda match: abs(match[0].position - one.position)):
        for first, second in (match, match[::-1]):
            if allowed(one, first) and allowed(other, second):
                matches.remove(match)
                matches += [(one, first), (other, second)]
                return rest
    return left


def _pair_with_computers(
    seekers: list[Seeker], computers: list[Seeker], allowed: Allowed, matches: list[Match]
) -> list[Seeker]:
    left = []
    for one in seekers:
        if offered := [computer for computer in computers if allowed(one, computer)]:
            other = min(offered, key=lambda computer: abs(computer.position - one.position))
            computers.remove(other)
            matches.append((one, other))
        else:
            left.append(one)
    return left


def _clash(one: Seeker, other: Seeker) -> int:
    """How far both are owed the first move, or both the second."""
    return max(one.card.firsts * other.card.firsts, 0)


def _sides(one: Seeker, other: Seeker) -> tuple[int, int]:
    first, second = sorted((one, other), key=lambda seeker: (seeker.card.firsts, -seeker.position))
    return first.id, second.id


def _details(card: Card, over: bool) -> Mapping[str, Any]:
    recent = list(islice(reversed(card.earned.values()), _RECENT_GAMES))
    return {"recent": recent[::-1], "streak": card.wins_running >= _WINS_TO_DOUBLE and not over}
