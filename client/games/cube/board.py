"""The cube as a widget, with a cursor that both the mouse and the keys move."""

from dataclasses import dataclass
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.message import Message

from client.games.cube.colours import colours_for
from client.games.cube.drawing import LARGE, SMALL, Layout, Pen, Run, draw
from client.games.cube.picture import Picture, faces
from client.games.screen import PANEL_WIDTH
from client.widgets.canvas import Canvas

_BAR_ROWS = 3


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

    def fit(self) -> None:
        """Take the largest size that leaves room for the panel."""
        width, height = self.app.size
        roomy = width >= LARGE.width + PANEL_WIDTH + 1 and height >= LARGE.height + _BAR_ROWS
        self.grid = LARGE if roomy else SMALL
        self.styles.width, self.styles.height = self.grid.width, self.grid.height
        self.redraw()

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self.redraw()

    def point_at(self, cell: int | None) -> None:
        if cell != self.cursor:
            self.cursor = cell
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
        # The second half of a double click would only be told that the cell is taken.
        if cell is not None and event.button == 1 and (event.chain == 1 or cell != self.cursor):
            self.point_at(cell)
            self.post_message(self.Picked(cell))

    def redraw(self) -> None:
        look = self.app.look
        cells = faces(
            self.picture, self.cursor, self.shows_lines, colours_for(look), self.grid == LARGE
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
