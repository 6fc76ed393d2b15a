"""Positions in which a chosen technique is the next step.

Some arise once in hundreds of puzzles, so they are found beforehand, by `practice_search`, and
each deal is a new form of one of them.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from server.games.sudoku.likeness import shuffled
from server.games.sudoku.logic.board import Candidate, Step
from server.games.sudoku.logic.grader import level_of
from server.games.sudoku.logic.hints import board_of, simplest_steps
from server.games.sudoku.logic.solver import solutions
from server.games.sudoku.puzzles.puzzle import Puzzle

# Easiest first, by the names that hints use.
TECHNIQUES = {
    "hidden single": "A digit with one place left",
    "naked single": "A cell with one digit left",
    "pointing": "A box's digit is on one line",
    "claiming": "A line's digit is in one box",
    "naked pair": "Two cells, two digits",
    "X-wing": "One digit in two lines",
    "hidden pair": "Two digits, two cells",
    "naked triple": "Three cells, three digits",
    "swordfish": "One digit in three lines",
    "hidden triple": "Three digits, three cells",
    "skyscraper": "Two parallel strong links",
    "two-string kite": "Two links that meet in a box",
    "turbot fish": "Two links, one in a box",
    "XY-wing": "A pivot and two pincers",
    "XYZ-wing": "A pivot of three digits",
    "unique rectangle": "There is only one solution",
    "X-chain": "A chain on one digit",
    "XY-chain": "A chain of two-digit cells",
    "alternating chain": "A chain of any links",
}


class Position(NamedTuple):
    """A grid, and the candidates that earlier steps have ruled out."""

    grid: str
    ruled_out: tuple[Candidate, ...]


class Exercise(NamedTuple):
    """Each of `steps` is a use of the technique."""

    puzzle: Puzzle
    ruled_out: tuple[Candidate, ...]
    steps: list[Step]


@cache
def positions() -> Mapping[str, list[Position]]:
    text = files("server.games.sudoku.puzzles").joinpath("practice.txt").read_text("utf-8")
    found = defaultdict(list)
    for line in text.splitlines():
        if not line.startswith("#"):
            technique, grid, pairs = line.split(",")
            ruled_out = tuple(divmod(int(pair), 10) for pair in pairs.split())
            found[technique].append(Position(grid, ruled_out))
    return dict(found)


def exercise(technique: str, seed: int) -> Exercise:
    random = Random(seed)
    while True:
        grid, ruled_out = _another_form(random.choice(positions()[technique]), random)
        steps = simplest_steps(board_of(grid, ruled_out))
        # The search for chains may find another one first in this form.
        if {step.name for step in steps} == {technique}:
            rating = steps[0].rating
            puzzle = Puzzle(grid, next(solutions(grid)), rating, level_of(rating, grid))
            return Exercise(puzzle, ruled_out, steps)


def _another_form(position: Position, random: Random) -> Position:
    cells, digits = shuffled(random)
    grid = "".join(position.grid[cell] for cell in cells).translate(str.maketrans(digits))
    pairs = ((cells.index(cell), int(digits[str(digit)])) for cell, digit in position.ruled_out)
    return Position(grid, tuple(pairs))
