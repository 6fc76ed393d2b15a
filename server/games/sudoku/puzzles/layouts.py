"""Finds the grids in a text, whether each is on one line or drawn over many."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from server.games.sudoku.logic.geometry import BLANK
from server.games.sudoku.puzzles.arrays import arrays_in
from server.games.sudoku.puzzles.notations import grids_in_line
from server.games.sudoku.puzzles.rows import (
    SHORTEST_PART,
    Row,
    as_grid,
    damage,
    fits,
    is_cell,
    is_part_of_a_puzzle,
    is_rule,
    of_length,
    row_of_cells,
)

_LOOK_ALIKES = (
    (re.compile("[·•∙○□☐◻]"), "."),
    (re.compile("[‐-―−]"), "-"),
    (re.compile("[│┃║¦╎╏┆┇┊┋]"), "|"),
    (re.compile("[─━═]"), "="),
    (re.compile("[\u2500-\u257f]"), "+"),
    (re.compile("[\u200b-\u200f\u2060\ufeff\u00ad]"), ""),
)
_COMMENT = re.compile(r"""[\s"']*(#|//|%|<!--)""")
# What a player has entered so far, which SadMan's files keep after the puzzle.
_SAVED_STATE = re.compile(r"\s*\[state\]", re.IGNORECASE)
# Fewer rows than this are more likely a date or a page number than a broken grid.
_FEWEST_ROWS = 3
_DATE = re.compile(r"\d{1,4}[-.]\d\d?[-.]\d{1,4}")
_MOST_ROWS_HELD = 200_000


@dataclass(frozen=True, slots=True)
class Entry:
    """A grid and the line it starts on; or, with a `fault`, why what is there is no grid."""

    line: int
    grid: str
    fault: str | None = None


def plain(text: str) -> str:
    """Undo what word processors and web pages do to dots, dashes, digits and borders."""
    if not text.isascii():
        # Sign by sign, because normalizing a run of accents takes quadratic time.
        forms = {ord(sign): unicodedata.normalize("NFKC", sign) for sign in set(text)}
        text = text.translate({sign: form for sign, form in forms.items() if form.isascii()})
        for pattern, replacement in _LOOK_ALIKES:
            text = pattern.sub(replacement, text)
    return text


def entries_in(text: str) -> Iterator[Entry]:
    """Each grid in order, less any solution that is printed after its puzzle."""
    puzzle = ""
    for entry in _all_entries(plain(text)):
        if not (puzzle and _solves(entry.grid, puzzle)):
            yield entry
        puzzle = entry.grid if BLANK in entry.grid else ""


def _solves(grid: str, puzzle: str) -> bool:
    is_full = len(grid) == 81 and BLANK not in grid
    return is_full and all(given in (BLANK, cell) for given, cell in zip(puzzle, grid, strict=True))


def _all_entries(text: str) -> Iterator[Entry]:
    done, number, in_comment = 0, 1, False
    for start, end, found in arrays_in(text):
        before = text[done:start]
        yield from _entries_by_line(before, number)
        if "\n" in before or not done:
            in_comment = bool(_COMMENT.match(before.rpartition("\n")[2]))
        number += before.count("\n")
        if not in_comment:
            yield Entry(number, *found)
        done, number = end, number + text.count("\n", start, end)
    yield from _entries_by_line(text[done:], number)


def _entries_by_line(text: str, first_line: int) -> Iterator[Entry]:
    # The rows since the last title, in paragraphs.
    paragraphs: list[list[Row]] = [[]]
    held = 0
    in_saved_state = False
    for number, line in enumerate(text.split("\n"), first_line):
        if not line.strip(" ") or _COMMENT.match(line):
            if paragraphs[-1]:
                paragraphs.append([])
            continue
        grids = grids_in_line(line)
        first = next(grids, None)
        if not first and is_rule(line):
            continue
        row = None if first else row_of_cells(number, line)
        if row and len(row.cells) >= SHORTEST_PART and damage(line):
            row = None
        if row and not in_saved_state:
            paragraphs[-1].append(row)
            held += 1
        if row and held < _MOST_ROWS_HELD:
            continue
        if held:
            yield from _drawn_entries(paragraphs)
            paragraphs, held = [[]], 0
        in_saved_state = bool(_SAVED_STATE.match(line))
        if first:
            yield from (Entry(number, *found) for found in chain([first], grids))
        elif fault := damage(line):
            yield Entry(number, "", fault)
    yield from _drawn_entries(paragraphs)


def _drawn_entries(paragraphs: list[list[Row]]) -> Iterator[Entry]:
    """Paragraphs are joined while they fit one grid, since blank lines may part its bands."""
    rows: list[Row] = []
    for paragraph in map(_without_decoration, paragraphs):
        if len(rows) + len(paragraph) > 9:
            yield from _block_entries(rows)
            rows = []
        rows += paragraph
    yield from _block_entries(rows)


def _without_decoration(rows: list[Row]) -> list[Row]:
    """Drop rules made of a mark that the grid has no use for, dates, and column headings."""
    used = {cell for row in rows if _has_digit(row) for cell in row.cells} | {"", BLANK, "0"}
    if any(map(_has_digit, rows)):
        rows = [row for row in rows if _has_digit(row) or used.issuperset(row.cells)]
    rows = _without_heading(rows)
    for end in 0, -1:
        while len(rows) % 9 and _is_stray(rows[end], rows):
            rows = rows[1:] if end == 0 else rows[:-1]
    return rows


def _without_heading(rows: list[Row]) -> list[Row]:
    top = next((index for index, row in enumerate(rows) if any(row.cells)), 0)
    if len(rows) - top < 10 or "".join(rows[top].cells)[:8] not in ("12345678", "01234567"):
        return rows
    above_labels = not rows[top].cells[0] and rows[top + 1].cells[0]
    return rows[top + 1 :] if above_labels or (len(rows) - top) % 9 else rows


def _is_stray(row: Row, rows: list[Row]) -> bool:
    whole = (row.fielded or len(row.cells) == 9) and all(map(is_cell, row.cells))
    return not whole and (len(rows) > 9 or len(rows) == 1)


def _has_digit(row: Row) -> bool:
    return any("1" <= cell <= "9" for cell in row.cells)


def _block_entries(rows: list[Row]) -> Iterator[Entry]:
    if len(rows) < _FEWEST_ROWS:
        if rows and all(map(_is_cut_off, rows)):
            cells = _joined([row.cells for row in rows])
            is_line = len(rows) == 1 and len(cells) > 9
            yield Entry(rows[0].line, *of_length(cells)) if is_line else _wrong_height(rows)
        return
    if rows[0].fielded and not any(map(_has_digit, rows)):
        return
    if all(row.fielded for row in rows):
        yield from _sheet_entries(rows)
    elif len(rows) % 9:
        yield _wrong_height(rows)
    else:
        for start in range(0, len(rows), 9):
            yield _entry(rows[start : start + 9])


def _is_cut_off(row: Row) -> bool:
    cells = "".join(cell or BLANK for cell in row.cells)
    is_row = len(cells) >= 9 and all(map(is_cell, row.cells))
    return is_row and is_part_of_a_puzzle(cells) and not _DATE.fullmatch(cells)


def _sheet_entries(rows: list[Row]) -> Iterator[Entry]:
    """In a spreadsheet, an empty row may be part of a grid or the gap between two."""
    filled = [any(row.cells) for row in rows]
    done = 0
    while True:
        first = next((index for index in range(done, len(rows)) if filled[index]), None)
        if first is None:
            return
        if filled[first : first + 11] == [True, True, True, False] * 2 + [True] * 3:
            done = first + 11
            yield _entry([row for row in rows[first:done] if any(row.cells)])
            continue
        starts = [s for s in range(first, max(done, first - 3) - 1, -1) if s + 9 <= len(rows)]
        if not starts:
            yield _wrong_height(rows[done:])
            return
        entries = {start: _entry(rows[start : start + 9]) for start in starts}
        fitting = [start for start in starts if len(starts) == 1 or fits(entries[start].grid)]
        start = (fitting or starts)[0]
        yield entries[start]
        done = start + 9


def _wrong_height(rows: list[Row]) -> Entry:
    counted = "1 row" if len(rows) == 1 else f"{len(rows)} rows"
    return Entry(rows[0].line, "", f"it has {counted}, and a puzzle has 9")


def _entry(rows: list[Row]) -> Entry:
    table = [row.cells for row in rows]
    labels = "".join(cells[0] for cells in table)
    if labels in ("123456789", "012345678") and max(map(len, table)) > 9:
        table = [cells[1:] for cells in table]
    if all(row.fielded for row in rows):
        table = _nine_columns(table)
    for row, cells in zip(rows, table, strict=True):
        if odd := [cell for cell in cells if not is_cell(cell)]:
            fault = f"{odd[0][:12]!r} on line {row.line} is neither a digit nor an empty cell"
            return Entry(rows[0].line, "", fault)
        if len(cells) != 9:
            fault = f"the row on line {row.line} has {len(cells)} cells, and a row has 9"
            return Entry(rows[0].line, "", fault)
    return Entry(rows[0].line, _joined(table))


def _joined(table: list[tuple[str, ...]]) -> str:
    return as_grid("".join(cell or BLANK for cells in table for cell in cells))


def _nine_columns(table: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Without a sheet's empty margins and gutters; or unchanged, if it is too wide for that."""
    if not any("" in cells for cells in table):
        return table  # Its empty cells are written out, so a short row has lost one.
    used = sorted({column for cells in table for column, cell in enumerate(cells) if cell})
    width = max(9, *map(len, table))
    padded = [cells + ("",) * (width - len(cells)) for cells in table]
    if not used or [column - used[0] for column in used] == [0, 1, 2, 4, 5, 6, 8, 9, 10]:
        return [tuple(cells[column] for column in used or range(9)) for cells in padded]
    starts = range(max(0, used[-1] - 8), min(used[0], width - 9) + 1)
    choices = [[cells[start : start + 9] for cells in padded] for start in starts]
    if len(choices) > 1 and all(is_cell(cell) for cells in table for cell in cells):
        choices.sort(key=lambda choice: not fits(_joined(choice)))
    return choices[0] if choices else table
