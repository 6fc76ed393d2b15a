"""Whoever sees a round's pairings played, whichever game they are in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.tournaments.event import Event
from server.tournaments.situation import Activity, names_of
from server.tournaments.waits import Waits
from store.accounts import Account
from store.tournaments import Pairing


class Referee(ABC):
    """It stores nothing. A game is opened under a key that its pairing fixes, so that after a
    crash it is found again, and is never opened twice.
    """

    def __init__(self, parts: EventParts, races: RaceDirector, waits: Waits) -> None:
        self.parts = parts
        self.races = races
        self.waits = waits
        self.people: Mapping[int, Account] = {}
        # What each undecided pairing is doing, by board.
        self.boards: dict[int, Activity] = {}

    @abstractmethod
    async def recover(self, event: Event) -> None:
        """Find the games that were opened before a restart."""

    @abstractmethod
    async def judge(self, event: Event) -> Event:
        """The event with the results and forfeits that are now known. It is then stored."""

    @abstractmethod
    async def arrange(self, event: Event) -> None:
        """Open the games that `judge` found due, and close those the stored event has left."""

    @abstractmethod
    async def add_time(self, event: Event, ms: int, entrant: int | None) -> bool:
        """False if there is no such game in play."""

    def offline(self, event: Event, entrants: Sequence[int]) -> list[int]:
        online = self.parts.presence.by_number
        people = (event.entrants[each] for each in entrants)
        return [each.id for each in people if not each.computer and each.account not in online]

    def held_up(self, event: Event, pairing: Pairing, entrants: Sequence[int]) -> Activity | None:
        """The wait for anyone who is offline or in another game on a clock, while it lasts."""
        offline = self.offline(event, entrants)
        late = offline or [each for each in entrants if self._busy(event.entrants[each].account)]
        if not late:
            return None
        name = ("turning up", game_key(event, pairing))
        ends_ms = self.waits.pending_for_player(name, event.rules.no_show_seconds)
        if ends_ms is None:
            return None
        who = f"{len(late)} players" if late[1:] else names_of(event, self.people)[late[0]]
        doing = "connect" if offline else "end another game"
        return Activity(f"Waiting for {who} to {doing}, for up to", ends_ms)

    def _busy(self, account: int | None) -> bool:
        return self.races.is_busy(account or 0) or any(
            room.status == "playing"
            and room.seat_of(session.number) is not None
            and room.game.deadline(room.state) is not None
            for session in self.parts.presence.sessions_of(account or 0)
            for room in session.rooms.values()
        )


def game_key(event: Event, pairing: Pairing) -> str:
    """Of the game that the pairing plays next."""
    return f"{event.tag}:{pairing.round}:{pairing.board}:{len(pairing.games) + 1}"


def why_closed(event: Event) -> str:
    """For the players of a game that the tournament no longer needs."""
    if event.status == "cancelled":
        return "The tournament was cancelled."
    return "The tournament has ended." if event.over else "A manager decided this pairing."
