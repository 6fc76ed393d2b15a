"""Prints `practice.txt`, from the steps that hints take through generated puzzles.

python -m server.games.sudoku.puzzles.practice_search
"""

from collections.abc import Iterator
from random import Random

from server.games.sudoku.logic.board import Board
from server.games.sudoku.logic.geometry import CELLS, bits
from server.games.sudoku.logic.hints import simplest_steps
from server.games.sudoku.puzzles.generator import ungraded
from server.games.sudoku.puzzles.practice import TECHNIQUES, Position

PUZZLES = 3000
POSITIONS_EACH = 12
HEADING = """\
# Made by practice_search.py. Each line: a technique, a grid in which it is the next step, and the
# candidates already ruled out, each as ten times its cell plus its digit."""


def positions_in(givens: str) -> Iterator[tuple[str, Position]]:
    """The first position for each technique that is the only simplest one."""
    board, seen = Board(givens), set()
    while board.empty and (steps := simplest_steps(board)):
        name = steps[0].name
        if name not in seen and all(step.name == name for step in steps):
            seen.add(name)
            allowed = Board(board.grid).options
            gone = [(c, digit) for c in CELLS for digit in bits(allowed[c] & ~board.options[c])]
            yield name, Position(board.grid, tuple(gone))
        for step in steps if steps[0].places else steps[:1]:
            board.apply(step)


def main() -> None:
    found: dict[str, list[Position]] = {technique: [] for technique in TECHNIQUES}
    random = Random(0)
    for _ in range(PUZZLES):
        for name, position in positions_in(ungraded(0, random)[0]):
            found.get(name, []).append(position)
    print(HEADING)
    for name, positions in found.items():
        # Those that rest least on earlier steps are the easiest to take in.
        for grid, gone in sorted(positions, key=lambda each: len(each.ruled_out))[:POSITIONS_EACH]:
            print(name, grid, " ".join(str(10 * cell + digit) for cell, digit in gone), sep=",")


if __name__ == "__main__":
    main()
