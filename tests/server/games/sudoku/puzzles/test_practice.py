import pytest

from server.games.sudoku.logic.hints import candidates, next_hint
from server.games.sudoku.logic.solver import count_solutions
from server.games.sudoku.puzzles.practice import TECHNIQUES, exercise, positions
from server.games.sudoku.puzzles.practice_search import positions_in
from tests.support.sudoku_puzzles import RATED


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_the_technique_is_the_next_hint(technique):
    one, other = (exercise(technique, seed) for seed in range(2))
    assert one.puzzle != other.puzzle
    for puzzle, ruled_out, _ in (one, other):
        marks = candidates(puzzle.givens, ruled_out)
        assert count_solutions(puzzle.givens) == 1
        assert next_hint(puzzle.givens, puzzle.solution, marks).technique == technique


def test_the_file_has_every_technique_and_the_search_finds_more():
    assert list(positions()) == list(TECHNIQUES)
    assert "X-wing" in dict(positions_in(RATED["X-wing", 3.2]))
