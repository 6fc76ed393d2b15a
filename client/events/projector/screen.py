"""An event for the whole room to see. It turns its own pages."""

import asyncio
import time

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import Static

from client.events.projector import slides
from client.events.projector.canvas import Canvas, Slide
from client.games.registry import PACKAGES, game_entry
from client.games.screen import LiveBoard
from client.shell.page import Page
from client.widgets.text import plain
from protocol.errors import Refusal
from protocol.events import Projection, ShowProjection
from protocol.rooms import State
from protocol.tournaments import ShowTournament

SLIDE_SECONDS = 10
_POLL_SECONDS = 1
_PATIENCE_SECONDS = 10
# The title, status and key rows, the slide's own title with a row below it, and how to join.
_FRAME_ROWS = 6


class Projector(Page):
    """It shows `event`, such as `tournament:3`, or with None whatever is on."""

    TITLE = "Parlour"
    HELP = """
        It goes through how to join, the leaders, the pairings, the standings and the top board,
        and ends on the podium. Make the terminal's font large, so that the room can read it.

        parlour ADDRESS --projector shows the same with nobody signed in.
    """
    DEFAULT_CSS = """
    Projector #caption { height: 2; text-align: center; text-wrap: nowrap; }
    Projector #screenful { height: 1fr; align: center middle; }
    Projector #drawing { width: auto; height: auto; text-wrap: nowrap; }
    Projector #joining { height: 1; text-align: center; text-wrap: nowrap; color: $info; }
    Projector #status { text-align: center; text-style: bold; }
    """
    BINDINGS = [
        Binding("right", "turn(1)", "Turn", key_display="←→"),
        Binding("left", "turn(-1)", show=False),
        Binding("space", "hold", "Hold", tooltip="Stay on this page, or go on"),
    ]

    def __init__(self, event: str | None = None) -> None:
        super().__init__()
        self._event = event
        self._shown: Projection | None = None
        self._slides: list[Slide] = []
        self._index = 0
        self._held = False
        self._turned_at = time.monotonic()
        self._caption = Static(id="caption")
        self._drawing = Static(id="drawing")
        self._joining = Static(id="joining")
        self._boards: dict[str, LiveBoard] = {}

    def compose_body(self) -> ComposeResult:
        yield from (self._caption, Container(self._drawing, id="screenful"), self._joining)

    def on_mount(self) -> None:
        self.attempt(self._follow())

    def on_resize(self, _: events.Resize) -> None:
        self._lay_out()

    def action_turn(self, by: int) -> None:
        if self._slides:
            self._index = (self._index + by) % len(self._slides)
            self._turned_at = time.monotonic()
            self._draw()

    def action_hold(self) -> None:
        self._held = not self._held
        self._draw()

    async def fetch(self) -> Projection:
        if self.app.server_revision:
            return await self.connection.request(ShowProjection(event=self._event))
        request = ShowTournament(tournament=int((self._event or "").removeprefix("tournament:")))
        return Projection(tournament=await self.connection.request(request))

    async def refused(self, refusal: Refusal) -> None:
        self.set_status(plain(refusal.message, "$bad"))

    async def _follow(self) -> None:
        while True:
            asked_at = time.monotonic()
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    shown = await self.fetch()
                await self._show(shown)
            except TimeoutError:
                self.set_status(plain("Connection lost. Trying again…", "$bad"))
            except Refusal as refusal:
                await self.refused(refusal)
            await asyncio.sleep(max(asked_at + _POLL_SECONDS - time.monotonic(), 0))

    async def _show(self, shown: Projection) -> None:
        before, self._shown = self._shown, shown
        game = State.model_validate(shown.game) if shown.game else None
        if game and game.game not in self._boards and game.game in PACKAGES:
            await self._add_board(game.game)
        if game and game.game in self._boards:
            self._boards[game.game].show(game)
        self._lay_out()
        was, now = slides.phase(before) if before else None, slides.phase(shown)
        if was and was != now and (not self._held or was.status != now.status):
            self.action_turn(-self._index)
        elif not self._held and time.monotonic() - self._turned_at > self._seconds_to_stay():
            self.action_turn(1)
        self.set_status(slides.waiting(shown))

    def _seconds_to_stay(self) -> float:
        return SLIDE_SECONDS * self._slides[self._index].turns

    async def _add_board(self, game: str) -> None:
        if make := game_entry(game).live_board:
            board = self._boards[game] = make()
            board.display = False
            await self.query_one("#screenful").mount(board)

    def _lay_out(self) -> None:
        if self._shown is None:
            return
        key = self._slides[self._index].key if self._slides else None
        width, height = self.app.size
        canvas = Canvas(width - 2, max(height - _FRAME_ROWS, 6), self.look.ascii)
        every = slides.slides(self._shown, canvas)
        self._slides = [slide for slide in every if slide.game in (None, *self._boards)]
        keys = [slide.key for slide in self._slides]
        self._index = keys.index(key) if key in keys else self._index % len(keys)
        self._draw()

    def _draw(self) -> None:
        if self._shown is None:
            return
        slide, (title, about) = self._slides[self._index], slides.heading(self._shown)
        self.title, self.sub_title = title, " · ".join([about, "held"] if self._held else [about])
        self._caption.update(plain(slide.title, "bold $accent"))
        self._drawing.update(slide.drawing)
        self._joining.update(plain(slides.how_to_join(self._shown, self.app.size.width)))
        for game, board in self._boards.items():
            board.display = game == slide.game
        self._caption.display = self._drawing.display = self._joining.display = not slide.game
