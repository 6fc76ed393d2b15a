"""Questions shown over a page. Each is answered through `await page.ask(...)`."""

from collections.abc import Sequence
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from client.shell.app import ClientApp
from client.shell.window import TooSmall, fit_to_window
from client.widgets.menu import Entry, Menu
from client.widgets.text import Words, plain

T = TypeVar("T")


def button(label: str, action: str) -> Button:
    """A one-line button that runs one of its screen's actions."""
    return Button(plain(label), action=f"screen.{action}", id=action, compact=True)


class Dialog(ModalScreen[T | None]):
    """A titled box with some text, `compose_fields` and buttons. Esc answers None."""

    app: ClientApp

    BINDINGS = [
        Binding("escape", "cancel", "Cancel"),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]

    def __init__(self, title: str, text: Words = "") -> None:
        super().__init__()
        self._heading = title
        self._text = text

    def compose(self) -> ComposeResult:
        fit_to_window(self, self.app)
        with Vertical(id="dialog") as box:
            box.border_title = plain(self._heading)
            if self._text:
                yield Static(plain(self._text), id="text")
            yield from self.compose_fields()
            with Horizontal(id="buttons"):
                yield from self.compose_buttons()
        yield TooSmall()

    def compose_fields(self) -> ComposeResult:
        yield from ()

    def compose_buttons(self) -> ComposeResult:
        yield button("Cancel", "cancel")

    def on_resize(self, _: events.Resize) -> None:
        fit_to_window(self, self.app)

    def answer(self, value: T | None) -> None:
        # A second key press may arrive before the first has closed the dialog.
        if self.is_active:
            self.dismiss(value)

    def action_cancel(self) -> None:
        self.answer(None)


class Notice(Dialog[None]):
    """Something to read."""

    def compose_buttons(self) -> ComposeResult:
        yield button("OK", "cancel")


class Confirm(Dialog[bool]):
    """True for yes. With `careful`, Enter alone says no."""

    BINDINGS = [Binding("y", "yes", "Yes"), Binding("n", "cancel", "No")]

    def __init__(
        self,
        title: str,
        text: Words = "",
        *,
        yes: str = "Yes",
        no: str = "No",
        careful: bool = False,
    ) -> None:
        super().__init__(title, text)
        self._yes, self._no, self._careful = yes, no, careful

    def compose_buttons(self) -> ComposeResult:
        yield button(f"{self._yes} (y)", "yes")
        yield button(f"{self._no} (n)", "cancel")

    def on_mount(self) -> None:
        # `focus()` comes a moment later, and the first frame would show Yes as chosen.
        self.set_focus(self.query_one("#cancel" if self._careful else "#yes"))

    def action_yes(self) -> None:
        self.answer(True)


class ExitQuestion(Confirm):
    def __init__(self) -> None:
        super().__init__("Exit Parlour?", "Unfinished games are kept.", yes="Exit", no="Stay")

    def action_yes(self) -> None:
        self.app.call_later(self.app.action_quit)


class Prompt(Dialog[str]):
    """One line of text."""

    def __init__(
        self,
        title: str,
        text: Words = "",
        *,
        value: str = "",
        secret: bool = False,
        max_length: int = 200,
    ) -> None:
        super().__init__(title, text)
        self._input = Input(value, password=secret, max_length=max_length, compact=True)

    def compose_fields(self) -> ComposeResult:
        yield self._input

    def compose_buttons(self) -> ComposeResult:
        yield button("OK", "submit")
        yield button("Cancel", "cancel")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        self.answer(self._input.value)


class Choose(Dialog[Any]):
    """The value of one of a menu's items. The highlight starts on `start`."""

    def __init__(
        self, title: str, entries: Sequence[Entry], text: Words = "", *, start: object = None
    ) -> None:
        super().__init__(title, text)
        self._menu = Menu(entries)
        self._menu.highlight(start)

    def compose_fields(self) -> ComposeResult:
        yield self._menu

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        event.stop()
        self.answer(event.value)
