"""A widget for a board: it is given whole pictures, and repaints only what differs."""

from collections.abc import Iterator, Mapping, Sequence

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from client.widgets.look import ThemedApp

Row = Sequence[Segment]


class Canvas(Widget):
    """It has no border or padding, and its characters are one cell wide.

    A subclass's `redraw` calls `paint`.
    """

    app: ThemedApp
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: Mapping[int, Row] = {}

    def redraw(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def paint(self, rows: Mapping[int, Row]) -> None:
        """`rows` are by line; the other lines are blank."""
        before, self._rows = self._rows, rows
        if changed := list(_changes(before, rows)):
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # In place of Textual's, whose support for borders and padding doubles a repaint's cost.
        filters, look, width = self.get_line_filters(), self.app.look, self.size.width
        page = Color.parse(look.palette.page)
        blank = Style(bgcolor=look.palette.page)
        strips = []
        for y in crop.line_range:
            row = self._rows.get(y, ())
            strip = Strip(row, _width(row)).adjust_cell_length(width, blank)
            strip = strip.crop(crop.x, crop.right)
            for each in filters:
                strip = strip.apply_filter(each, page)
            strips.append(strip)
        return strips


def _changes(before: Mapping[int, Row], after: Mapping[int, Row]) -> Iterator[Region]:
    for y in before.keys() | after.keys():
        old, new = before.get(y, ()), after.get(y, ())
        if old != new:
            left, right = _shared_width(old, new), max(_width(old), _width(new))
            if _width(old) == _width(new):
                right -= _shared_width(old[::-1], new[::-1])
            yield Region(left, y, max(right - left, 1), 1)


def _shared_width(one: Row, other: Row) -> int:
    width = 0
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            break
        width += len(mine.text)
    return width


def _width(row: Row) -> int:
    return sum([len(segment.text) for segment in row])
