"""Reads one line of a puzzle file: as whole grids, as one row of a grid, or as neither."""

import re
from typing import NamedTuple

from server.games.sudoku.logic.cover import state_of
from server.games.sudoku.logic.geometry import BLANK, givens_of

_BLANKS = ".0xX*_?-"
_TO_BLANK = str.maketrans(_BLANKS, BLANK * len(_BLANKS))
_CELL_TEXTS = frozenset(["", *_BLANKS, *"123456789"])
_CELL = "[0-9.xX*_?-]"
# Fewer cells than this, among other text, may be a date or an id.
SHORTEST_PART = 24
_RUN = re.compile(rf"(?<!{_CELL}){_CELL}{{{SHORTEST_PART},}}+")
# Long enough that it can only have been meant as a grid.
_GRID_RUN = 60
_ONLY_DIGITS = re.compile(r"""[\s"',;]*+([0-9.]{12,}+)[\s"',;]*+""")
_SPACED_RUN = re.compile(r"""(?<![\w.])(?:(?:[0-9.]{9}|[0-9.])(?![\w.])[\s,;|\[\]{}"']*+)++""")
_ROUNDED = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?[eE]\+?(?:[67]\d|80)\b")
_GRID_SIZED = re.compile(r"""(?<![^\s,;"])[^\s,;"]{40,100}+(?![^\s,;"])""")
_FIELD = re.compile(rf"({_CELL}?)|(\d)(?:[.,]0+)?(?:e\+?0+)?|nan|null|none", re.IGNORECASE)
_ONLY_CELLS = re.compile(f"{_CELL}+")
_BORDERS = re.compile(r"""[\s|+!:/\[\](){}"',;]+""")
_ROW_LABEL = re.compile(r"^\s*(?:[A-Ja-j]|[Rr](?:ow ?)?\d)(?=[\s|:])")
_ONLY_SYMBOLS = re.compile(r"[\W_]+")
_STROKE = re.compile("[-=~]|_{10}")
_TRAILING_COMMENT = re.compile(r"\s(?:#|//).*")
_LONGEST_SPACED_LINE = 2000
_FIELD_PADDING = " \t\"'[](){}="


class Row(NamedTuple):
    """`cells` are as written, with "" for an empty field. `fielded` is a spreadsheet's row."""

    line: int
    cells: tuple[str, ...]
    fielded: bool = False


class Found(NamedTuple):
    """A grid; or, with a `fault`, why what is there is no grid."""

    grid: str
    fault: str | None = None


def of_length(cells: str) -> Found:
    if len(cells) == 81:
        return Found(cells)
    return Found("", f"it has {len(cells)} cells, and a puzzle has 81")


def fits(grid: str) -> bool:
    """Whether it is a grid whose digits don't clash."""
    return bool(grid) and state_of(givens_of(grid)) is not None


def is_part_of_a_puzzle(cells: str) -> bool:
    """Whether it has the digits and the empty cells that a number or a ruled line would lack."""
    empty = as_grid(cells).count(BLANK)
    return empty >= max(2, len(cells) / 4) and len(cells) - empty >= min(4, len(cells) // 4)


def is_cell(text: str) -> bool:
    return text in _CELL_TEXTS


def as_grid(cells: str) -> str:
    return cells.translate(_TO_BLANK)


def whole_grids(text: str) -> list[str]:
    """The grids written out in this line, less their solutions. Some may be the wrong length."""
    runs = [run for run in _RUN.findall(text) if run.strip("-_*xX?")]
    # A line of dots or dashes under a title is no grid.
    long = [r for r in runs if len(r) == 81 or (len(r) >= _GRID_RUN and re.search("[1-9]", r))]
    # Beside whole grids, a short run is one that was cut. Alone, `damage` says more about it.
    meant = set(long)
    runs = [run for run in runs if run in meant or is_part_of_a_puzzle(run)] if long else []
    grids = [as_grid(grid) for run in runs for grid in _cut(run)] or _spaced_grid(text)
    unsolved = [grid for grid in grids if BLANK in grid]
    return unsolved or grids[:1]


def damage(text: str) -> str | None:
    """What has happened to a line that was once a whole grid, if that can be told."""
    if _ROUNDED.search(text):
        return "a spreadsheet has rounded it like a number; format the column as text"
    for word in _GRID_SIZED.findall(text):
        odd = [mark for mark in word if not is_cell(mark)]
        nearly_whole = 79 <= len(word) <= 83 and len(odd) <= 3 and re.search("[1-9]", word)
        if odd and (nearly_whole or (len(odd) <= len(word) / 7 and is_part_of_a_puzzle(word))):
            return f"{odd[0]!r} is neither a digit nor an empty cell"
    alone = _ONLY_DIGITS.fullmatch(text)
    runs = [alone[1]] if alone else _RUN.findall(text)
    for run in (*runs, *_spaced_runs(text)):
        if is_part_of_a_puzzle(run):
            return of_length(run).fault or "its cells are mixed with other text"
    return None


def _spaced_runs(text: str) -> list[str]:
    """Stretches of separate cells, or of rows, whatever stands around them."""
    runs = (_BORDERS.sub("", run) for run in _SPACED_RUN.findall(text) if len(run) > SHORTEST_PART)
    return [run for run in runs if len(run) >= SHORTEST_PART]


def _cut(run: str) -> list[str]:
    if len(run) == 83 and run.endswith(".0") and run[:81].isdigit():
        return [run[:81]]  # Saved as a decimal number.
    if len(run) % 81:
        return [run]
    return [run[start : start + 81] for start in range(0, len(run), 81)]


def _spaced_grid(text: str) -> list[str]:
    if not _GRID_RUN <= len(text) <= _LONGEST_SPACED_LINE:
        return []
    for delimiter in ",;\t":
        if text.count(delimiter) >= 80:
            cells = [cell_of_field(field) for field in text.split(delimiter)]
            # Labels and ratings may stand on either side of the cells.
            stretches = "".join("|" if cell is None else cell or BLANK for cell in cells).split("|")
            longest = max(stretches, key=len)
            if len(longest) == 82 and not cells[-1]:
                longest = longest[:81]
            return [as_grid(grid) for grid in _cut(longest)] if len(longest) > 70 else []
    bare = _BORDERS.sub("", text.partition("#")[0])
    if len(bare) > 70 and _ONLY_CELLS.fullmatch(bare) and re.search("[1-9]", bare):
        return [as_grid(grid) for grid in _cut(bare)]
    return [as_grid(run) for run in _spaced_runs(text) if len(run) == 81]


def is_rule(text: str) -> bool:
    """Whether the line only draws a border. Nine dashes might instead be an empty row."""
    if not (_ONLY_SYMBOLS.fullmatch(text) and _STROKE.search(text)):
        return False
    return "+" in text or len(_BORDERS.sub("", text)) != 9


def row_of_cells(line: int, text: str) -> Row | None:
    """The line as a row, if it looks like one, even with a cell too many or too few,
    or with one that can't be read."""
    if len(text) > _LONGEST_SPACED_LINE:
        return None
    text = _TRAILING_COMMENT.sub("", text)
    for delimiter in ";\t,|":
        if text.count(delimiter) >= 8:
            fields = text.strip().strip("|") if delimiter == "|" else text.rstrip(" ")
            if row := _fielded_row(line, fields.split(delimiter)):
                return row
    bare = _BORDERS.sub("", _ROW_LABEL.sub("", text))
    if len(bare) < 9 and (spaced := _cells_by_position(text)):
        return Row(line, spaced)
    if 7 <= len(bare) <= 11 and _ONLY_CELLS.fullmatch(bare):
        return Row(line, tuple(bare))
    if len(bare) == 9 and sum(map(is_cell, bare)) == 8:
        return Row(line, tuple(bare))
    # Some programs leave out the empty cells at the end of a row.
    for delimiter in ";\t,":
        if delimiter in text and (row := _fielded_row(line, text.split(delimiter))):
            return row
    return None


def _fielded_row(line: int, fields: list[str]) -> Row | None:
    cells = [cell_of_field(field) for field in fields]
    if cells[0] is None and len(cells) > 9 and any(cells):
        cells, fields = cells[1:], fields[1:]  # A row's label.
    unreadable = cells.count(None)
    if unreadable > 1 or (unreadable and (len(cells) < 9 or sum(map(bool, cells)) < 2)):
        return None
    written = (field if cell is None else cell for field, cell in zip(fields, cells, strict=True))
    return Row(line, tuple(written), fielded=True)


def cell_of_field(text: str) -> str | None:
    """Its digit or blank, which may be "". None if it is no cell."""
    if text in _CELL_TEXTS:
        return text
    match = _FIELD.fullmatch(text.strip(_FIELD_PADDING))
    return match and (match[1] or match[2] or "")


def _cells_by_position(text: str) -> tuple[str, ...] | None:
    """A row that draws its empty cells as spaces, between bars that show where they are."""
    boxes = text.strip().split("|")
    if len(boxes) != 5 or boxes[0] or boxes[4] or len({len(box) for box in boxes[1:4]}) != 1:
        return None
    places = {3: slice(0, 3), 5: slice(0, 5, 2), 7: slice(1, 7, 2), 9: slice(1, 9, 3)}
    if len(boxes[1]) not in places:
        return None
    cells = "".join(box[places[len(box)]] for box in boxes[1:4]).replace(" ", BLANK)
    nothing_lost = re.findall("[1-9]", cells) == re.findall("[1-9]", text)
    return tuple(cells) if nothing_lost and _ONLY_CELLS.fullmatch(cells) else None
