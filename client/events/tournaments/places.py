"""Where the player stands in their tournaments, wherever in the client they are."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from humanize import ordinal
from textual.content import Content
from textual.widgets import Static

from client.connection import Connection
from client.events.ticking import Ticker
from client.events.tournaments import wording
from client.shell.app import ClientApp
from client.widgets.text import clock_text, plain, shortened
from protocol.events import CurrentEvent, CurrentEvents
from protocol.tournaments import Tournament, TournamentPlace

MessageT = TypeVar("MessageT", TournamentPlace, Tournament)


class Received(Generic[MessageT]):
    """A message, and its countdown as it has run since."""

    def __init__(self, message: MessageT) -> None:
        self.message: MessageT = message
        self._at = time.monotonic()

    @property
    def left_ms(self) -> int | None:
        if self.message.wait_ms is None:
            return None
        return max(self.message.wait_ms - int(1000 * (time.monotonic() - self._at)), 0)

    @property
    def waiting(self) -> str:
        left_ms, text = self.left_ms, self.message.waiting
        return text if left_ms is None else f"{text} {clock_text(left_ms + 999)}."


class Places:
    """Make one for each connection, before it signs in. `listeners` hear of each change."""

    def __init__(self, app: ClientApp, connection: Connection) -> None:
        self.events: list[CurrentEvent] = []
        self.listeners: list[Callable[[], None]] = []
        self._app = app
        self._received: dict[int, Received[TournamentPlace]] = {}
        connection.listen(TournamentPlace, self._receive)
        connection.listen(CurrentEvents, self._receive_events)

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
        self._tell()

    def _receive_events(self, push: CurrentEvents) -> None:
        self.events = push.events
        self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()


class PlaceNote(Static):
    """Two lines for a menu: the player's place, or what is on. With neither it is hidden.

    On a phone it takes the room of the logo and the greeting.
    """

    app: ClientApp

    ALLOW_SELECT = False
    SCOPED_CSS = False
    DEFAULT_CSS = """
    PlaceNote {
        display: none; height: 2; margin-top: 1;
        text-align: center; text-wrap: nowrap; text-overflow: ellipsis;
    }
    .has-event PlaceNote { display: block; }
    .has-event.narrow Logo, .has-event.narrow .tagline, .has-event.short .tagline { display: none; }
    """

    def __init__(self, places: Places) -> None:
        super().__init__()
        self._places = places
        self._said = Content("")
        self._event: str | None = None
        self._ticker = Ticker(self, self._draw)

    def on_mount(self) -> None:
        self._places.listeners.append(self._ticker)
        self._ticker()

    def on_unmount(self) -> None:
        self._places.listeners.remove(self._ticker)

    def on_click(self) -> None:
        from client.events.tournaments.player import page_of

        if self._said and self._event and self.screen.is_active:
            self.app.push_screen(page_of(self._event, self._places))

    def _draw(self) -> int | None:
        received, events = self._places.current(None), self._places.events
        others = [event for event in events if not event.entered]
        said = Content("")
        if received and (received.message.status != "open" or not others):
            place, self._event = received.message, f"tournament:{received.message.tournament}"
            said = plain(shortened(place.name, self._name_cells()), "bold") + ": " + standing(place)
            if not self.app.narrow:
                said += opponent(place)
            said += "\n" + plain(received.waiting)
        elif events:
            first, self._event = (others or events)[0], (others or events)[0].event
            stage = "is open." if first.status == "open" else "is on now."
            verb = "Tap" if self.app.touch else "Click"
            more = f" And {len(events) - 1} more." if len(events) > 1 else ""
            said = (
                plain(shortened(first.name, self._name_cells()), "bold $accent") + f" {stage}{more}"
            )
            said += "\n" + plain(f"{verb} here, or choose Tournaments.", "$muted")
        if said != self._said:
            self._said = said
            self.screen.set_class(bool(said), "has-event")
            self.update(said)
        return received.left_ms if received else None

    def _name_cells(self) -> int:
        return self.app.size.width // 3


def standing(place: TournamentPlace) -> Content:
    if place.status == "open":
        return plain("You are entered.", "$good")
    if not place.points:
        return plain(f"No tournament points{'' if wording.is_over(place.status) else ' yet'}.")
    rank = plain(f"{ordinal(place.rank)} of {place.players}", "bold $accent")
    return rank + plain(f", {wording.counted(place.points, 'point')}.")


def opponent(place: TournamentPlace) -> Content:
    return plain(" Against ") + plain(place.opponent, "bold") + "." if place.opponent else plain("")
