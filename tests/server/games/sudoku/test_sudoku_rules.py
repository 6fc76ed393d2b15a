import msgpack
import pytest

from protocol.errors import Refusal
from protocol.sudoku import (
    Abandon,
    AskHint,
    ClearMarks,
    ColourCells,
    Enter,
    FillMarks,
    Mark,
    MarkCells,
    Pause,
    RedoMarks,
    Resume,
    UndoMarks,
)
from server.games.interface import SERVER, AddTime, Forfeit, Outcome, Timeout
from server.games.sudoku.game import GAME
from server.games.sudoku.puzzles.classic import classic_puzzles
from server.games.sudoku.state import HintFound, Terms
from tests.support.sudoku import NEARLY_DONE, SOLUTION, at, right_entries, wrong_entry

RIGHT = [Enter(**entry) for entry in right_entries(NEARLY_DONE)]
WRONG = Enter(**wrong_entry(NEARLY_DONE))


def start(givens=NEARLY_DONE, solution=SOLUTION, level="medium", limit_ms=None):
    return GAME.start(Terms(givens, solution, level, "classic", level, limit_ms)._asdict(), {})


def play(run, *actions, ms=0):
    for action in actions:
        run = GAME.apply(run, 0, action, ms)
        if job := GAME.job(run):
            stored = msgpack.packb(job.function(*job.arguments).model_dump())
            run = GAME.apply(run, SERVER, HintFound.model_validate(msgpack.unpackb(stored)), ms)
    return run


def seen(run, seat=0):
    return GAME.view(run, seat)


def test_a_wrong_digit_costs_five_and_keeps_the_grid_and_marks():
    view = seen(play(start(), Mark(**at(0), digit=7), WRONG))
    assert (view["errors"], view["score"], view["verdict"]) == (1, 95, None)
    assert (view["grid"], view["marks"][0]) == (NEARLY_DONE, "7")


@pytest.mark.parametrize(
    "action", [Enter(**at(2), digit=3), Enter(**at(0), digit=1), Mark(**at(2), digit=1)]
)
def test_only_an_empty_cell_takes_a_digit(action):
    with pytest.raises(Refusal, match="already filled"):
        play(start(), RIGHT[0], action)


@pytest.mark.parametrize(
    ("level", "errors", "score", "verdict", "suggested"),
    [
        ("medium", 0, 100, "excellent", "hard"),
        ("hard", 0, 100, "excellent", "hard"),
        ("medium", 1, 95, "good", "medium"),
        ("medium", 4, 80, "good", "medium"),
        ("medium", 5, 75, "ok", "medium"),
        ("medium", 8, 60, "ok", "medium"),
        ("medium", 9, 55, "easier", "easy"),
        ("very-easy", 12, 40, "easier", "very-easy"),
        ("medium", 13, 35, "video", "very-easy"),
        ("medium", 25, 0, "video", "very-easy"),
    ],
)
def test_the_last_right_digit_brings_the_verdict(level, errors, score, verdict, suggested):
    run = play(start(level=level), *[WRONG] * errors, *RIGHT, ms=9000)
    view = seen(run)
    assert (view["score"], view["verdict"], view["suggested"]) == (score, verdict, suggested)
    assert not GAME.to_act(run)
    [result] = GAME.results(run)
    assert (result.score, result.time_ms, result.board) == (score, 9000, level)


def test_marks_toggle_fill_clear_and_tidy_themselves():
    run = play(start(), *(Mark(**at(1), digit=digit) for digit in (9, 1, 2, 9)))
    run = play(run, Mark(**at(0), digit=5), Mark(**at(80), digit=1), RIGHT[0])
    assert [seen(run)["marks"][cell] for cell in (0, 1, 80)] == ["", "2", "1"]
    assert seen(play(run, ClearMarks(**at(80))))["marks"][80] == ""
    filled = seen(play(run, FillMarks()))
    assert [digits for digits in filled["marks"] if digits] == ["2", "4", SOLUTION[80]]
    assert not filled["assisted"]


def test_several_cells_gain_a_mark_together_and_lose_it_once_all_have_it():
    three = MarkCells(cells=[0, 1, 2, 9], digit=7)
    run = play(start(), Mark(**at(0), digit=7), Mark(**at(0), digit=1), three)
    assert seen(run)["marks"][:10] == ("17", "7", *[""] * 7, "7")
    assert seen(play(run, three))["marks"][:10] == ("1", *[""] * 9)
    assert not any(seen(play(run, MarkCells(cells=[0, 1, 9])))["marks"])


def test_undo_and_redo_cover_marks_and_colours_and_leave_digits_and_errors():
    marked = play(start(), FillMarks(), Mark(**at(1), digit=1))
    run = play(marked, ColourCells(cells=[0, 2], colour=3), WRONG)
    assert seen(run)["colours"].startswith("3030")
    undone = play(run, UndoMarks())
    assert ("colours" in seen(undone), seen(undone)["errors"]) == (False, 1)
    assert seen(play(undone, RedoMarks())) == seen(run)
    assert "can_redo" not in seen(play(undone, Mark(**at(9), digit=8)))

    # The 1 that was entered stays, and no earlier mark that it rules out comes back.
    run = play(marked, ClearMarks(**at(1)), RIGHT[0], UndoMarks())
    assert (seen(run)["grid"][0], seen(run)["marks"][:2]) == ("1", ("", "2"))
    run = play(run, UndoMarks())
    assert (any(seen(run)["marks"]), "can_undo" in seen(run)) == (False, False)
    assert len(play(start(), *[Mark(**at(0), digit=1)] * 150).undo) == 100


def test_a_hint_first_restores_a_true_mark_and_says_when_it_has_no_more():
    true = Mark(**at(9), digit=4)
    run = play(start(), true, true, AskHint())
    assert seen(run)["hint"]["targets"] == [9]
    run = play(run, AskHint(), AskHint())
    assert (seen(run)["marks"][9], "to_enter" in seen(run)["hint"]) == ("4", False)
    assert seen(play(run, AskHint(), AskHint(), AskHint()))["hint"]["to_enter"]


def test_a_pause_hides_the_board_and_is_not_timed():
    paused = play(start(), FillMarks(), AskHint(), Pause(), ms=3000)
    for seat in (0, None):
        view = seen(paused, seat)
        assert view["grid"] == view["givens"] == "." * 81
        assert (any(view["marks"]), view["hint"], view["time_ms"]) == (False, None, 3000)
    with pytest.raises(Refusal, match="paused"):
        play(paused, RIGHT[0])
    run = play(play(play(paused, Resume(), ms=50_000), Pause(), ms=51_000), Resume(), ms=70_000)
    assert seen(play(run, *RIGHT, ms=72_000))["time_ms"] == 6000


def test_a_hinted_run_keeps_its_score_but_is_not_ranked():
    run, steps = start(), []
    for _ in range(4):
        run = play(run, AskHint())
        steps.append(seen(run)["hint"]["step"])
    assert steps == [1, 2, 3, 1]
    assert seen(play(run, RIGHT[0]))["hint"] is None
    [result] = GAME.results(play(run, *RIGHT))
    assert (result.score, result.assisted, result.board) == (100, True, None)


def test_following_hints_solves_a_hard_puzzle():
    puzzle = classic_puzzles()["hard"][0]
    run = start(puzzle.givens, puzzle.solution)
    for _ in range(200):
        run = play(run, AskHint(), AskHint(), AskHint())
        if not run.hint.eliminates:
            [cell] = seen(run)["hint"]["targets"]
            run = play(run, Enter(**at(cell), digit=int(puzzle.solution[cell])))
        if run.ending:
            break
    assert seen(run)["verdict"] == "excellent"
    assert run.ruled_out


def test_an_abandoned_run_is_counted_and_reveals_nothing():
    run = play(start(), Abandon())
    [result] = GAME.results(run)
    assert (result.outcome, result.board) == (Outcome.ABANDONED, None)
    assert (seen(run)["grid"], seen(run)["verdict"]) == (NEARLY_DONE, None)


@pytest.mark.parametrize("action", [AskHint(), Pause()])
def test_a_race_has_no_help(action):
    with pytest.raises(Refusal, match="race"):
        play(start(limit_ms=60_000), action)


def test_a_races_spectator_sees_progress_only():
    view = seen(play(start(limit_ms=60_000), FillMarks(), RIGHT[0]), None)
    assert view["grid"] == view["givens"] == "." * 81
    assert (any(view["marks"]), view["left"]) == (False, 3)


def test_a_race_ends_at_its_deadline():
    run = play(start(limit_ms=60_000), AddTime(seat=0, ms=5000))
    assert GAME.deadline(run) == 65_000
    run = play(run, Timeout(), ms=65_040)
    assert (seen(run)["ending"], seen(run)["time_ms"]) == ("timeout", 65_000)
    assert (GAME.deadline(run), GAME.results(run)) == (None, ())


def test_racers_with_equal_progress_tie_when_time_is_called():
    race = start(limit_ms=60_000)
    early, late = (play(play(race, *RIGHT[:2], ms=ms), Timeout(), ms=ms + 9) for ms in (100, 900))
    assert GAME.progress(early) == GAME.progress(late)


def test_finishers_rank_by_score_and_time_and_the_rest_by_right_digits_less_errors():
    race = start(limit_ms=60_000)
    best_first = [
        play(race, *RIGHT, ms=5000),
        play(race, *RIGHT, ms=6000),
        play(race, *[WRONG] * 9, *RIGHT, ms=1000),
        play(race, *RIGHT[:2], Timeout()),
        play(race, WRONG, WRONG, *RIGHT[:3]),
        race,
        play(race, WRONG),
        play(race, *RIGHT[:3], Forfeit(seat=0, reason="ruling")),
    ]
    orders = [GAME.progress(run).order for run in best_first]
    assert orders == sorted(set(orders))
