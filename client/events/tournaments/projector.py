"""A tournament for the whole room to see. It turns its own pages."""

import time

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import Static

from client.events.tournaments import tables, wording
from client.events.tournaments.places import TICK_SECONDS, Received
from client.events.tournaments.slides import Slide, slides
from client.games.registry import PACKAGES, game_entry
from client.games.screen import LiveBoard
from client.shell.page import Page
from client.widgets.text import plain
from protocol.rooms import LeaveRoom, State, WatchRoom
from protocol.tournaments import Tournament

SLIDE_SECONDS = 10
# The title, status and key rows, and the slide's own title with a row each side of it.
_FRAME_ROWS = 6


class Projector(Page):
    """It is opened over a page that is watching the tournament, and shares its pushes."""

    HELP = """
        It goes through the pairings, the standings, the bracket and the top boards, and stays
        on the podium at the end. Make the terminal's font large, so that the room can read it.
    """
    DEFAULT_CSS = """
    Projector #caption { height: 3; content-align: center middle; text-align: center; }
    Projector #screenful { height: 1fr; align: center middle; }
    Projector #drawing { width: auto; height: auto; text-wrap: nowrap; }
    Projector #status { text-align: center; text-style: bold; }
    """
    BINDINGS = [
        Binding("right", "turn(1)", "Turn", key_display="←→"),
        Binding("left", "turn(-1)", show=False),
        Binding("space", "hold", "Hold", tooltip="Stay on this page, or go on"),
    ]

    def __init__(self, received: Received[Tournament]) -> None:
        super().__init__()
        self._received = received
        self._index = 0
        self._held = False
        self._turned_at = time.monotonic()
        self._room: int | None = None
        self._caption = Static(id="caption")
        self._drawing = Static(id="drawing")
        game = received.message.terms.game
        self._live_board = game_entry(game).live_board if game in PACKAGES else None
        self._board = (self._live_board or LiveBoard)()

    def compose_body(self) -> ComposeResult:
        self._board.display = False
        yield self._caption
        yield Container(self._drawing, self._board, id="screenful")

    def on_mount(self) -> None:
        self.listen(Tournament, self._receive)
        self.listen(State, self._follow)
        self.set_interval(TICK_SECONDS, self._tick)

    def on_resize(self, _: events.Resize) -> None:
        self._draw()

    def on_unmount(self) -> None:
        self._watch(None)

    def action_turn(self, by: int) -> None:
        self._index = (self._index + by) % len(self._slides())
        self._turned_at = time.monotonic()
        self._watch(None)
        self._draw()

    def action_hold(self) -> None:
        self._held = not self._held
        self._draw()

    def _receive(self, event: Tournament) -> None:
        before = self._received.message
        if event.tournament != before.tournament:
            return
        self._received = Received(event)
        moved_on = tables.latest_round(event) > tables.latest_round(before) and not self._held
        if moved_on or (event.status == "finished" != before.status):
            self.action_turn(-self._index)
        # A board stays up for its time, so that the room sees how its game ended.
        elif self._room is None or self._held:
            self._draw()

    def _follow(self, state: State) -> None:
        if state.room == self._room:
            self._board.show(state)

    def _tick(self) -> None:
        self.set_status(self._received.waiting)
        turning = not self._held and not tables.podium(self._received.message)
        if turning and time.monotonic() - self._turned_at > SLIDE_SECONDS:
            self.action_turn(1)

    def _slides(self) -> list[Slide]:
        event, (width, height) = self._received.message, self.app.size
        number = self.app.player.number if self.app.player else 0
        # Watching one's own game would give up the seat in it.
        own = {row.entrant for row in event.standings if row.number == number}
        return [
            slide
            for slide in slides(event, max(width, 80) - 2, max(height, 24) - _FRAME_ROWS)
            if not slide.live or (self._live_board and own.isdisjoint(slide.live.entrants))
        ]

    def _draw(self) -> None:
        event, every = self._received.message, self._slides()
        self._index %= len(every)
        slide = every[self._index]
        notes = [
            event.summary,
            wording.stage(event),
            slide.title if slide.live else "",
            "held" if self._held else "",
        ]
        self.title, self.sub_title = event.name, " · ".join(filter(None, notes))
        self._caption.update(plain(slide.title, "bold $accent"))
        self._drawing.update(slide.drawing or "")
        self._board.display = slide.live is not None
        self._caption.display = self._drawing.display = slide.live is None
        self._watch(slide.live.room if slide.live else None)
        self.set_status(self._received.waiting)

    def _watch(self, room: int | None) -> None:
        if room != self._room:
            if self._room is not None:
                self.app.send_quietly(LeaveRoom(room=self._room))
            if room is not None:
                self.attempt(self.connection.request(WatchRoom(room=room)))
            self._room = room
