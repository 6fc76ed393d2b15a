"""The cube as a widget, with a cursor that both the mouse and the keys move."""

from dataclasses import dataclass
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.message import Message

from client.games.cube.colours import colours_for
from client.games.cube.drawing import Pen, Run, draw
from client.games.cube.frame import layout_for
from client.games.cube.layouts import SMALL, Layout
from client.games.cube.picture import Picture, faces
from client.widgets.canvas import Canvas
from protocol.cells import CELL_NAMES


class CubeBoard(Canvas, can_focus=True):
    """Posts `Picked` for a click or Enter, and `Pointed` as the cursor moves."""

    DEFAULT_CSS = f"CubeBoard {{ width: {SMALL.width}; height: {SMALL.height}; }}"
    BINDINGS = [
        Binding(
            "up", "move(-1, 0)", "Move", show=False, key_display="↑↓←→", tooltip="Move the cursor"
        ),
        Binding("down", "move(1, 0)", show=False),
        Binding("left", "move(0, -1)", show=False),
        Binding("right", "move(0, 1)", show=False),
        Binding("pageup", "move(-4, 0)", "Up", show=False, tooltip="Same cell, a plane up"),
        Binding("pagedown", "move(4, 0)", "Down", show=False, tooltip="Same cell, a plane down"),
        Binding("enter", "pick", "Place", show=False, tooltip="Place your mark; or click"),
        Binding("space", "pick", show=False),
    ]

    @dataclass
    class Picked(Message):
        cell: int

    class Pointed(Message):
        pass

    def __init__(self, *, keys: bool = True) -> None:
        super().__init__()
        self.can_focus = keys
        self.picture = Picture()
        self.cursor: int | None = None
        self.shows_lines = True
        self.grid: Layout = SMALL
        self._selected: int | None = None

    @property
    def _selects_first(self) -> bool:
        """Whether a tap may come from a finger that is taller than a cell."""
        return (self.app.narrow or self.app.touch) and self.grid.cell_height == 1

    def fit(self) -> None:
        """Take the largest size that leaves room for the panel."""
        self.grid = layout_for(self.app)
        self.styles.width, self.styles.height = self.grid.width, self.grid.height
        self.redraw()

    def prompt(self) -> str:
        """How to place the picture's ghost."""
        cursor, ghost = self.cursor, self.picture.ghost
        free = (
            CELL_NAMES[cursor] if cursor is not None and self.picture.board[cursor] == "." else ""
        )
        if free and cursor == self._selected:
            return f"Tap again for {ghost} on {free}."
        if self.app.narrow or self.app.short or self.app.touch:
            return "Choose a cell."
        if free:
            return f"Click or press Enter to place {ghost} on {free}."
        return "Choose a cell with the mouse or the arrow keys."

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self.redraw()

    def point_at(self, cell: int | None) -> None:
        if cell != self.cursor:
            self.cursor, self._selected = cell, None
            self.redraw()
            self.post_message(self.Pointed())

    def toggle_lines(self) -> None:
        self.shows_lines = not self.shows_lines
        self.redraw()

    def action_move(self, rows: int, columns: int) -> None:
        if self.cursor is None:
            self.point_at(self.picture.last or 0)
        else:
            row, column = divmod(self.cursor, 4)
            self.point_at((row + rows) % 16 * 4 + (column + columns) % 4)

    def action_pick(self) -> None:
        if self.cursor is None:
            self.action_move(0, 0)
        else:
            self.post_message(self.Picked(self.cursor))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.point_at(self.grid.cell_at(event.x, event.y))

    def on_leave(self) -> None:
        if not self.can_focus:
            self.point_at(None)

    def on_click(self, event: events.Click) -> None:
        cell = self.grid.cell_at(event.x, event.y)
        if cell is None or event.button != 1:
            return
        selected, self._selected = self._selected, None
        is_repeat = event.chain > 1 and cell == self.cursor
        self.point_at(cell)
        if cell != selected and self._selects_first and self.picture.ghost:
            self._selected = cell
            self.post_message(self.Pointed())
        # The second half of a double click would only be told that the cell is taken.
        elif cell == selected or not is_repeat:
            self.post_message(self.Picked(cell))

    def redraw(self) -> None:
        look = self.app.look
        cells = faces(
            self.picture, self.cursor, self.shows_lines, colours_for(look), self.grid.large_signs
        )
        palette = look.palette
        lines = draw(cells, self.cursor, Pen(self.grid, look.ascii, palette.page, palette.accent))
        self.paint(
            {
                y: [_segment(run, palette.muted, palette.page) for run in runs]
                for y, runs in enumerate(lines)
            }
        )


@lru_cache(maxsize=1024)
def _segment(run: Run, ink: str, page: str) -> Segment:
    return Segment(run.text, Style(color=run.ink or ink, bgcolor=run.fill or page, bold=run.bold))
