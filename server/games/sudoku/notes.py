"""A player's pencil marks and colours, with undo and redo. None of it looks at the solution."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from protocol.sudoku import EMPTY, NO_COLOURS
from server.games.sudoku.logic.geometry import CELLS, DIGITS, HOUSES_OF, PEERS

NO_MARKS = ("",) * 81
MOST_UNDONE = 100

_BIT = {EMPTY: 0} | {str(digit): 1 << digit - 1 for digit in DIGITS}
_DIGITS_NOT_IN = tuple(
    "".join(str(digit) for digit in DIGITS if not mask & _BIT[str(digit)]) for mask in range(512)
)


class Notes(NamedTuple):
    marks: tuple[str, ...] = NO_MARKS  # Each cell's digits, in order.
    # Each cell's digits that were marked and then taken out, as opposed to never marked.
    struck: tuple[str, ...] = NO_MARKS
    colours: str = NO_COLOURS

    def with_marks(self, changes: Mapping[int, str]) -> "Notes":
        """Those cells begin afresh, with nothing struck out."""
        return self._replace(
            marks=_changed(self.marks, changes),
            struck=_changed(self.struck, dict.fromkeys(changes, "")),
        )

    def toggled(self, cells: Sequence[int], digit: str) -> "Notes":
        """The digit leaves the cells if all have it, and otherwise joins those that lack it."""
        marks, struck = self.marks, self.struck
        if lacking := [cell for cell in cells if digit not in marks[cell]]:
            added = {cell: "".join(sorted(marks[cell] + digit)) for cell in lacking}
            return self._replace(marks=_changed(marks, added))
        return self._replace(
            marks=_changed(marks, {cell: marks[cell].replace(digit, "") for cell in cells}),
            struck=_changed(struck, {c: struck[c].replace(digit, "") + digit for c in cells}),
        )

    def coloured(self, cells: Iterable[int], colour: int) -> "Notes":
        colours = _changed(self.colours, dict.fromkeys(cells, str(colour)))
        return self._replace(colours="".join(colours))

    def tidied(self, grid: str, filled: Iterable[int]) -> "Notes":
        """Without the marks that the digits in the `filled` cells rule out."""
        if self.marks is NO_MARKS:
            return self
        marks = list(self.marks)
        for cell in filled:
            marks[cell] = ""
            for peer in PEERS[cell]:
                marks[peer] = marks[peer].replace(grid[cell], "")
        return self._replace(marks=tuple(marks))

    def looks_like(self, other: "Notes") -> bool:
        return self.marks == other.marks and self.colours == other.colours


History = tuple[tuple[Notes, str], ...]
"""Notes to go back or forward to, nearest last, each with the grid that it was made on."""


def remembered(history: History, notes: Notes, grid: str) -> History:
    return (*history[1 - MOST_UNDONE :], (notes, grid))


def recalled(history: History, now: Notes, grid: str) -> tuple[Notes | None, History]:
    """The nearest notes that still differ, and the rest. Digits entered since then stay."""
    for place in reversed(range(len(history))):
        notes, then = history[place]
        if then != grid:
            notes = notes.tidied(grid, (cell for cell in CELLS if then[cell] != grid[cell]))
        if not notes.looks_like(now):
            return notes, history[:place]
    return None, ()


def all_candidates(grid: str, ruled_out: Iterable[Sequence[int]]) -> tuple[str, ...]:
    """For each cell, the digits that neither its houses nor the `[cell, digit]` pairs rule out."""
    seen = [0] * 27
    for mark, (box, row, column) in zip(grid, HOUSES_OF, strict=True):
        if bit := _BIT[mark]:
            seen[box] |= bit
            seen[row] |= bit
            seen[column] |= bit
    marks = [
        _DIGITS_NOT_IN[seen[box] | seen[row] | seen[column]] if mark == EMPTY else ""
        for mark, (box, row, column) in zip(grid, HOUSES_OF, strict=True)
    ]
    for cell, digit in ruled_out:
        marks[cell] = marks[cell].replace(str(digit), "")
    return tuple(marks)


def _changed(cells: Sequence[str], changes: Mapping[int, str]) -> tuple[str, ...]:
    changed = list(cells)
    for cell, value in changes.items():
        changed[cell] = value
    return tuple(changed)
