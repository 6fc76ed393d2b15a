from itertools import count

import pytest

from protocol.cells import CELL_INDEX, CELL_NAMES
from protocol.errors import Refusal
from server.games.cube import jobs
from server.games.cube.engine.board import parse
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.defence import safe_moves
from server.games.cube.engine.levels import LEVELS, choose_move
from server.games.cube.engine.lookahead import best_move
from server.games.cube.engine.symmetry import SYMMETRIES
from tests.support.cube_games import START, computer, play_game, position_with

FORK = position_with("Aa1 Ab1 Ad2 Ad3", "Bb1 Cc4 Db3 Ba3")
DRAWN = "OXXXOXOOXOOOOOOXOOOXXOOOOXXXXXXOXOXOXXXOXOOOOOXXOXXXOOXXXXOOOXXX"


def share(position, level, name):
    return sum(choose_move(position, level, seed) == CELL_INDEX[name] for seed in range(100)) / 100


@pytest.mark.parametrize("level", LEVELS[1:])
def test_wins_come_before_blocks_and_blocks_before_the_rest(level):
    assert share(position_with("Aa1 Bb2 Cc3", "Ab1 Bb1 Cb1"), level, "Dd4") == 1
    assert share(position_with("Aa1 Bb2 Cc3", "Ab1 Bb1"), level, "Dd4") == 1


def test_a_novice_sees_flat_lines_and_often_misses_slanting_ones():
    assert share(position_with("Aa1 Ab1 Ac1", "Bb3 Dc2"), "novice", "Ad1") == 1
    assert 0.15 < share(position_with("Aa1 Bb2 Cc3", "Ab1 Dc2"), "novice", "Dd4") < 0.5


def test_casual_sometimes_finds_a_fork_and_strong_always_does():
    assert 0.3 < share(FORK, "casual", "Ad1") < 0.8
    assert share(FORK, "strong", "Ad1") == 1


@pytest.mark.parametrize(("better", "worse"), [("casual", "novice"), ("strong", "casual")])
def test_a_level_beats_the_one_below_even_as_x(better, worse):
    winners = [play_game(computer(worse), computer(better), seed)[0] for seed in range(40)]
    assert winners.count("X") >= 26


@pytest.mark.parametrize("level", LEVELS[:3])
def test_games_vary(level):
    games = {tuple(play_game(computer(level), computer(level), seed)[1]) for seed in range(10)}
    assert len(games) == 10


@pytest.mark.parametrize("level", LEVELS[:4])
def test_a_seed_repeats_its_move(level, monkeypatch):
    monkeypatch.setattr("time.process_time", lambda: 0)
    position = position_with("Aa1 Bc2", "Cb2")
    assert choose_move(position, level, 7) == choose_move(position, level, 7)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("left", [1, 2, 5, 8])
def test_a_nearly_full_cube_is_played_out(level, left):
    position = DRAWN.replace("X", ".", (left + 1) // 2).replace("O", ".", left // 2)
    winner, moves = play_game(computer(level), computer(level), 0, position)
    assert winner or len(moves) == left


def test_looking_ahead_stops_once_the_choice_is_settled(monkeypatch):
    board = parse(position_with("Aa1 Bc2", "Cb2"))
    moves = list(safe_moves(board, Budget(10**6)))
    early, whole = Budget(40_000), Budget(40_000)
    cell = best_move(board, moves, early)
    monkeypatch.setattr("server.games.cube.engine.lookahead._lead", lambda root: 0)
    assert best_move(board, moves, whole) == cell
    assert whole.nodes <= 0 < early.nodes


def test_the_clock_ends_a_search_on_a_slow_machine(monkeypatch):
    seconds = count()
    monkeypatch.setattr("time.process_time", lambda: next(seconds))
    assert Budget(10**9, seconds=0.5).spent()
    position = position_with("Aa1 Bc2", "Cb2")
    assert position[choose_move(position, "expert", 0)] == "."


@pytest.mark.parametrize(
    ("position", "level", "cause"),
    [
        (START, "master", "no level 'master'"),
        (START[1:], "novice", "not 63"),
        ("0" + START[1:], "novice", "not '0'"),
        ("X" + START[1:], "novice", "0 O and 1 X"),
        (position_with("Aa1 Ab1 Ac1 Ad1", "Ba1 Bb1 Bc1"), "expert", "O has four"),
        (DRAWN, "expert", "full"),
    ],
)
def test_bad_input_names_its_cause(position, level, cause):
    with pytest.raises(Refusal, match=cause):
        choose_move(position, level, 0)


def test_an_opening_is_worked_out_once_for_all_its_mirror_images(monkeypatch):
    searched = []

    def search(position, level, seed):
        searched.append(position)
        return choose_move(position, "casual", seed)

    monkeypatch.setattr(jobs, "choose_move", search)
    jobs.opening_move.cache_clear()
    for seed, turn in enumerate(SYMMETRIES):
        noughts, crosses = ([CELL_NAMES[turn[c]] for c in side] for side in ((0, 21, 42), (1, 7)))
        position = position_with(" ".join(noughts), " ".join(crosses))
        assert jobs.computer_move(position, "expert", seed).cell == CELL_NAMES[turn[63]]
    jobs.opening_move.cache_clear()
    assert len(searched) == 1
