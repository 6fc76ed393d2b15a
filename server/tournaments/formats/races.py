"""Rounds in which everyone races everyone."""

from protocol.errors import Code, Refusal
from server.tournaments.formats.base import Format, minutes
from server.tournaments.standings import TieBreaks
from server.tournaments.state import Boards, State


class Races(Format):
    title, contest, takes_rounds = "races", "race", True

    def rounds_for(self, players: int) -> int:
        return self.terms.rounds or 3

    def next_boards(self, state: State) -> Boards:
        return [tuple(entrant.id for entrant in state.active)]

    def seconds_for(self, rounds: int) -> int:
        return self._with_breaks(rounds, self.terms.limit_seconds)

    def summary(self) -> str:
        game, level = self.terms.game.capitalize(), (self.terms.level or "").replace("-", " ")
        return f"{game} races, {level}, {minutes(self.terms.limit_seconds, ' min')}"

    def corrected_points(
        self, before: tuple[float, ...], side: int, points: float, opponents: float | None
    ) -> tuple[float, ...]:
        if not before:
            raise Refusal(Code.ILLEGAL, "That race has no result yet.")
        return (*before[:side], points, *before[side + 1 :])

    def tie_breaks(self, state: State) -> TieBreaks:
        return {entrant: {"score": total} for entrant, total in state.totals("scores").items()}
