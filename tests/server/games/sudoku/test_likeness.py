from random import Random

import pytest

from server.games.sudoku.likeness import made_from, shuffled
from server.games.sudoku.puzzles.classic import classic_puzzles
from tests.support.sudoku import NEARLY_DONE, SOLUTION

PUZZLES = [puzzles[0] for puzzles in classic_puzzles().values()]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.level)
def test_a_puzzle_is_known_in_any_form_with_givens_added_and_lost(puzzle):
    random = Random(puzzle.givens)
    given = [cell for cell in range(81) if puzzle.givens[cell] != "."]
    kept = random.sample(given, 21 if len(given) < 30 else 24)
    grid = [mark if cell in kept else "." for cell, mark in enumerate(puzzle.givens)]
    for cell in random.sample(sorted(set(range(81)) - set(given)), 6):
        grid[cell] = random.choice("123456789")
    cells, digits = shuffled(random)
    assert made_from("".join(digits.get(grid[cell], ".") for cell in cells), puzzle.givens)


def test_unrelated_puzzles_are_not_taken_for_each_other():
    others = [NEARLY_DONE, *(puzzle.givens for puzzle in PUZZLES[:3])]
    assert not any(made_from(grid, PUZZLES[3].givens) for grid in others)


def test_a_full_grid_must_share_more_since_it_shares_seventeen_by_chance():
    grid = "".join("." if cell * 7 % 10 < 4 else SOLUTION[cell] for cell in range(81))
    unrelated = ".873.....643..7..29...46......2...1.8.......3.9...4......48...74..5..291.....146."
    assert not made_from(grid, unrelated)


def test_published_puzzles_cut_from_one_solution_are_told_apart():
    levels = classic_puzzles()
    assert not made_from(levels["very-easy"][1].givens, PUZZLES[0].givens, published=True)
    assert not any(made_from(PUZZLES[1].givens, p.givens, published=True) for p in levels["hard"])
