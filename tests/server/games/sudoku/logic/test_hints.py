import pickle
import re
from random import Random

import pytest

from server.games.sudoku.logic.geometry import PEERS, cell_name
from server.games.sudoku.logic.hints import LOST_MARK, NO_TECHNIQUE, candidates, next_hint
from server.games.sudoku.logic.solver import solve
from tests.support.sudoku_puzzles import EASY, HARD, RATED, with_digit

POINTING = RATED["pointing", 2.6]


def follow(grid, marks=None):
    """Take every hint as a game does. Yields each with the board that it was given for."""
    solution, ruled_out = solve(grid), frozenset()
    marks = [set(digits) for digits in marks or [()] * 81]
    while "." in grid:
        hint = next_hint(grid, solution, marks, ruled_out)
        yield hint, grid, ruled_out
        if hint.places:
            cell, digit = hint.places
            assert (grid[cell], solution[cell]) == (".", str(digit))
            grid = with_digit(grid, cell, digit)
            for peer in PEERS[cell]:
                marks[peer].discard(digit)
        elif hint.technique != LOST_MARK:
            assert hint.eliminates
            assert ruled_out.isdisjoint(hint.eliminates)
            assert all(solution[cell] != str(digit) for cell, digit in hint.eliminates)
            ruled_out |= set(hint.eliminates)
        for cell, digits in hint.pencil:
            assert int(solution[cell]) in digits
            marks[cell] = set(digits)


def first_removal(grid):
    return next((hint, board) for hint, board, _ in follow(grid) if hint.eliminates)


def singles(marks):
    """Every naked and hidden single, found without the product's techniques."""
    found = {(cell, digits[0]) for cell, digits in enumerate(marks) if len(digits) == 1}
    for house_of in (lambda c: c // 9, lambda c: c % 9, lambda c: (c // 27, c % 9 // 3)):
        places = {}
        for cell, digits in enumerate(marks):
            for digit in digits:
                places.setdefault((house_of(cell), digit), []).append(cell)
        found |= {(cells[0], digit) for (_, digit), cells in places.items() if len(cells) == 1}
    return found


@pytest.mark.parametrize(("name", "rating"), [key for key in RATED if key[1] < 8])
def test_hints_alone_solve_a_puzzle_and_prefer_singles(name, rating):
    techniques = set()
    for hint, grid, ruled_out in follow(RATED[name, rating]):
        techniques.add(hint.technique)
        available = singles(candidates(grid, ruled_out))
        assert hint.places in available if available else hint.eliminates
        where, technique, deduction = hint.steps
        assert where.area and not where.cells and not where.targets
        assert technique.text.lower().startswith(hint.technique.lower())
        assert deduction.targets and not technique.targets
        assert all(cell_name(cell) in deduction.text for cell, _ in hint.eliminates)
        if hint.eliminates:
            lit = {cell_name(cell) for cell in deduction.cells + deduction.targets}
            assert set(re.findall(r"r\dc\d", deduction.text)) <= lit
    if rating < 5 and not name.startswith("direct"):
        assert name in techniques


def test_a_hidden_single_is_told_with_the_digits_that_force_it():
    grid = "." * 81
    for cell in 12, 24, 28, 56:
        grid = with_digit(grid, cell, 8)
    hint = next_hint(grid, solve(grid))
    assert [step.text for step in hint.steps] == [
        "Look at the top left box.",
        "Hidden single: a digit has only one place left in this box. Try 8.",
        "There must be an 8 in the top left box. Every other empty cell there shares a row, "
        "column or box with an 8, so row 1, column 1 is 8.",
    ]
    assert (hint.steps[2].cells, hint.steps[2].targets) == ((12, 24, 28, 56), (0,))


def test_past_the_techniques_a_hint_says_so_and_offers_a_cell():
    hint = next(hint for hint, _, _ in follow(HARD) if hint.technique == NO_TECHNIQUE)
    assert "gives a cell away" in hint.steps[0].text
    assert hint.steps[2].targets == (hint.places[0],)


def test_a_removal_is_offered_until_it_has_been_shown():
    hint, grid = first_removal(POINTING)
    assert next_hint(grid, solve(grid)) == hint
    assert next_hint(grid, solve(grid), ruled_out=hint.eliminates) != hint


def test_a_removal_is_written_into_the_marks():
    hint, grid = first_removal(POINTING)
    after = candidates(grid, hint.eliminates)
    lit = {*hint.steps[2].cells, *hint.steps[2].targets}
    assert dict(hint.pencil) == {cell: after[cell] for cell in lit}


@pytest.mark.parametrize("everywhere", [True, False])
def test_a_removal_the_player_has_made_is_not_taught(everywhere):
    hint, grid = first_removal(POINTING)
    marks = [
        digits if everywhere or cell in hint.steps[2].targets else ()
        for cell, digits in enumerate(candidates(grid, hint.eliminates))
    ]
    expected = next_hint(grid, solve(grid), ruled_out=hint.eliminates)
    assert next_hint(grid, solve(grid), marks) == expected


def test_full_marks_are_the_board_as_shown():
    _, grid = first_removal(POINTING)
    solution, cell, marks = solve(grid), grid.index("."), list(candidates(grid))
    marks[cell] = (int(solution[cell]),)
    assert next_hint(grid, solution, marks).places in singles(marks)


def test_a_lone_note_is_not_mistaken_for_a_single():
    hint, grid = first_removal(POINTING)
    solution, marks = solve(grid), [()] * 81
    cell = next(c for c in range(81) if grid[c] == "." and c not in hint.steps[2].targets)
    marks[cell] = (int(solution[cell]),)
    assert next_hint(grid, solution, marks) == hint


def test_a_true_digit_that_was_struck_out_comes_first():
    hint, grid = first_removal(POINTING)
    solution, cell, marks = solve(grid), grid.rindex("."), list(candidates(grid))
    true = int(solution[cell])
    marks[cell] = [digit for digit in marks[cell] if digit != true]
    lost = next_hint(grid, solution, marks)
    assert (lost.technique, lost.steps[0].targets) == (LOST_MARK, (cell,))
    assert lost.pencil == ((cell, (*marks[cell], true)),)

    # A few marks may be all that was meant, unless the true one was there and taken out.
    few, struck = [()] * 81, [()] * 81
    few[cell], struck[cell] = marks[cell], [true]
    assert next_hint(grid, solution, few) == hint
    assert next_hint(grid, solution, few, struck=struck) == lost


@pytest.mark.parametrize("seed", range(6))
def test_random_marks_never_mislead(seed):
    random = Random(seed)
    marks = [random.sample(range(1, 10), random.randint(seed % 2, 8)) for _ in range(81)]
    grid = RATED["alternating chain", 7.1]
    assert sum(bool(hint.places) for hint, _, _ in follow(grid, marks)) == grid.count(".")


def test_a_hint_survives_the_trip_from_a_worker():
    hint, _ = first_removal(POINTING)
    assert pickle.loads(pickle.dumps(hint)) == hint


def test_a_finished_grid_has_no_hint():
    with pytest.raises(ValueError, match="complete"):
        next_hint(solve(EASY), solve(EASY))
