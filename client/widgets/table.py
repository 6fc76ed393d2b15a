"""A table in which users' text stays text."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size
from textual.widgets import DataTable, Static

from client.widgets.look import ThemedApp
from client.widgets.text import plain, shortened
from protocol.text import printable

Cell = str | int | float | None

_PADDING = 2
# A name is cut to the first before any column is left out, and never to less than the second.
_READABLE_CELLS, _FEWEST_CELLS = 14, 8


@dataclass(frozen=True)
class Sheet:
    """A table's content. None is shown as a dash, and a float to one decimal place.

    Columns that hold numbers, and those named in `right`, are aligned to the right. The row at
    index `marked` stands out. In a table too wide for its place, the columns in `shorten` are
    cut short, and those in `optional` are left out, in that order.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    right: Sequence[str] = ()
    marked: int | None = None
    optional: Sequence[str] = ()
    shorten: Sequence[str] = ("Player", "Name", "Opponent")


class Table(Vertical):
    """Shows a `Sheet`, or says `empty` when it has no rows.

    A `selectable` one has a cursor, and posts `DataTable.RowSelected`.
    """

    app: ThemedApp

    DEFAULT_CSS = """
    Table { height: auto; }
    Table > .empty { color: $muted; padding: 1 1; }
    """

    def __init__(self, empty: str = "", *, selectable: bool = False, id: str | None = None) -> None:
        super().__init__(id=id)
        self.empty = empty
        self.grid: DataTable[Text] = DataTable(cursor_type="row" if selectable else "none")
        self.grid.can_focus = selectable
        self._notice = Static(classes="empty")
        self._notice.display = False
        self._sheet: Sheet | None = None
        self._fit: tuple[dict[int, int], int] = {}, 1

    def compose(self) -> ComposeResult:
        yield self.grid
        yield self._notice

    def show(self, sheet: Sheet) -> None:
        """Replace the content, keeping the cursor's row."""
        self._sheet = sheet
        widths, height = self._fit = self._fitted(sheet)
        cursor = self.grid.cursor_row
        right = [
            name in sheet.right or any(isinstance(row[index], int | float) for row in sheet.rows)
            for index, name in enumerate(sheet.columns)
        ]

        def cells(row: Sequence[Cell], style: str = "") -> list[Text]:
            return [
                Text(
                    shortened(_written(row[index]), width),
                    style,
                    justify="right" if right[index] else "left",
                )
                for index, width in widths.items()
            ]

        self.grid.clear(columns=True)
        for heading, width in zip(cells(sheet.columns), widths.values(), strict=True):
            self.grid.add_column(heading, width=width)
        accent = self.app.current_theme.primary
        for index, row in enumerate(sheet.rows):
            style = f"bold {accent}" if index == sheet.marked else ""
            self.grid.add_row(*cells(row, style), height=height)
        # Textual measures a table only when idle, and keeps a layout or a row made before that.
        self.grid.virtual_size = Size(
            sum(widths.values()) + _PADDING * len(widths), 1 + height * len(sheet.rows)
        )
        self.grid.move_cursor(row=cursor)
        self.grid.display = bool(sheet.rows)
        self._notice.display = not sheet.rows
        self._notice.update(plain(self.empty))

    def on_resize(self) -> None:
        if self._sheet and self._fitted(self._sheet) != self._fit:
            self.show(self._sheet)

    def _fitted(self, sheet: Sheet) -> tuple[dict[int, int], int]:
        """The columns' widths, leaving a cell for a scrollbar, and a row's height."""
        widths = _widths(sheet, (self.size.width or self.app.size.width) - 1)
        return widths, 2 if self.grid.can_focus and self.app.for_fingers else 1


def _widths(sheet: Sheet, room: int) -> dict[int, int]:
    """By index, the width of each column that is shown."""
    widths = {
        index: max(cell_len(_written(row[index])) for row in (sheet.columns, *sheet.rows))
        for index in range(len(sheet.columns))
    }

    def shorten_to(least: int) -> int:
        """Returns the cells that are still too many."""
        excess = sum(widths.values()) + _PADDING * len(widths) - room
        while excess > 0:
            long = [i for i in widths if sheet.columns[i] in sheet.shorten and widths[i] > least]
            if not long:
                break
            widths[max(long, key=widths.__getitem__)] -= 1
            excess -= 1
        return excess

    whole = dict(widths)
    for name in sheet.optional:
        if name in sheet.columns and shorten_to(_READABLE_CELLS) > 0:
            del whole[sheet.columns.index(name)]
            widths = dict(whole)
    shorten_to(_FEWEST_CELLS)
    return widths


def _written(cell: Cell) -> str:
    if cell is None:
        return "–"
    return f"{cell:.1f}" if isinstance(cell, float) else printable(str(cell))
