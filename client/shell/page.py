"""The frame of every screen: a title row, the body, a status row and a key row."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from inspect import CORO_CREATED, getcoroutinestate
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Static
from textual.worker import Worker

from client.shell.key_bar import KeyBar
from client.shell.title_bar import TitleBar
from client.shell.window import TooSmall, fit_to_window
from client.widgets.look import Look
from client.widgets.text import Words, plain
from protocol.errors import Refusal

if TYPE_CHECKING:
    from client.connection import Connection
    from client.shell.app import ClientApp
    from client.shell.dialogs import Dialog
    from protocol.base import Message

T = TypeVar("T")
M = TypeVar("M", bound="Message")

FLASH_SECONDS = 5
Tone = Literal["ink", "good", "bad", "accent"]


class Page(Screen[None]):
    """Fill it in `compose_body`. `TITLE` and `sub_title` go in the title row.

    Textual calls the `on_...` handlers of every base class, so a subclass calls no `super()` there.
    """

    app: "ClientApp"

    HELP: ClassVar[str] = ""
    """What `?` shows above the keys; see `HelpScreen`."""
    COSTLY: ClassVar[tuple[str, ...]] = ()
    """Actions that may cost something, unasked. In a small key row they take two taps."""

    BINDINGS = [
        Binding("question_mark,f1", "help", "Help"),
        Binding("escape", "back", "Back"),
        Binding("ctrl+o", "list_actions", "Menu", show=False, tooltip="All of these, as a menu"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._status_row = Static(id="status")
        self._standing = plain("")
        self._flash_timer: Timer | None = None
        self._stop_listening: list[Callable[[], None]] = []

    @property
    def connection(self) -> "Connection":
        return self.app.connection

    @property
    def look(self) -> Look:
        return self.app.look

    def compose(self) -> ComposeResult:
        fit_to_window(self, self.app)
        yield TitleBar()
        with Container(id="body"):
            yield from self.compose_body()
        yield self._status_row
        yield KeyBar(self)
        yield TooSmall()

    def compose_body(self) -> ComposeResult:
        yield from ()

    def on_resize(self, _: events.Resize) -> None:
        fit_to_window(self, self.app)

    def on_unmount(self) -> None:
        while self._stop_listening:
            self._stop_listening.pop()()

    def set_status(self, words: Words) -> None:
        """What the status row says whenever nothing is flashed there."""
        self._standing = plain(words)
        if not self._flash_timer:
            self._status_row.update(self._standing, layout=False)

    def flash(self, words: Words, tone: Tone = "bad") -> None:
        """Say something in the status row for a few seconds."""
        self.clear_flash()
        self._status_row.update(plain(words, f"bold ${tone}"), layout=False)
        self._flash_timer = self.set_timer(FLASH_SECONDS, self.clear_flash)

    def clear_flash(self) -> None:
        if self._flash_timer:
            self._flash_timer.stop()
            self._flash_timer = None
            self.set_status(self._standing)

    def attempt(self, work: Coroutine[Any, Any, object], *, only: str | None = None) -> None:
        """Run `work` in the background until the page closes, and flash its refusal, if any.

        Work started with the same `only` replaces the earlier. Keys wait for work named "open",
        which leads to another screen, and "load", which fills this one: see `TypeAhead`.
        """

        async def guarded() -> None:
            try:
                await work
            except Refusal as refusal:
                self.flash(refusal.message)

        def close_if_never_begun() -> None:
            if worker.is_cancelled and getcoroutinestate(work) == CORO_CREATED:
                work.close()

        worker: Worker[None] = self.run_worker(
            guarded, group=only or "default", exclusive=bool(only)
        )
        asyncio.get_running_loop().call_soon(close_if_never_begun)

    def ask(self, dialog: "Dialog[T]") -> Awaitable[T | None]:
        """Show a dialog and wait for its answer. Only for work started by `attempt`."""
        return self.app.push_screen_wait(dialog)

    def listen(self, kind: type[M], handler: Callable[[M], object]) -> None:
        """Have `handler` called with each push of that kind until the page closes."""
        stop = self.connection.listen(kind, lambda push: self.call_later(handler, push))
        self._stop_listening.append(stop)

    def help_text(self) -> str:
        return self.HELP

    def action_help(self) -> None:
        from client.shell.help import HelpScreen

        self.app.push_screen(HelpScreen(self))

    def action_list_actions(self) -> None:
        from client.shell.help import ActionMenu

        self.app.push_screen(ActionMenu(self))

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()
