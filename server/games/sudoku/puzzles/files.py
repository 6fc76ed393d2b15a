"""Reads people's puzzle files and pastes, and says whether each puzzle is fit to play."""

import re
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from protocol.errors import Code, Refusal
from server.files.reading import read_document
from server.games.sudoku.logic.geometry import BLANK, HOUSES, cell_in_words, house_name
from server.games.sudoku.logic.grader import level_of, rate
from server.games.sudoku.logic.solver import solutions
from server.games.sudoku.puzzles.layouts import Entry as Entry
from server.games.sudoku.puzzles.layouts import entries_in, plain
from server.games.sudoku.puzzles.rows import as_grid

MAX_PUZZLES = 10_000
UNREADABLE = "unreadable"
# More than any layout takes, even with a solution and notes.
_LINES_A_PUZZLE = 60
_DIGITS_IN_COLUMNS = re.compile(r"\t\d\t\d?\t")
_SHAPE = "A puzzle is 81 cells, in one line or nine rows, with a dot or 0 for each empty cell."


@dataclass(frozen=True, slots=True)
class Check:
    """`verdict` is `ok`, with a solution and a grade; or `clash`, `no-solution`, `multiple` or
    `unreadable`, with a `reason`."""

    grid: str
    verdict: str
    reason: str | None = None
    solution: str | None = None
    rating: float | None = None
    level: str | None = None

    @property
    def playable(self) -> bool:
        """A finished grid is sound, but leaves nothing to play."""
        return self.verdict == "ok" and BLANK in self.grid


class PuzzleFile(NamedTuple):
    entries: tuple[Entry, ...]
    encoding: str | None


def read_puzzle_file(data: bytes, encoding: str | None = None) -> tuple[Entry, ...]:
    return open_puzzle_file(data, encoding).entries


def open_puzzle_file(data: bytes, encoding: str | None = None) -> PuzzleFile:
    """The file's puzzles, not yet checked. Refuses a file that has none, or is over a limit."""
    text, encoding, kind = read_document(data, encoding)
    if text.count("\n") > _LINES_A_PUZZLE * MAX_PUZZLES:
        raise Refusal(Code.BAD_FILE, "The file has too many lines: the limit is 10,000 puzzles.")
    if kind == "workbook" and _DIGITS_IN_COLUMNS.search(text):
        text = _with_empty_cells(text)
    entries = tuple(islice(entries_in(text), MAX_PUZZLES + 1))
    if len(entries) > MAX_PUZZLES:
        raise Refusal(Code.BAD_FILE, "The file has too many puzzles: the limit is 10,000.")
    if not entries:
        raise Refusal(Code.BAD_FILE, f"The file has no puzzles. {_SHAPE}")
    if all(entry.fault for entry in entries):
        first = entries[0]
        raise Refusal(
            Code.BAD_FILE, f"The file has no whole puzzle. At line {first.line}, {first.fault}."
        )
    return PuzzleFile(entries, encoding)


def _with_empty_cells(text: str) -> str:
    """A workbook holds nothing for empty rows, or for the empty cells at the end of a row."""
    lines = f"{text}\n\n".split("\n")
    return "\n".join(line + "\t" * (8 - line.count("\t")) for line in lines)


def read_pasted(text: str) -> str:
    """The one grid in a player's paste, not yet checked. Refuses anything else."""
    text = plain("\n".join(text.splitlines()))
    entries = list(entries_in(text))
    grids = list(dict.fromkeys(entry.grid for entry in entries if not entry.fault))
    if len(grids) > 1:
        raise Refusal(Code.BAD_REQUEST, "That is more than one puzzle. Paste one at a time.")
    # Line breaks may have been lost or added on the way, so the bare cells get a try too.
    lines = [line for line in text.split("\n") if not re.search(r"[^\W\dxX_]", line)]
    cells = re.sub(r"[^0-9.xX*_?]", "", "".join(lines))
    if not grids and len(cells) == 81:
        grids = [as_grid(cells)]
    if not grids and "://" in text:
        grids = [entry.grid for entry in entries_in(text.replace("\n", "")) if entry.grid]
    if not grids:
        fault = entries[0].fault if entries else f"it has {len(cells)} cells"
        raise Refusal(Code.BAD_REQUEST, f"That is not a whole puzzle: {fault}. {_SHAPE}")
    if BLANK not in grids[0]:
        raise Refusal(Code.BAD_REQUEST, "That grid has no empty cell. Paste the unsolved puzzle.")
    return grids[0]


def check_entry(entry: Entry) -> Check:
    return Check("", UNREADABLE, entry.fault) if entry.fault else check(entry.grid)


def check(grid: str) -> Check:
    if clash := _clash(grid):
        return Check(grid, "clash", clash)
    found = list(islice(solutions(grid), 2))
    if not found:
        return Check(grid, "no-solution", "it has no solution")
    if len(found) > 1:
        cell = next(cell for cell in range(81) if found[0][cell] != found[1][cell])
        low, high = sorted(solution[cell] for solution in found)
        reason = f"it has more than one solution: {cell_in_words(cell)} can be {low} or {high}"
        return Check(grid, "multiple", reason)
    rating = rate(grid)
    return Check(grid, "ok", None, found[0], rating, level_of(rating, grid))


def _clash(grid: str) -> str | None:
    for house in (*range(9, 27), *range(9)):
        digits = [grid[cell] for cell in HOUSES[house] if grid[cell] != BLANK]
        for digit in digits:
            if digits.count(digit) > 1:
                return f"{house_name(house)} has more than one {digit}"
    return None
