from random import Random

import pytest

from protocol.cells import CELL_INDEX, CELL_NAMES
from protocol.errors import Refusal
from server.games.cube.puzzles.generator import generate
from server.games.cube.puzzles.solving import Failure, best_defence, explain_miss, keeps_win
from tests.support.cube_games import after, is_won_at, position_with, puzzle_at

FORK = position_with("Aa1 Ab1 Ad2 Ad3", "Bb1 Cc4 Db3 Ba3")
DRAWN = "OXXXOXOOXOOOOOOXOOOXXOOOOXXXXXXOXOXOXXXOXOOOOOXXOXXXOOXXXXOOOXXX"


def winning_moves(position):
    return [cell for cell in range(64) if position[cell] == "." and keeps_win(position, cell)]


@pytest.mark.parametrize("length", [2, 4, 6])
def test_the_first_moves_are_those_accepted(length):
    puzzle = generate(0, length)
    assert tuple(winning_moves(puzzle.position)) == puzzle.first_moves
    assert all(explain_miss(puzzle.position, cell) is None for cell in puzzle.first_moves)


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_accepted_moves_beats_the_best_defence(seed):
    random = Random(seed)
    position = generate(seed, 5).position
    while True:
        cell = random.choice(winning_moves(position))
        position = after(position, cell)
        if is_won_at(position, cell):
            break
        reply = best_defence(position)
        position = after(position, reply)
        assert not is_won_at(position, reply)


@pytest.mark.parametrize(
    ("noughts", "crosses", "move", "failure", "replies"),
    [
        ("Aa1 Ab1 Dd2", "Ba1 Bb1 Bc1", "Ac1", Failure.IGNORES_THREAT, "Bd1"),
        ("Aa1 Ab1", "Bb3 Dc2", "Ac1", Failure.DEAD_END, "Ad1"),
        ("Aa1 Ab1", "Ad2 Ad3", "Ac1", Failure.COUNTER_THREAT, "Ad1 Ad4"),
        ("Aa1 Ab1 Bb3 Dc2", "Ad2 Ad3 Bd1 Cd1", "Ac1", Failure.COUNTER_THREAT, "Ad1 Ad4 Dd1"),
    ],
)
def test_a_miss_shows_why_it_fails(noughts, crosses, move, failure, replies):
    position = position_with(noughts, crosses)
    miss = explain_miss(position, CELL_INDEX[move])
    assert not keeps_win(position, CELL_INDEX[move])
    assert (miss.failure, [CELL_NAMES[cell] for cell in miss.replies]) == (failure, replies.split())


def test_a_quiet_move_lets_the_defender_stop_the_win():
    cell = CELL_INDEX["Cb1"]
    miss = explain_miss(FORK, cell)
    assert miss.failure == Failure.NO_THREAT
    assert miss.replies == (best_defence(after(FORK, cell)),)


def test_the_defence_stops_a_win_when_it_can():
    position = position_with("Aa1 Ab1 Ad2 Ad3", "Aa2 Ab2 Ac3")
    assert puzzle_at(after(position, best_defence(position))) is None


def test_the_defender_makes_four_rather_than_block():
    assert CELL_NAMES[best_defence(position_with("Aa1 Bb2 Cc3 Dd1", "Ab1 Bb1 Cb1"))] == "Db1"


def test_a_move_that_fills_the_cube_has_no_reply():
    assert explain_miss(DRAWN[:63] + ".", 63).replies == ()


@pytest.mark.parametrize("judge", [keeps_win, explain_miss])
@pytest.mark.parametrize("cell", [-1, 0, 64])
def test_a_cell_that_is_not_empty_is_refused(judge, cell):
    with pytest.raises(Refusal, match="not an empty cell"):
        judge(FORK, cell)
