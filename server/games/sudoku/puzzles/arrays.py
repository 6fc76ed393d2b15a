"""Finds the grids that programs print in brackets, however they are spread over lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from server.games.sudoku.logic.geometry import BLANK
from server.games.sudoku.puzzles.rows import Found, as_grid, cell_of_field, is_cell, of_length

_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]{13,4000}+)[\]})]")
_VALUE = re.compile(r""""[^"]{0,11}"|'[^']{0,11}'|[^\s,;]+""")
_BETWEEN_ROWS = re.compile(r"(?:[\s,;]|(?:#|//).*)*+")
_ROW_LENGTHS = range(7, 12)
_FEWEST_FLAT_CELLS = 40
_MOST_ROWS_HELD = 900


class Array(NamedTuple):
    """`text[start:end]` is what was `found`."""

    start: int
    end: int
    found: Found


class _Group(NamedTuple):
    start: int
    end: int
    cells: list[str]


def arrays_in(text: str) -> Iterator[Array]:
    """Nine lists of nine cells, or one list of 81 cells or of nine rows."""
    rows: list[_Group] = []
    for match in _INNERMOST.finditer(text):
        group = _Group(match.start(), match.end(), _cells(match[1]))
        is_row = len(group.cells) in _ROW_LENGTHS
        if rows and not (is_row and _follows(rows, text[rows[-1].end : group.start])):
            yield from _arrays_of(rows)
            rows = []
        if is_row:
            rows.append(group)
        elif len(group.cells) >= _FEWEST_FLAT_CELLS:
            yield Array(group.start, group.end, _found(group.cells))
    yield from _arrays_of(rows)


def _cells(text: str) -> list[str]:
    """Nothing, unless all but one of the values are cells."""
    cells, odd = [], 0
    for match in _VALUE.finditer(text):
        value = match[0].strip("\"'")
        cell = cell_of_field(value.removesuffix("."))
        if cell is not None:
            cells.append(cell or BLANK)
        elif len(value) in _ROW_LENGTHS and all(map(is_cell, value)):
            cells += value
        elif odd or len(value) > max(_ROW_LENGTHS):
            return []
        else:
            odd += 1
            cells.append(value)
    return cells


def _follows(rows: list[_Group], between: str) -> bool:
    # A blank line parts two grids, or two bands of one.
    parted = len(rows) >= min(_ROW_LENGTHS) and "\n\n" in between
    return not parted and len(rows) < _MOST_ROWS_HELD and bool(_BETWEEN_ROWS.fullmatch(between))


def _arrays_of(rows: list[_Group]) -> Iterator[Array]:
    if len(rows) < min(_ROW_LENGTHS):
        return
    if len(rows) % 9:
        fault = f"it has {len(rows)} rows, and a puzzle has 9"
        yield Array(rows[0].start, rows[-1].end, Found("", fault))
        return
    for first in range(0, len(rows), 9):
        nine = rows[first : first + 9]
        found = _found([cell for row in nine for cell in row.cells])
        for number, row in enumerate(nine, 1):
            if len(row.cells) != 9:
                found = Found("", f"its row {number} has {len(row.cells)} cells, and a row has 9")
        yield Array(nine[0].start, nine[-1].end, found)


def _found(cells: list[str]) -> Found:
    if odd := [cell for cell in cells if not is_cell(cell)]:
        return Found("", f"{odd[0]!r} is neither a digit nor an empty cell")
    return of_length(as_grid("".join(cells)))
