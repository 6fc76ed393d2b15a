"""The four planes as lines of styled text."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from client.games.cube.layouts import Abreast, Layout, Stack
from client.games.cube.picture import Face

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


class Pen(NamedTuple):
    """`plain` keeps to ASCII. `accent` lights the labels of the cursor's plane, column and row."""

    layout: Layout
    plain: bool
    page: str
    accent: str


def draw(faces: Sequence[Face], cursor: int | None, pen: Pen) -> list[tuple[Run, ...]]:
    layout = pen.layout
    if isinstance(layout, Abreast):
        return [_abreast_line(faces, cursor, pen, y) for y in range(layout.height)]
    return [_stacked_line(faces, cursor, pen, layout, y) for y in range(layout.height)]


def _stacked_line(
    faces: Sequence[Face], cursor: int | None, pen: Pen, layout: Stack, y: int
) -> tuple[Run, ...]:
    if y == 0:
        return _column_labels(cursor, pen, layout)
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
        runs.append(Run(_inside(face, line, layout.cell_width - 1, pen), face.ink, face.fill))
        behind = face.fill
    runs.append(Run(" ") if pen.plain else Run("▄", pen.page, behind))
    if line == layout.cell_height - 1:
        on_row = cursor is not None and cursor // 4 == first // 4
        runs += [Run(" "), _label(str(row + 1), on_row, pen)]
    return tuple(runs)


def _label(text: str, lit: bool, pen: Pen) -> Run:
    return Run(text, pen.accent if lit else None, bold=lit)


def _column_labels(cursor: int | None, pen: Pen, layout: Stack) -> tuple[Run, ...]:
    width = layout.cell_width
    letters = (
        _label(letter.center(width), cursor is not None and cursor % 4 == column, pen)
        for column, letter in enumerate("abcd")
    )
    return Run(" " * (layout.left(0, 0) + layout.slant)), *letters


def _abreast_line(faces: Sequence[Face], cursor: int | None, pen: Pen, y: int) -> tuple[Run, ...]:
    width, runs = pen.layout.cell_width, []
    row, line = divmod(y - 1, pen.layout.cell_height)
    for plane, letter in enumerate("ABCD"):
        on_plane = cursor is not None and cursor // 16 == plane
        if y == 0:
            runs.append(Run("  "))
            for column, name in enumerate("abcd"):
                lit = on_plane and cursor is not None and cursor % 4 == column
                runs.append(_label(f" {letter}{name}".ljust(width), lit, pen))
            continue
        first = 16 * plane + 4 * row
        on_row = cursor is not None and cursor // 4 == first // 4
        runs.append(_label("  " if line else f" {row + 1}", on_row, pen))
        for face in faces[first : first + 4]:
            runs.append(Run(_inside(face, line, width, pen), face.ink, face.fill, bold=True))
    return tuple(runs)


@lru_cache(maxsize=1024)
def _inside(face: Face, line: int, width: int, pen: Pen) -> str:
    if pen.layout.large_signs:
        text = _large(face, line, pen.plain).center(width)
    elif pen.layout.cell_height > 1:
        text = _tall(face, line, width)
    else:
        text = _small(face)
    # The usual stand-in for a dot is the star, which here marks the winning line.
    return text.replace("•", ".") if pen.plain else text


def _small(face: Face) -> str:
    middle = f"{face.sign}{face.number or ''}".center(3)
    return f" {face.frame[0]}{middle}{face.frame[1]} "


def _tall(face: Face, line: int, width: int) -> str:
    """The sign, and beneath it the number."""
    if line:
        return str(face.number or "").center(width - 1).ljust(width)
    return f"{face.frame[0]}{face.sign.center(min(3, width - 2))}{face.frame[1]}".center(width)


def _large(face: Face, line: int, plain: bool) -> str:
    """The upper line starts further right, so it is padded less and the sign stands upright."""
    signs = _LARGE_NOTES | (_PLAIN_SIGNS if plain else _LARGE_SIGNS)
    middle = signs.get(face.sign.upper(), (f" {face.sign}  ", "    "))[line]
    frame = face.frame if plain else _LARGE_FRAMES.get(face.frame, (face.frame,) * 2)[line]
    text = f"{frame[0]} {middle} {frame[1]}"
    number = str(face.number or "") if line else ""
    return (number.rjust(3) if line else " ") + text.ljust(10 if line else 12)
