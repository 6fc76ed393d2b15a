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

    def bands(self, cell_size: int) -> list[int]:
        return [
            cell_size if band % 2 else int(self.thin_lines or is_heavy(band)) for band in range(19)
        ]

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


def is_heavy(band: int) -> bool:
    return band % 6 == 0


def best_layout(width: int, height: int, *, can_shade: bool) -> Layout:
    for layout in (LARGE, SHADED) if can_shade else (LARGE,):
        if layout.width + LABEL_WIDTH <= width and layout.height <= height:
            return layout
    return SMALL
