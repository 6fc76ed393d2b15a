"""Four slanted planes, one under another, so that every winning line is straight on screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from client.games.cube.picture import Face

_MARGIN = 2
_SLANT = 2
# Large signs, by line. A half block is one square pixel.
_LARGE_SIGNS = {"O": ("▄▀▀▄", "▀▄▄▀"), "X": ("▀▄▄▀", "▄▀▀▄"), "•": (" ▄  ", "    ")}
_PLAIN_SIGNS = {"O": ("/``\\", "\\__/"), "X": (" \\/ ", " /\\ ")}
_LARGE_NOTES = {"!": (" !! ", "stop"), "+": (" ++ ", "wins"), "?": ("  ? ", " try")}
_LARGE_FRAMES = {"()": ("╭╮", "╰╯"), "[]": ("┌┐", "└┘"), "**": ("**", "  "), "··": ("  ", "  ")}


class Run(NamedTuple):
    """Characters in one style. Colours that are None are the page's."""

    text: str
    ink: str | None = None
    fill: str | None = None
    bold: bool = False


class Layout(NamedTuple):
    """The size of a cell in characters. Line 0 has the column letters; a blank parts the planes."""

    cell_width: int
    cell_height: int

    @property
    def width(self) -> int:
        return self.left(0, 0) + 4 * self.cell_width + 3

    @property
    def height(self) -> int:
        return 4 * (4 * self.cell_height + 1)

    def left(self, row: int, line: int) -> int:
        return _MARGIN + _SLANT * ((4 - row) * self.cell_height - 1 - line)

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

    def centre(self, cell: int) -> tuple[int, int]:
        plane, row, column = cell // 16, cell // 4 % 4, cell % 4
        y = plane * (4 * self.cell_height + 1) + 1 + row * self.cell_height
        return self.left(row, 0) + column * self.cell_width + self.cell_width // 2, y


SMALL = Layout(8, 1)
LARGE = Layout(14, 2)


class Pen(NamedTuple):
    """`plain` keeps to ASCII. `accent` lights the labels of the cursor's plane, column and row."""

    layout: Layout
    plain: bool
    page: str
    accent: str


def draw(faces: Sequence[Face], cursor: int | None, pen: Pen) -> list[tuple[Run, ...]]:
    return [_line(faces, cursor, pen, y) for y in range(pen.layout.height)]


def _line(faces: Sequence[Face], cursor: int | None, pen: Pen, y: int) -> tuple[Run, ...]:
    layout = pen.layout
    if y == 0:
        return _column_labels(cursor, pen)
    if (place := layout.locate(y)) is None:
        return ()
    plane, row, line = place
    first = 16 * plane + 4 * row
    margin = layout.left(row, line)
    runs = [Run(" " * margin)]
    if (row, line) == (1, layout.cell_height - 1):
        on_plane = cursor is not None and cursor // 16 == plane
        runs = [Run(" " * (margin - 4)), _label("ABCD"[plane], on_plane, pen), Run("   ")]
    behind = None
    for face in faces[first : first + 4]:
        runs.append(Run(" ", None, face.fill) if pen.plain else Run("▄", face.fill, behind))
        runs.append(Run(_inside(face, line, pen), face.ink, face.fill))
        behind = face.fill
    runs.append(Run(" ") if pen.plain else Run("▄", pen.page, behind))
    if line == layout.cell_height - 1:
        on_row = cursor is not None and cursor // 4 == first // 4
        runs += [Run(" "), _label(str(row + 1), on_row, pen)]
    return tuple(runs)


def _label(text: str, lit: bool, pen: Pen) -> Run:
    return Run(text, pen.accent if lit else None, bold=lit)


def _column_labels(cursor: int | None, pen: Pen) -> tuple[Run, ...]:
    width = pen.layout.cell_width
    letters = (
        _label(letter.center(width), cursor is not None and cursor % 4 == column, pen)
        for column, letter in enumerate("abcd")
    )
    return Run(" " * (pen.layout.left(0, 0) + 2)), *letters


@lru_cache(maxsize=1024)
def _inside(face: Face, line: int, pen: Pen) -> str:
    text = _large(face, line, pen.plain) if pen.layout == LARGE else _small(face)
    # The usual stand-in for a dot is the star, which here marks the winning line.
    return text.replace("•", ".") if pen.plain else text


def _small(face: Face) -> str:
    middle = f"{face.sign}{face.number or ''}".center(3)
    return f" {face.frame[0]}{middle}{face.frame[1]} "


def _large(face: Face, line: int, plain: bool) -> str:
    """The upper line starts further right, so it is padded less and the sign stands upright."""
    signs = _LARGE_NOTES | (_PLAIN_SIGNS if plain else _LARGE_SIGNS)
    middle = signs.get(face.sign.upper(), (f" {face.sign}  ", "    "))[line]
    frame = face.frame if plain else _LARGE_FRAMES.get(face.frame, (face.frame,) * 2)[line]
    text = f"{frame[0]} {middle} {frame[1]}"
    number = str(face.number or "") if line else ""
    return (number.rjust(3) if line else " ") + text.ljust(10 if line else 12)
