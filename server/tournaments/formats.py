"""One class for each format: its length, pairing, scoring and tie-breaks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from protocol.errors import Code, Refusal
from protocol.tournaments import MAX_ENTRANTS, Terms
from server.tournaments import match, standings, swiss, tables
from server.tournaments.standings import TieBreaks
from server.tournaments.state import Boards, State

# A round lasts as long as its slowest game: taken to use both clocks up, in so many moves each.
_MOVES_EACH = 15
_SMALL_FIELD = 6
_TRY_ALL = "Try a round robin."


class Format(ABC):
    """Unless a format says otherwise, two entrants meet, and their games share out one point."""

    title: str
    contest = "match"
    capacity = MAX_ENTRANTS
    # Whether a manager chooses how many rounds there are, and whether a loser is out.
    takes_rounds = eliminates = False

    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    @abstractmethod
    def rounds_for(self, players: int) -> int: ...

    @abstractmethod
    def next_boards(self, state: State) -> Boards:
        """Slow enough in a large Swiss to belong in a worker."""

    def seconds_for(self, rounds: int) -> int:
        """Without a knockout's tie-breaks, or any wait for a manager or a missing player."""
        each = 2 * (self.terms.clock_seconds + _MOVES_EACH * self.terms.increment_seconds)
        return self._with_breaks(rounds * self.terms.games, each)

    def summary(self) -> str:
        clock = f"{_minutes(self.terms.clock_seconds, '')}+{self.terms.increment_seconds}"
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

    def tie_breaks(self, state: State) -> TieBreaks:
        return {}

    def _with_breaks(self, games: int, seconds_each: int) -> int:
        pause = self.terms.break_seconds or 0
        return round(max(games * (seconds_each + pause) - pause, 0))


class Swiss(Format):
    title, takes_rounds = "Swiss", True

    def rounds_for(self, players: int) -> int:
        return self.terms.rounds or _swiss_rounds(players)

    def next_boards(self, state: State) -> Boards:
        return swiss.pair(swiss.candidates(state), state.rounds - state.round - 1)

    def advice(self, players: int) -> str:
        rounds, best = self.rounds_for(players), _swiss_rounds(players)
        if rounds > _all_play_all(players):
            return f"In {rounds} rounds some of {players} players must meet twice. {_TRY_ALL}"
        if players <= _SMALL_FIELD:
            return f"For {players} players a round robin is fairer: everyone meets everyone."
        return "" if rounds == best else f"{best} rounds suit {players} players."

    def tie_breaks(self, state: State) -> TieBreaks:
        return standings.by_opponents(state, leavers_draw=True)


class RoundRobin(Format):
    title, capacity = "round robin", 64

    def rounds_for(self, players: int) -> int:
        return _all_play_all(players)

    def next_boards(self, state: State) -> Boards:
        boards = _seated(state, tables.berger_round(state.rounds + 1, state.round + 1))
        return sorted(boards, key=len, reverse=True)

    def advice(self, players: int) -> str:
        too_many = f"A round robin takes at most {self.capacity} players. Choose a Swiss."
        return too_many if players > self.capacity else ""

    def check_late_entry(self, state: State) -> None:
        if len(state.field) > state.rounds:
            raise Refusal(Code.FORBIDDEN, "This round robin has begun, and has no free place.")
        super().check_late_entry(state)

    def tie_breaks(self, state: State) -> TieBreaks:
        return standings.by_opponents(state, leavers_draw=False)


class Knockout(Format):
    title, eliminates = "knockout", True

    def rounds_for(self, players: int) -> int:
        return (players - 1).bit_length()

    def next_boards(self, state: State) -> Boards:
        if state.round == 0:
            order = tables.bracket(state.rounds)
            return _seated(state, [order[i : i + 2] for i in range(0, len(order), 2)])
        boards: list[tuple[int, ...]] = [()] * 2 ** (state.rounds - state.round - 1)
        for pairing in state.pairings_of(state.round):
            if any(pairing.points):
                boards[(pairing.board - 1) // 2] += (pairing.entrants[pairing.points.index(1)],)
        return boards

    def advice(self, players: int) -> str:
        return "Tied pairings play on, which takes longer."

    def check_late_entry(self, state: State) -> None:
        raise Refusal(Code.FORBIDDEN, "The bracket is drawn, so this knockout takes no late entry.")

    def share_after(self, games: Sequence[float]) -> float | None:
        extra, share = len(games) - self.terms.games, sum(games) / len(games)
        if extra > match.TIE_BREAK_GAMES:
            moved_second = len(games) % 2 == 0
            return float(moved_second) if games[-1] == 0.5 else games[-1]
        return None if extra < 0 or extra % 2 or share == 0.5 else float(share > 0.5)

    def forfeit_points(self, games: Sequence[float], present: Sequence[bool]) -> tuple[float, ...]:
        return tuple(map(float, present))


class Races(Format):
    """Each round is one race of everyone against everyone."""

    title, contest, takes_rounds = "races", "race", True

    def rounds_for(self, players: int) -> int:
        return self.terms.rounds or 3

    def next_boards(self, state: State) -> Boards:
        return [tuple(entrant.id for entrant in state.active)]

    def seconds_for(self, rounds: int) -> int:
        return self._with_breaks(rounds, self.terms.limit_seconds)

    def summary(self) -> str:
        game, level = self.terms.game.capitalize(), (self.terms.level or "").replace("-", " ")
        return f"{game} races, {level}, {_minutes(self.terms.limit_seconds, ' min')}"

    def corrected_points(
        self, before: tuple[float, ...], side: int, points: float, opponents: float | None
    ) -> tuple[float, ...]:
        if not before:
            raise Refusal(Code.ILLEGAL, "That race has no result yet.")
        return (*before[:side], points, *before[side + 1 :])

    def tie_breaks(self, state: State) -> TieBreaks:
        return {entrant: {"score": total} for entrant, total in state.totals("scores").items()}


# The first for each kind of contest is its default.
FORMATS: dict[str | None, type[Format]] = {
    "swiss": Swiss, "round-robin": RoundRobin, "knockout": Knockout, "race": Races,
}  # fmt: skip


def format_of(terms: Terms) -> Format:
    return FORMATS[terms.format](terms)


def _swiss_rounds(players: int) -> int:
    return min((players - 1).bit_length() + 1, _all_play_all(players))


def _all_play_all(players: int) -> int:
    return players - 1 + players % 2


def _minutes(seconds: int, unit: str) -> str:
    return f"{seconds}s" if seconds % 60 else f"{seconds // 60}{unit}"


def _seated(state: State, seeds: Sequence[Sequence[int]]) -> Boards:
    holders = {entrant.seed: entrant.id for entrant in state.field}
    return [tuple(holders[seed] for seed in board if seed in holders) for board in seeds]
