"""What the player has chosen on the screen: cells, what a digit does, and the digit that is lit."""

from dataclasses import dataclass, field
from typing import Literal

from protocol.base import Action
from protocol.sudoku import EMPTY, ClearMarks, Mark, MarkCells

Mode = Literal["digits", "pencil", "light", "colour"]


@dataclass
class Controls:
    """While `selecting`, each move or tap adds to `selected`."""

    cursor: int
    pencil: bool = False
    tool: Literal["light", "colour"] | None = None
    lit_digit: str | None = None
    selecting: bool = False
    selected: set[int] = field(default_factory=set)

    @property
    def mode(self) -> Mode:
        """Several cells only ever take marks, so that no slip costs more than one error."""
        return self.tool or ("pencil" if self.pencil or self.several else "digits")

    @property
    def several(self) -> bool:
        return self.selecting or bool(self.selected)

    @property
    def tools_in_use(self) -> list[str]:
        in_use = {
            "light": self.tool == "light" or self.lit_digit is not None,
            "colour": self.tool == "colour",
            "select": self.several,
        }
        return [tool for tool, used in in_use.items() if used]

    @property
    def cells(self) -> list[int]:
        return sorted(self.selected) or [self.cursor]

    def marking(self, grid: str, digit: int | None) -> Action | None:
        """What marks the chosen cells, or with no digit erases them. None if all are filled."""
        cells = [cell for cell in self.cells if grid[cell] == EMPTY]
        if len(cells) != 1:
            return MarkCells(cells=cells, digit=digit) if cells else None
        row, column = cells[0] // 9 + 1, cells[0] % 9 + 1
        if digit is None:
            return ClearMarks(row=row, column=column)
        return Mark(row=row, column=column, digit=digit)

    def move(self, cell: int, *, extend: bool = False) -> None:
        if extend or self.selecting:
            self.selected |= {*self.cells, cell}
        else:
            self.selected = set()
        self.cursor = cell

    def click(self, cell: int, *, extend: bool = False) -> None:
        if (extend or self.selecting) and cell in self.selected:
            self.selected.remove(cell)
        elif self.selecting:
            self.selected.add(cell)
            self.cursor = cell
        else:
            self.move(cell, extend=extend)

    def jump(self, cell: int) -> None:
        """To that cell alone."""
        self.selecting = False
        self.move(cell)

    def switch_selecting(self) -> None:
        self.selecting, self.selected = not self.several, set()

    def switch_pencil(self) -> None:
        self.pencil, self.tool = self.mode != "pencil", None
        if not self.pencil:
            self.jump(self.cursor)

    def switch_tool(self, tool: Literal["light", "colour"]) -> None:
        self.tool = None if self.tool == tool else tool

    def light(self, digit: str | None) -> None:
        self.lit_digit, self.tool = None if digit == self.lit_digit else digit, None
