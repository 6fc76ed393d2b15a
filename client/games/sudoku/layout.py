"""Where the board's cells and lines go, at each size."""

from dataclasses import dataclass
from itertools import accumulate

LABEL_WIDTH = 2


@dataclass(frozen=True)
class Layout:
    """Along each side lie 19 bands: lines at the even places, and cells between them."""

    cell_width: int
    cell_height: int
    thin_lines: bool = True
    border: bool = True

    def bands(self, cell_size: int) -> list[int]:
        inner = [
            cell_size if band % 2 else int(self.thin_lines or is_heavy(band))
            for band in range(1, 18)
        ]
        return [int(self.border), *inner, int(self.border)]

    @property
    def width(self) -> int:
        return sum(self.bands(self.cell_width))

    @property
    def height(self) -> int:
        return sum(self.bands(self.cell_height))

    def cell_at(self, x: int, y: int) -> int | None:
        """A line belongs to the cell after it, so that no click on the board is lost."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        return 9 * self._place(y, self.cell_height) + self._place(x, self.cell_width)

    def _place(self, offset: int, cell_size: int) -> int:
        band = sum(end <= offset for end in accumulate(self.bands(cell_size)))
        return min(band // 2, 8)


SMALL = Layout(5, 1)
SHADED = Layout(7, 3, thin_lines=False)
LARGE = Layout(7, 3)
# For a phone. With its lines, a cell of either is two rows by four columns.
NARROW = Layout(3, 1)
DENSE = Layout(4, 2, thin_lines=False, border=False)
TINY = Layout(4, 1, thin_lines=False, border=False)  # When a phone's panel needs more rows.
# For a phone on its side.
FLAT = Layout(6, 1, thin_lines=False)
BARE = Layout(5, 1, thin_lines=False, border=False)


def is_heavy(band: int) -> bool:
    return band % 6 == 0


def best_layout(width: int, height: int, *, can_shade: bool, many_marks: bool) -> Layout:
    if width < BARE.width + LABEL_WIDTH:
        layouts = [DENSE, NARROW, TINY] if many_marks else [NARROW, TINY]
    else:
        layouts = [LARGE, SHADED, SMALL, FLAT, BARE] if can_shade else [LARGE, SMALL, FLAT, BARE]
    fitting = (
        each for each in layouts if each.width + LABEL_WIDTH <= width and each.height <= height
    )
    return next(fitting, layouts[-1])
