"""What the board shows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from client.games.sudoku.controls import Controls
from client.games.sudoku.mistakes import Mistakes
from protocol.sudoku import EMPTY, NO_COLOURS, SudokuView


@dataclass(frozen=True)
class Picture:
    """`area` to `removed` are a hint's. `wrong` digits are drawn on a tile when `lit`."""

    givens: str = EMPTY * 81
    grid: str = EMPTY * 81
    marks: Sequence[str] = ("",) * 81
    cursor: int | None = None
    area: Collection[int] = ()
    cells: Collection[int] = ()
    targets: Collection[int] = ()
    removed: Sequence[Sequence[int]] = ()
    wrong: Mapping[int, str] = field(default_factory=dict)
    lit: bool = True
    notice: str = ""
    selected: Collection[int] = ()
    colours: str = NO_COLOURS
    lit_digit: str | None = None


def picture_of(
    view: SudokuView, controls: Controls | None, mistakes: Mistakes, now: float
) -> Picture:
    """Only whoever is solving it has `controls`."""
    if view["hidden"]:
        return Picture(notice="Paused" if view["paused"] else "The digits are hidden")
    grid, hint = view["grid"], view["hint"]
    picture = Picture(
        view["givens"],
        grid,
        view["marks"],
        area=hint["area"] if hint else (),
        cells=hint["cells"] if hint else (),
        targets=hint["targets"] if hint else (),
        removed=hint["removed"] if hint else (),
        colours=view.get("colours", NO_COLOURS),
    )
    if controls is None:
        return picture
    return replace(
        picture,
        cursor=controls.cursor,
        selected=frozenset(controls.selected),
        lit_digit=controls.lit_digit,
        wrong={c: digit for c, digit in mistakes.flashing(now).items() if grid[c] == EMPTY},
        lit=mistakes.lit(now),
    )
