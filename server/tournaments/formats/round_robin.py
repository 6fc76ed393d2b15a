"""Everyone meets everyone, by the Berger tables. Seeds count from 1."""

from protocol.errors import Code, Refusal
from server.tournaments import standings
from server.tournaments.formats.base import Format, all_play_all, seated
from server.tournaments.standings import TieBreaks
from server.tournaments.state import Boards, State


class RoundRobin(Format):
    title, capacity, by_schedule = "round robin", 64, True

    def rounds_for(self, players: int) -> int:
        return all_play_all(players)

    def next_boards(self, state: State) -> Boards:
        return sorted(_scheduled(state, state.round + 1), key=len, reverse=True)

    def advice(self, players: int) -> str:
        too_many = f"A round robin takes at most {self.capacity} players. Choose a Swiss."
        return too_many if players > self.capacity else ""

    def check_late_entry(self, state: State) -> None:
        if len(state.field) > state.rounds:
            raise Refusal(Code.FORBIDDEN, "This round robin has begun, and has no free place.")
        super().check_late_entry(state)

    def tie_breaks(self, state: State) -> TieBreaks:
        schedule = [_scheduled(state, number) for number in range(1, state.round + 1)]
        return standings.round_robin_tie_breaks(state, schedule)


def berger_round(size: int, number: int) -> list[tuple[int, int]]:
    """A round of the Berger table for an even `size`. The first of each pair moves first."""
    circle = size - 1
    pivot = (number - 1) * (size // 2) % circle
    top = (pivot + 1, size) if number % 2 else (size, pivot + 1)
    rest = [((pivot + i) % circle + 1, (pivot - i) % circle + 1) for i in range(1, size // 2)]
    return [top, *rest]


def _scheduled(state: State, number: int) -> Boards:
    return seated(state, berger_round(state.rounds + 1, number))
