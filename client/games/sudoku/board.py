"""The board, as large as its room allows."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset
from textual.message import Message

from client.games.sudoku.layout import LABEL_WIDTH, SMALL, best_layout
from client.games.sudoku.painter import Painter, Picture
from client.widgets.canvas import Canvas


class SudokuBoard(Canvas):
    DEFAULT_CSS = "SudokuBoard { width: 100%; height: 100%; }"

    @dataclass
    class Clicked(Message):
        cell: int

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture()
        self._grid_layout = SMALL
        self._corner = Offset()

    def show(self, picture: Picture) -> None:
        if picture != self.picture:
            self.picture = picture
            self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        look, (width, height) = self.app.look, self.size
        layout = best_layout(width, height, can_shade=look.scheme != "sixteen")
        lines = Painter(self.picture, layout, look).lines(height)
        left = max(width - layout.width - LABEL_WIDTH, 0) // 2
        top = max(height - len(lines), 0) // 2
        margin = Segment(" " * left, Style(bgcolor=look.palette.page))
        self._grid_layout = layout
        self._corner = Offset(left + LABEL_WIDTH, top + len(lines) - layout.height)
        self.paint({y: [margin, *line] for y, line in enumerate(lines, top)})

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell = self._grid_layout.cell_at(*(event.offset - self._corner))
        if cell is not None:
            self.post_message(self.Clicked(cell))
