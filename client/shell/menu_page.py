"""A page that is one framed menu."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical

from client.shell.page import Page
from client.widgets.menu import Menu


class MenuPage(Page):
    """`load` fills `menu` as the page opens, and `choose` is given the chosen item's value."""

    DEFAULT_CSS = "MenuPage .card { width: 76; }"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield self.menu

    def on_mount(self) -> None:
        self.attempt(self.load())

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if self.is_active:
            self.attempt(self.choose(event.value), only="choose")

    async def load(self) -> None:
        raise NotImplementedError

    async def choose(self, value: Any) -> None:
        raise NotImplementedError
