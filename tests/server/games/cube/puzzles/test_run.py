import msgpack
import pytest

from protocol.cells import CELL_NAMES
from protocol.cube import AskHint, Place, Resign
from protocol.cube_puzzles import NextPuzzle
from protocol.errors import Refusal
from server.games.cube.game import GAME
from server.games.cube.position import board_after
from server.games.cube.puzzles.jobs import fresh_puzzle
from server.games.cube.puzzles.run import Terms
from server.games.interface import SERVER, AddTime, Forfeit, Timeout
from tests.support.cube_games import puzzle_at


def started(source, *puzzles, limit_ms=None):
    setup = Terms(source, puzzles, limit_ms=limit_ms)._asdict()
    return GAME.start(msgpack.unpackb(msgpack.packb(setup)), {})


def place(run, cell, at=0):
    run = GAME.apply(run, 0, Place(cell=cell), at)
    if job := GAME.job(run):
        run = GAME.apply(run, SERVER, job.function(*job.arguments), at + 500)
    return run


def solve(run, at=0):
    while run.verdict is None:
        run = place(run, run.solution[0], at)
    return run


def test_every_winning_first_move_is_accepted_and_any_other_is_explained():
    dealt = (fresh_puzzle(3, seed) for seed in range(50))
    puzzle = next(p for p in dealt if len(puzzle_at(board_after(p.moves)).first_moves) > 1)
    winning = {CELL_NAMES[cell] for cell in puzzle_at(board_after(puzzle.moves)).first_moves}
    others = [cell for cell in CELL_NAMES if cell not in (*puzzle.moves, *winning)]
    for cell in winning:
        assert solve(place(started("rated", puzzle), cell)).verdict == "solved"
    view = GAME.view(place(started("rated", puzzle), others[0]), 0)
    assert (view["verdict"], view["tried"], view["moves"]) == ("missed", others[0], puzzle.moves)
    assert view["failure"] and view["replies"] and view["solution"] == puzzle.solution


def test_a_race_ranks_by_solved_then_by_time_only_if_all_were_played():
    race = started("race", fresh_puzzle(2, 1), fresh_puzzle(2, 2), limit_ms=60_000)
    second = GAME.apply(solve(race, 1000), 0, NextPuzzle(), 1000)
    both = solve(second, 50_000)
    early, late = (GAME.apply(second, 0, Resign(), at) for at in (2000, 9000))
    left = GAME.apply(second, SERVER, Forfeit(seat=0, reason="ruling"), 1500)
    timed_out = GAME.apply(second, SERVER, Timeout(), 60_000)
    orders = [GAME.progress(run).order for run in (both, early, late, left, timed_out)]
    assert orders[0] < orders[1] < orders[2] < orders[3] == orders[4]
    assert [item.right for item in GAME.items(left)] == [True, None]
    assert [result.time_ms for result in GAME.results(late)] == [1000, 8000]
    assert GAME.view(early, 0)["solution"] == ()
    assert GAME.deadline(GAME.apply(race, SERVER, AddTime(seat=0, ms=5), 0)) == 60_005


@pytest.mark.parametrize("action", [Resign(), NextPuzzle(), AskHint(), Place(cell="Zz9")])
def test_set_work_must_be_played(action):
    with pytest.raises(Refusal):
        GAME.apply(started("work", fresh_puzzle(2, 1), fresh_puzzle(2, 2)), 0, action, 0)
