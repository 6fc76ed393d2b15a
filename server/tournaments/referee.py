"""Whoever sees a round's pairings played, whichever game they are in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.tournaments.reports import Activity, Missing, names_of
from server.tournaments.state import State
from server.tournaments.waits import Waits
from store.accounts import Account
from store.tournaments import Pairing


@dataclass
class Referee(ABC):
    """It stores nothing. A game is opened under a key that its pairing fixes, so that after a
    crash it is found again, and is never opened twice.
    """

    parts: EventParts
    races: RaceDirector
    waits: Waits
    people: Mapping[int, Account] = field(default_factory=dict)
    # What each undecided pairing is doing, by round and board.
    boards: dict[tuple[int, int], Activity] = field(default_factory=dict)
    # What the whole tournament is doing, if its rounds do not say.
    overall: Activity | None = None

    @abstractmethod
    async def recover(self, state: State) -> None:
        """Find the games that were opened before a restart."""

    @abstractmethod
    async def judge(self, state: State) -> State:
        """The tournament with the results and forfeits that are now known. It is then stored."""

    @abstractmethod
    async def arrange(self, state: State) -> None:
        """Open the games that `judge` found due, and close those the stored one has left."""

    @abstractmethod
    async def add_time(self, state: State, ms: int, entrant: int | None) -> bool:
        """False if there is no such game in play."""

    @abstractmethod
    async def call_time(self, state: State) -> State:
        """End the round in play. What it returns is then stored."""

    def offline(self, state: State, entrants: Sequence[int]) -> list[int]:
        online = self.parts.presence.by_number
        people = (state.entrants[each] for each in entrants)
        return [each.id for each in people if not each.computer and each.account not in online]

    def held_up(self, state: State, pairing: Pairing, entrants: Sequence[int]) -> Activity | None:
        """The wait for anyone who is offline or in another game on a clock, while it lasts."""
        offline = self.offline(state, entrants)
        late = offline or [each for each in entrants if self.is_busy(state.entrants[each].account)]
        if not late:
            return None
        name = ("turning up", game_key(state, pairing))
        ends_ms = self.waits.pending_for_player(name, state.rules.no_show_seconds)
        if ends_ms is None:
            return None
        who = f"{len(late)} players" if len(late) > 1 else names_of(state, self.people)[late[0]]
        doing = "connect" if offline else "end another game"
        missing = tuple(Missing(each, doing, ends_ms, name) for each in late)
        return Activity(f"Waiting for {who} to {doing}, for up to", ends_ms, missing=missing)

    def is_busy(self, account: int | None) -> bool:
        return self.races.is_busy(account or 0) or any(
            room.status == "playing"
            and room.seat_of(session.number) is not None
            and room.game.deadline(room.state) is not None
            for session in self.parts.presence.sessions_of(account or 0)
            for room in session.rooms.values()
        )


def game_key(state: State, pairing: Pairing, game: int | None = None) -> str:
    """Of that game, counted from 1; or else of the one that the pairing plays next."""
    key = f"{state.ref}:{pairing.round}:{pairing.board}:{game or len(pairing.games) + 1}"
    return f"{key}:{pairing.replay}" if pairing.replay else key


def why_closed(state: State) -> str:
    """For the players of a game that the tournament no longer needs."""
    if state.status == "cancelled":
        return "The tournament was cancelled."
    return "The tournament has ended." if state.over else "A manager decided this pairing."
