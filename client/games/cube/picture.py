"""What the board shows, and how each cell looks because of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from client.games.cube.colours import Colours
from protocol.cells import CELL_INDEX, LINES_THROUGH
from protocol.cube import SIDES

EMPTY_BOARD = "." * 64


class Note(StrEnum):
    """A sign on an empty cell."""

    DANGER = "!"
    CHANCE = "+"
    HINT = "?"


@dataclass(frozen=True)
class Picture:
    """`ghost` is the mark that a click would place. `numbers` orders the moves of a sequence."""

    board: str = EMPTY_BOARD
    last: int | None = None
    line: frozenset[int] = frozenset()
    ghost: str | None = None
    notes: Mapping[int, Note] = field(default_factory=dict)
    numbers: Mapping[int, int] = field(default_factory=dict)


def cells(names: Iterable[str]) -> frozenset[int]:
    return frozenset(CELL_INDEX[name] for name in names)


def position(moves: Iterable[str]) -> Picture:
    """The cube after some moves, with the last one and any line it completes."""
    marks, last = list(EMPTY_BOARD), None
    for ply, name in enumerate(moves):
        last = CELL_INDEX[name]
        marks[last] = SIDES[ply % 2]
    board = "".join(marks)
    return Picture(board) if last is None else Picture(board, last, completed_line(board, last))


def continued(moves: Sequence[str], sequence: Sequence[str]) -> Picture:
    """The cube after some moves and then a sequence, which is numbered."""
    numbers = {CELL_INDEX[cell]: number for number, cell in enumerate(sequence, 1)}
    return replace(position([*moves, *sequence]), numbers=numbers)


def completed_line(board: str, cell: int) -> frozenset[int]:
    full = (line for line in LINES_THROUGH[cell] if all(board[c] == board[cell] for c in line))
    return frozenset(next(full, ()))


class Face(NamedTuple):
    """One cell as drawn. `frame` is the pair of signs that says, without colour, why it shines."""

    fill: str
    ink: str
    sign: str
    frame: str = "  "
    number: int | None = None


def faces(
    picture: Picture, cursor: int | None, lines: bool, colours: Colours, large: bool
) -> list[Face]:
    through = LINES_THROUGH[cursor] if lines and cursor is not None and not picture.line else ()
    lit = {cell for line in through for cell in line}
    return [_face(picture, cell, cell == cursor, cell in lit, colours, large) for cell in range(64)]


def _face(
    picture: Picture, cell: int, pointed: bool, lit: bool, colours: Colours, large: bool
) -> Face:
    plane, parity = cell // 16, (cell // 4 + cell) % 2
    mark, note = picture.board[cell], picture.notes.get(cell)
    number = picture.numbers.get(cell)
    ground = (colours.faded if picture.line else colours.planes[plane])[parity]
    if cell in picture.line:
        return Face(colours.win, colours.ink, mark, "**", number)
    if pointed and mark == "." and picture.ghost:
        return Face(colours.cursor, colours.ghost, picture.ghost.lower(), "[]")
    if pointed:
        return Face(colours.cursor, colours.ink, note or mark.replace(".", " "), "[]", number)
    if mark != ".":
        seat, frame = int(mark == "X"), "··" if lit else "  "
        if cell == picture.last:
            return Face(colours.last[seat], colours.ink, mark, "()", number)
        if large:
            return Face(ground, colours.marks[seat], mark, frame, number)
        return Face(colours.tiles[seat][parity], colours.ink, mark, frame, number)
    if note:
        return Face(colours.danger if note is Note.DANGER else colours.hint, colours.ink, note)
    return Face(ground, colours.dots[plane], "•") if lit else Face(ground, colours.ink, " ")
