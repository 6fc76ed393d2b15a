"""A page that is one long table."""

import asyncio
from collections.abc import Coroutine, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from client.shell.page import Page
from client.widgets.table import Sheet, Table
from client.widgets.text import plain
from protocol.errors import Refusal

REFRESH_SECONDS = 1.0


class ListPage(Page):
    """Enter, or a click on the highlighted row, calls `open_row`."""

    EMPTY: ClassVar[str] = ""
    DEFAULT_CSS = """
    ListPage Table { height: 1fr; margin: 1 1 0 1; }
    ListPage DataTable { max-height: 100%; }
    """
    # With priority, so that they work while a search field has the focus.
    BINDINGS = [
        Binding("down", "move(1)", "Move", key_display="↑↓", priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("pagedown", "move(15)", show=False, priority=True),
        Binding("pageup", "move(-15)", show=False, priority=True),
        Binding("enter", "open", "Choose", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.table = Table(self.EMPTY, selectable=True)

    def compose_body(self) -> ComposeResult:
        yield self.table

    def open_row(self, index: int) -> Coroutine[Any, Any, None]:
        raise NotImplementedError

    def action_move(self, rows: int) -> None:
        self.table.grid.move_cursor(row=max(self.table.grid.cursor_row + rows, 0))

    def action_open(self) -> None:
        if self.is_active and self.table.grid.row_count:
            self.attempt(self.open_row(self.table.grid.cursor_row), only="open")

    def on_data_table_row_selected(self) -> None:
        self.action_open()


class LivePage(ListPage):
    """Calls `load` each second while it is in view."""

    def __init__(self) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self._ids: Sequence[int] = ()

    async def load(self) -> None:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.attempt(self._keep_loading(), only="refresh")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "refresh")

    def show_rows(self, sheet: Sheet, ids: Sequence[int]) -> None:
        """The highlight stays on its id, so that Enter never means a row that has just arrived."""
        if (sheet, ids) == (self._sheet, self._ids):
            return
        grid = self.table.grid
        chosen, scrolled = self._ids[grid.cursor_row] if self._ids else None, grid.scroll_y
        self._sheet, self._ids = sheet, ids
        self.table.show(sheet)
        if chosen is not None and chosen in ids:
            grid.move_cursor(row=ids.index(chosen), scroll=False)
        self.call_after_refresh(grid.scroll_to, y=scrolled, animate=False)

    async def _keep_loading(self) -> None:
        while True:
            try:
                await self.load()
            except Refusal as refusal:
                self.set_status(plain(refusal.message, "$bad"))
            await asyncio.sleep(REFRESH_SECONDS)
