"""What a format decides: its length, pairing, scoring and tie-breaks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from protocol.errors import Code, Refusal
from protocol.tournaments import MAX_ENTRANTS, Terms
from server.tournaments import standings
from server.tournaments.standings import Line, TieBreaks
from server.tournaments.state import Boards, State
from store.tournaments import Entrant, Pairing

# A round lasts as long as its slowest game: taken to use both clocks up, in so many moves each.
_MOVES_EACH = 15


class Format(ABC):
    """Unless a format says otherwise, two entrants meet, and their games share out one point."""

    title: str
    contest = "match"
    capacity = MAX_ENTRANTS
    # Whether a manager chooses how many rounds there are, and whether a loser is out.
    takes_rounds = eliminates = False
    # Whether the seeds fix who meets whom, and whether there are no rounds to wait for.
    by_schedule = continuous = False
    gives_half_byes = keeps_apart = False

    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    @abstractmethod
    def rounds_for(self, players: int) -> int: ...

    @abstractmethod
    def next_boards(self, state: State) -> Boards:
        """Slow enough in a large Swiss to belong in a worker."""

    def settled(self) -> dict[str, Any]:
        """The terms that this format overrules, or has its own defaults for."""
        return {"rounds": self.terms.rounds if self.takes_rounds else None, "third_place": False}

    def seeded(self, state: State, order: list[Entrant]) -> list[Entrant]:
        return order

    def seconds_for(self, rounds: int) -> int:
        """Without a knockout's tie-breaks, or any wait for a manager or a missing player."""
        each = 2 * (self.terms.clock_seconds + _MOVES_EACH * self.terms.increment_seconds)
        return self._with_breaks(rounds * self.terms.games, each)

    def summary(self) -> str:
        clock = f"{minutes(self.terms.clock_seconds, '')}+{self.terms.increment_seconds}"
        return f"{self.terms.game.capitalize()}, {self.title}, {clock}"

    def advice(self, players: int) -> str:
        return ""

    def check_late_entry(self, state: State) -> None:
        if state.round == state.rounds:
            raise Refusal(Code.FORBIDDEN, "The last round has begun, so it is too late to enter.")

    def share_after(self, games: Sequence[float]) -> float | None:
        """The first entrant's share of the point, once these games settle it."""
        return sum(games) / len(games) if len(games) >= self.terms.games else None

    def forfeit_points(self, games: Sequence[float], present: Sequence[bool]) -> tuple[float, ...]:
        """The games still to play go to whoever is there."""
        scores, left = (sum(games), len(games) - sum(games)), self.terms.games - len(games)
        return tuple((scores[side] + left * present[side]) / self.terms.games for side in (0, 1))

    def corrected_points(
        self, before: tuple[float, ...], side: int, points: float, opponents: float | None
    ) -> tuple[float, ...]:
        rest = 1 - points if opponents is None else opponents
        if points > 1 or points + rest > 1:
            raise Refusal(Code.BAD_REQUEST, "A pairing is worth one point in all.")
        return (rest, points) if side else (points, rest)

    def after_correction(self, state: State, before: Pairing, after: Pairing) -> State:
        """`state` has the corrected pairing. Refuses a result that the format can't have."""
        return state

    def with_replays(self, state: State) -> State:
        """With each pairing that a correction undid, once its players are known."""
        return state

    def points(self, state: State) -> Mapping[int, float]:
        return state.totals("points")

    def points_shown(self, state: State, pairings: Sequence[Pairing]) -> list[Sequence[float]]:
        return [pairing.points for pairing in pairings]

    def tie_breaks(self, state: State) -> TieBreaks:
        return {}

    def standings(self, state: State) -> list[Line]:
        return standings.ranked(state, self.points(state), self.tie_breaks(state))

    def _with_breaks(self, games: int, seconds_each: int) -> int:
        pause = self.terms.break_seconds or 0
        return round(max(games * (seconds_each + pause) - pause, 0))


def all_play_all(players: int) -> int:
    return players - 1 + players % 2


def minutes(seconds: int, unit: str) -> str:
    return f"{seconds}s" if seconds % 60 else f"{seconds // 60}{unit}"


def seated(state: State, seeds: Sequence[Sequence[int]]) -> Boards:
    holders = {entrant.seed: entrant.id for entrant in state.field}
    return [tuple(holders[seed] for seed in board if seed in holders) for board in seeds]
