"""Makes new puzzles: fill a grid at random, empty cells while one solution remains, and grade."""

from random import Random
from typing import NamedTuple

from server.games.sudoku.logic.cover import AFTER_PLACING, EMPTY_GRID, OWN_BITS, candidate
from server.games.sudoku.logic.geometry import BLANK, BOXES, CELLS, HOUSES
from server.games.sudoku.logic.grader import level_of, rate
from server.games.sudoku.logic.solver import completions, solutions
from server.games.sudoku.puzzles.puzzle import Puzzle


class _Recipe(NamedTuple):
    givens: int
    lowest: float
    highest: float


# Each aims inside its level, clear of the borders. Hard stops where hints begin to need
# uniqueness arguments and long chains.
_RECIPES = {
    "very-easy": _Recipe(38, 1.2, 1.2),
    "easy": _Recipe(31, 1.5, 1.5),
    "medium": _Recipe(26, 1.7, 2.5),
    "hard": _Recipe(22, 2.8, 4.4),
}


def generate(level: str, seed: int | str) -> Puzzle:
    """A symmetrical puzzle of this level with one solution. A seed always gives the same one."""
    recipe = _RECIPES[level]
    random = Random(f"{level} {seed}")
    while True:
        givens, solution = ungraded(recipe.givens, random)
        rating = rate(givens, ceiling=recipe.highest)
        if recipe.lowest <= rating <= recipe.highest and level_of(rating, givens) == level:
            return Puzzle(givens, solution, rating, level)


def ungraded(fewest_givens: int, random: Random) -> tuple[str, str]:
    """The givens and the one solution of a puzzle that may be of any level."""
    solution = _full_grid(random)
    return _dig(solution, fewest_givens, random), solution


def _full_grid(random: Random) -> str:
    # The boxes on a diagonal share no house, so they can be filled freely.
    grid = [BLANK] * 81
    for box in BOXES[::4]:
        for cell, digit in zip(HOUSES[box], random.sample("123456789", 9), strict=True):
            grid[cell] = digit
    return next(solutions("".join(grid), random))


def _dig(solution: str, fewest: int, random: Random) -> str:
    """Empty opposite cells in pairs, until `fewest` givens are left or all that are left matter."""
    true = [candidate(cell, int(solution[cell])) for cell in CELLS]
    pairs = [sorted({cell, 80 - cell}) for cell in random.sample(range(41), 41)]
    # untried[n] has pairs n onwards placed, so each trial's state costs one operation.
    untried = [EMPTY_GRID]
    for pair in reversed(pairs):
        untried.insert(0, untried[0] & AFTER_PLACING[true[pair[0]]] & AFTER_PLACING[true[pair[-1]]])
    kept, grid, givens = EMPTY_GRID, list(solution), 81
    for pair, rest in zip(pairs, untried[1:], strict=True):
        if givens <= fewest:
            break
        # A second solution would have to differ in one of the cells just emptied.
        if any(_solvable(kept & rest & ~OWN_BITS[true[cell]]) for cell in pair):
            kept &= AFTER_PLACING[true[pair[0]]] & AFTER_PLACING[true[pair[-1]]]
        else:
            givens -= len(pair)
            for cell in pair:
                grid[cell] = BLANK
    return "".join(grid)


def _solvable(state: int) -> bool:
    return next(completions(state), None) is not None
