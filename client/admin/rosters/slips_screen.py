"""New PINs: being made, then shown this once."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from client.admin.rosters import requests
from client.admin.rosters.slips import save_slips, unused_path
from client.managing.requests import OnProgress
from client.shell.dialogs import Choose, Confirm, Notice
from client.shell.file_picker import pick_to_save
from client.shell.page import Page
from client.widgets.menu import Item
from client.widgets.table import Sheet, Table
from client.widgets.text import plain
from protocol.errors import Refusal
from protocol.rosters import Slips


class SlipsScreen(Page):
    """`make` returns a line that says what it did, and the slips."""

    TITLE = "PIN slips"
    HELP = """
        These PINs are shown only now. Save them, open the file in a browser, print it and cut it
        into slips. For plain text, end the file's name in .txt.

        Slips say where to connect only if they were made while the server was hosting.
    """
    DEFAULT_CSS = """
    SlipsScreen Table { height: 1fr; margin: 1 1 0 1; }
    SlipsScreen DataTable { max-height: 100%; }
    """
    BINDINGS = [Binding("s", "save", "Save for printing")]

    def __init__(self, make: Callable[[OnProgress], Awaitable[tuple[str, Slips]]]) -> None:
        super().__init__()
        self._make = make
        self._slips: Slips | None = None
        self._saved = False
        self._table = Table("Nobody needs a new slip.", selectable=True)

    def compose_body(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        self.attempt(self._load())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "save":
            return bool(self._slips and self._slips.slips)
        # The server would go on and make PINs that nobody sees.
        return action != "back" or self._slips is not None

    def action_save(self) -> None:
        self.attempt(self._save(), only="ask")

    def action_back(self) -> None:
        self.attempt(self._leave(), only="ask")

    async def _load(self) -> None:
        try:
            outcome, slips = await self._make(self._show_progress)
        except Refusal as refusal:
            self._slips = Slips(slips=[], server_name="")
            await self.ask(Notice("No slips", refusal.message))
            super().action_back()
            return
        self._slips = slips
        rows = [
            (s.number, s.name, s.group or ("(manager)" if s.role == "manager" else ""), s.pin)
            for s in slips.slips
        ]
        self._table.show(Sheet(["Number", "Name", "Group", "PIN"], rows, shorten=["Name", "Group"]))
        self._table.grid.focus()
        self.set_status(plain(f"{outcome} The PINs are shown only now." if rows else outcome))
        self.refresh_bindings()

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self.set_status(plain(f"{stage}… {done / total:.0%}" if total else f"{stage}…", "$accent"))

    async def _save(self) -> None:
        path = await pick_to_save(self, "Save the slips", unused_path(Path("slips.html")).name)
        if path and self._slips:
            save_slips(path, self._slips)
            self._saved = True
            self.flash(f"Open it in a browser to print: {path}", "good")

    async def _leave(self) -> None:
        question = Confirm(
            "Leave without saving?", "These PINs can't be shown again.", yes="Leave", careful=True
        )
        if self._saved or not (self._slips and self._slips.slips) or await self.ask(question):
            super().action_back()


async def renew_slips(page: Page, group: str | None) -> None:
    whom = [
        Item("Those who have never signed in", True),
        Item(f"Everyone in {group}" if group else "Every player", False),
    ]
    warning = "The PINs on their old slips will stop working, and they are signed out."
    only_new = await page.ask(Choose("New PIN slips for whom?", whom, warning))

    async def renew(report: OnProgress) -> tuple[str, Slips]:
        slips = await requests.renew_slips(page.connection, group, bool(only_new), report)
        return f"New PINs: {len(slips.slips):,}.", slips

    if only_new is not None:
        page.app.push_screen(SlipsScreen(renew))
