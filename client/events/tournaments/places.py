"""Where the player stands in their tournaments, wherever in the client they are."""

import time
from typing import Generic, TypeVar

from humanize import ordinal
from textual.content import Content
from textual.widgets import Static

from client.connection import Connection
from client.events.tournaments import wording
from client.shell.app import ClientApp
from client.widgets.text import clock_text, plain
from protocol.tournaments import Tournament, TournamentPlace

TICK_SECONDS = 0.5

MessageT = TypeVar("MessageT", TournamentPlace, Tournament)


class Received(Generic[MessageT]):
    """A message, and its countdown as it has run since."""

    def __init__(self, message: MessageT) -> None:
        self.message: MessageT = message
        self._at = time.monotonic()

    @property
    def waiting(self) -> str:
        if self.message.wait_ms is None:
            return self.message.waiting
        left_ms = self.message.wait_ms - int(1000 * (time.monotonic() - self._at))
        return f"{self.message.waiting} {clock_text(left_ms + 999)}."


class Places:
    """Make one for each connection, before it signs in."""

    def __init__(self, app: ClientApp, connection: Connection) -> None:
        self._app = app
        self._received: dict[int, Received[TournamentPlace]] = {}
        connection.listen(TournamentPlace, self._receive)

    def of(self, tournament: int) -> Received[TournamentPlace] | None:
        return self._received.get(tournament)

    def current(self, tag: str | None) -> Received[TournamentPlace] | None:
        """That of a room's `event`; or with none, of a tournament that the player is still in."""
        if tag:
            kind, _, number = tag.partition(":")
            return self.of(int(number)) if kind == "tournament" else None
        current = [
            received
            for received in self._received.values()
            if not wording.is_over(received.message.status)
            and received.message.entry != "withdrawn"
        ]
        return min(current, key=lambda received: received.message.status == "open", default=None)

    def _receive(self, place: TournamentPlace) -> None:
        before, self._received[place.tournament] = self.of(place.tournament), Received(place)
        if place.entry == "absent" and (before is None or before.message.entry != "absent"):
            if not wording.is_over(place.status):
                self._app.toast(
                    "You missed a game. To play on, join again under Tournaments.", place.name, 30
                )
        elif before and place.status == "cancelled" != before.message.status:
            self._app.toast("The tournament was cancelled.", place.name)


class PlaceNote(Static):
    """Two lines for a menu. It takes no room unless the player is in a tournament."""

    DEFAULT_CSS = """
    PlaceNote {
        display: none; height: 2; margin-top: 1;
        text-align: center; text-wrap: nowrap; text-overflow: ellipsis;
    }
    """

    def __init__(self, places: Places) -> None:
        super().__init__()
        self._places = places
        self._said = Content("")

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        received = self._places.current(None)
        self.display = received is not None
        if received:
            name = plain(received.message.name, "bold").truncate(24, ellipsis=True)
            said = name + ": " + standing(received.message) + opponent(received.message)
            said += "\n" + plain(received.waiting)
            if said != self._said:
                self._said = said
                self.update(said)


def standing(place: TournamentPlace) -> Content:
    if place.status == "open":
        return plain("You are entered.", "$good")
    rank = plain(f"{ordinal(place.rank)} of {place.players}", "bold $accent")
    return rank + plain(f", {wording.counted(place.points, 'point')}.")


def opponent(place: TournamentPlace) -> Content:
    return plain(" Against ") + plain(place.opponent, "bold") + "." if place.opponent else plain("")
