"""In a large window, a page's other tables, beside the one that it is turned to."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from client.widgets.table import Sheet, Table
from client.widgets.text import plain

_MOST_TABLES = 2


class Sidebar(Vertical):
    """Its tables are only for reading. Any other widgets go `below` them."""

    DEFAULT_CSS = """
    Sidebar { width: 2fr; margin-left: 2; }
    Sidebar > .heading { margin-bottom: 1; }
    Sidebar > Table { height: 2fr; margin-bottom: 1; }
    Sidebar DataTable { max-height: 100%; }
    """

    def __init__(self, *below: Widget) -> None:
        super().__init__()
        self.display = False
        self._below = below
        self._slots = [(Static(classes="heading"), Table()) for _ in range(_MOST_TABLES)]
        self._sheets: Mapping[str, Sheet] | None = None

    def compose(self) -> ComposeResult:
        for slot in self._slots:
            yield from slot
        yield from self._below

    def show(self, sheets: Mapping[str, Sheet]) -> None:
        """By title. Those with no rows are left out."""
        if sheets == self._sheets:
            return
        self._sheets = sheets
        filled = [(title, sheet) for title, sheet in sheets.items() if sheet.rows]
        for index, (heading, table) in enumerate(self._slots):
            heading.display = table.display = index < len(filled)
            if table.display:
                title, sheet = filled[index]
                heading.update(plain(title.upper()))
                table.show(sheet)
