"""Pages that are one menu."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical

from client.shell.page import Page
from client.widgets.menu import Item, Menu


class CardPage(Page):
    DEFAULT_CSS = "CardPage .card { width: 76; }"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield self.menu


class MenuPage(CardPage):
    """`load` fills `menu` as the page opens, and `choose` is given the chosen item's value."""

    def on_mount(self) -> None:
        self.attempt(self.load(), only="load")

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if self.is_active:
            self.attempt(self.choose(event.value), only="choose")

    async def load(self) -> None:
        raise NotImplementedError

    async def choose(self, value: Any) -> None:
        raise NotImplementedError


class HomePage(Page):
    """Where signing in leads. It has no way back, and each item's value is a function."""

    def page_item(self, label: str, page: Callable[[], Page], note: str = "") -> Item:
        return Item(label, lambda: self.app.push_screen(page()), note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if self.is_active:
            event.value()
