"""Eyes on me: a manager's message over the whole screen, which no key removes."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Static

from client.connection import Connection
from client.shell.app import ClientApp
from client.widgets.text import plain
from protocol.covers import GetOwnCover, OwnCover
from protocol.errors import Refusal

_CHECK_SECONDS = 3


class Cover:
    """Keeps a `CoverScreen` on top for as long as the server says so."""

    def __init__(self, app: ClientApp, connection: Connection) -> None:
        self._app = app
        self._connection = connection
        self.shown = OwnCover()
        connection.listen(OwnCover, self._receive)

    async def check(self) -> None:
        """It may have been lifted while the connection was down."""
        if self._connection.online:
            with suppress(Refusal):
                self._receive(await self._connection.request(GetOwnCover()))

    def follow_soon(self) -> None:
        self._app.call_later(self._follow)

    def _receive(self, cover: OwnCover) -> None:
        if cover.text is not None and self.shown.text is None:
            self._app.ring()
        self.shown = cover
        self.follow_soon()

    def _follow(self) -> None:
        if not self._app.is_running:
            return
        top, wanted = self._app.screen, self.shown.text is not None and not self._connection.ended
        if isinstance(top, CoverScreen):
            if wanted:
                top.draw()
            else:
                self._app.pop_screen()
        elif wanted and self._app.player:
            self._app.push_screen(CoverScreen(self))
        elif wanted and len(self._app.screen_stack) == 1:
            # The push can come before the sign-in screen has made way.
            self._app.set_timer(0.1, self._follow)


class CoverScreen(ModalScreen[None]):
    DEFAULT_CSS = """
    CoverScreen { background: $page; align: center middle; }
    CoverScreen Static { width: 90%; max-width: 70; padding: 1 2; border: heavy $accent; }
    CoverScreen Static { text-align: center; }
    """

    def __init__(self, cover: Cover) -> None:
        super().__init__()
        self._keeper = cover
        self._message = Static()

    def compose(self) -> ComposeResult:
        yield self._message

    def on_mount(self) -> None:
        self.draw()
        self.set_interval(_CHECK_SECONDS, self._check)

    def draw(self) -> None:
        shown = self._keeper.shown
        note = f"\n\nFrom {shown.name}.\nYour clock is stopped, and your game is kept."
        self._message.update(plain(shown.text or "", "bold") + plain(note, "$muted"))

    def _check(self) -> None:
        self.run_worker(self._keeper.check, exclusive=True)  # type: ignore[arg-type]

    # A race or a tournament may open a screen over this one, or close it with the game beneath.
    def on_screen_suspend(self) -> None:
        self._keeper.follow_soon()

    def on_screen_resume(self) -> None:
        self._keeper.follow_soon()
