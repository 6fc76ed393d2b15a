"""Where the cells are drawn. In every layout, each winning line is straight on the screen."""

from typing import NamedTuple

_MARGIN = 2


class Stack(NamedTuple):
    """Slanted planes, one under another. Line 0 has the column letters; a blank parts the planes.

    Sizes are in characters, and each line begins `slant` further left than the one above.
    """

    cell_width: int
    cell_height: int
    slant: int = 2

    @property
    def width(self) -> int:
        return self.left(0, 0) + 4 * self.cell_width + 3

    @property
    def height(self) -> int:
        return 4 * (4 * self.cell_height + 1)

    @property
    def large_signs(self) -> bool:
        return self.cell_width >= LARGE.cell_width

    def left(self, row: int, line: int) -> int:
        return _MARGIN + self.slant * ((4 - row) * self.cell_height - 1 - line)

    def locate(self, y: int) -> tuple[int, int, int] | None:
        """The plane, the row, and the line within that row."""
        plane, within = divmod(y, 4 * self.cell_height + 1)
        if within == 0 or not 0 <= plane < 4:
            return None
        return plane, *divmod(within - 1, self.cell_height)

    def cell_at(self, x: int, y: int) -> int | None:
        if (place := self.locate(y)) is None:
            return None
        plane, row, line = place
        across = x - self.left(row, line)
        if not 0 <= across <= 4 * self.cell_width:
            return None
        return 16 * plane + 4 * row + min(3, across // self.cell_width)


class Abreast(NamedTuple):
    """Square planes side by side, for a phone on its side. Line 0 names the columns."""

    cell_width: int
    cell_height: int = 2
    large_signs: bool = False

    @property
    def width(self) -> int:
        return 4 * self._pitch

    @property
    def height(self) -> int:
        return 1 + 4 * self.cell_height

    @property
    def _pitch(self) -> int:
        return _MARGIN + 4 * self.cell_width

    def cell_at(self, x: int, y: int) -> int | None:
        plane, across = divmod(x, self._pitch)
        if not (0 <= plane < 4 and across >= _MARGIN and 0 < y < self.height):
            return None
        return (
            16 * plane + 4 * ((y - 1) // self.cell_height) + (across - _MARGIN) // self.cell_width
        )


Layout = Stack | Abreast

LARGE = Stack(14, 2)
SMALL = Stack(8, 1)
# Largest first.
STACKS = (Stack(18, 2), LARGE, Stack(10, 2, 1), Stack(7, 2, 1), SMALL, Stack(8, 1, 1))
ROWS = (Abreast(5), Abreast(4))


def largest_within(layouts: tuple[Layout, ...], width: int, height: int) -> Layout:
    """The last, if none fits."""
    fitting = (each for each in layouts if each.width <= width and each.height <= height)
    return next(fitting, layouts[-1])
