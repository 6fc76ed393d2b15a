"""The board, as large as its room allows."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset
from textual.message import Message

from client.games.sudoku.layout import LABEL_WIDTH, NARROW, SMALL, best_layout
from client.games.sudoku.painter import Painter
from client.games.sudoku.picture import Picture
from client.widgets.canvas import Canvas


class SudokuBoard(Canvas):
    DEFAULT_CSS = "SudokuBoard { width: 100%; height: 100%; }"

    @dataclass
    class Clicked(Message):
        cell: int
        extend: bool

    @dataclass
    class Dragged(Message):
        cell: int

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture()
        self._grid_layout = SMALL
        self._corner = Offset()
        self._many_marks = False
        self._pressed: int | None = None

    def show(self, picture: Picture) -> None:
        if picture != self.picture:
            self.picture = picture
            # For good, so that the board doesn't change its shape back and forth.
            self._many_marks |= max(map(len, picture.marks)) > NARROW.cell_width
            self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        look, (width, height) = self.app.look, self.size
        layout = best_layout(
            width, height, can_shade=look.scheme != "sixteen", many_marks=self._many_marks
        )
        lines = Painter(self.picture, layout, look).lines(height)
        left = max(width - layout.width - LABEL_WIDTH, 0) // 2
        top = max(height - len(lines), 0) // 2
        margin = Segment(" " * left, Style(bgcolor=look.palette.page))
        self._grid_layout = layout
        self._corner = Offset(left + LABEL_WIDTH, top + len(lines) - layout.height)
        self.paint({y: [margin, *line] for y, line in enumerate(lines, top)})

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._cell_at(event)
        if self._pressed is not None:
            self.post_message(self.Clicked(self._pressed, event.ctrl or event.shift))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button or self._pressed is None:
            self._pressed = None
            return
        cell = self._cell_at(event)
        if cell is not None and cell != self._pressed:
            self._pressed = cell
            self.post_message(self.Dragged(cell))

    def _cell_at(self, event: events.MouseEvent) -> int | None:
        return self._grid_layout.cell_at(*(event.offset - self._corner))
