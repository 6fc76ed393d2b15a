import msgpack
import pytest

from protocol.cells import CELL_NAMES, LINES
from protocol.cube import (
    Accept,
    AskHint,
    CreateCube,
    Decline,
    Offer,
    Place,
    Resign,
    ShowThreats,
    Undo,
)
from protocol.errors import Refusal
from server.games.cube import dealer
from server.games.cube.game import GAME
from server.games.dealing import Computer, MatchTerms, Occupant
from server.games.interface import SERVER, AddTime, Forfeit, Timeout
from tests.support.cube import DIAGONAL, DRAWN_BOARD, O_WINS


def started(deal):
    return GAME.start(msgpack.unpackb(msgpack.packb(deal.setup)), {})


def new(**options):
    return started(dealer.deal(CreateCube(**options), seed=1))


def match(base_ms=(60_000, 60_000), computers=(None, None)):
    return started(dealer.deal_match(MatchTerms(base_ms, 2000, computers), seed=1))


def play(state, moves, at=0):
    for cell in moves:
        state = GAME.apply(state, state.mover, Place(cell=cell), at)
    return state


def agree(state, asker, what, at=0):
    state = GAME.apply(state, asker, Offer(what=what), at)
    return GAME.apply(state, 1 - asker, Accept(what=what), at)


def refusal(state, actor, action):
    with pytest.raises(Refusal) as caught:
        GAME.apply(state, actor, action, 0)
    return caught.value.code


def seen(state, *fields, seat=0):
    view = msgpack.unpackb(msgpack.packb(GAME.view(state, seat)))
    return tuple(view[field] for field in fields)


def test_each_of_the_76_lines_wins():
    assert len(LINES) == 76
    for line in LINES:
        names = [CELL_NAMES[cell] for cell in line]
        idle = [name for name in CELL_NAMES if name not in names]
        moves = [names[1], idle[0], names[3], idle[1], names[0], idle[2], names[2]]
        assert seen(play(new(), moves), "winner", "line", "to_move") == ("O", names, None)


def test_a_full_cube_is_a_draw():
    cells = {
        side: [n for n, mark in zip(CELL_NAMES, DRAWN_BOARD, strict=True) if mark == side]
        for side in "OX"
    }
    state = play(new(), [cell for pair in zip(*cells.values(), strict=True) for cell in pair])
    assert seen(state, "winner", "ending", "line") == ("draw", "full", [])
    assert [result.outcome for result in GAME.results(state)] == ["draw", "draw"]
    assert not GAME.to_act(state)


@pytest.mark.parametrize(
    ("seat", "cell", "code"),
    [(0, "Bb2", "not_your_turn"), (1, "Aa1", "illegal"), (1, "Ea1", "illegal"), (1, "", "illegal")],
)
def test_bad_moves_are_refused(seat, cell, code):
    assert refusal(play(new(), ["Aa1"]), seat, Place(cell=cell)) == code


def test_a_human_game_is_rated_and_untimed_by_default():
    state = play(new(), O_WINS)
    assert seen(state, "line", "clock") == (DIAGONAL, None)
    assert [(r.level, r.outcome, r.rated, r.board) for r in GAME.results(state)] == [
        ("people", "win", True, None),
        ("people", "loss", True, None),
    ]


def test_a_game_given_up_before_both_have_moved_is_not_rated():
    state = GAME.apply(play(new(), ["Aa1"]), 0, Resign(), 0)
    assert seen(state, "winner", "rated") == ("X", False)
    assert not any(result.rated for result in GAME.results(state))


def test_shared_and_loaded_games_count_for_nothing():
    assert not GAME.results(play(new(opponent="shared"), O_WINS))
    for opponent in ("human", "computer"):
        request = dealer.ContinueCube(opponent=opponent, moves=tuple(O_WINS[:-1]))
        won, _ = GAME.results(play(started(dealer.deal(request, 1)), O_WINS[-1:]))
        assert (won.outcome, won.rated, won.board) == ("win", False, None)


def test_a_frame_cannot_bring_its_own_moves():
    request = CreateCube.model_validate({"moves": O_WINS[:-1]})
    assert started(dealer.deal(request, 1)).moves == ()


def test_the_clock_starts_once_both_have_moved_and_adds_the_increment():
    state = play(new(clock_seconds=60, increment_seconds=2), ["Aa1"], at=9000)
    assert GAME.deadline(state) is None
    state = play(state, ["Ab1"], at=10_000)
    assert GAME.deadline(state) == 70_000
    state = play(state, ["Bb2"], at=15_000)
    assert state.clock.left_ms == (57_000, 60_000)
    state = GAME.apply(state, SERVER, AddTime(seat=1, ms=5000), 16_000)
    assert GAME.deadline(state) == 80_000
    state = GAME.apply(state, SERVER, Timeout(), 80_000)
    assert seen(state, "winner", "ending") == ("O", "time")
    assert (state.clock.left_ms, GAME.deadline(state)) == ((57_000, 0), None)


def test_a_draw_offer_outlasts_its_makers_move_but_not_the_reply():
    state = play(GAME.apply(new(), 0, Offer(what="draw"), 0), ["Aa1"])
    assert refusal(state, 0, Accept(what="draw")) == "illegal"
    assert refusal(state, 1, Accept(what="takeback")) == "illegal"
    assert seen(GAME.apply(state, 1, Accept(what="draw"), 0), "winner") == ("draw",)
    assert seen(GAME.apply(state, 1, Offer(what="draw"), 0), "ending") == ("agreement",)
    assert refusal(play(state, ["Ab1"]), 1, Accept(what="draw")) == "illegal"


def test_a_declined_offer_waits_for_a_move():
    state = GAME.apply(GAME.apply(new(), 0, Offer(what="draw"), 0), 1, Decline(), 0)
    assert refusal(state, 0, Offer(what="draw")) == "illegal"
    assert GAME.apply(play(state, ["Aa1"]), 0, Offer(what="draw"), 0).offer


@pytest.mark.parametrize(("asker", "left"), [(0, 2), (1, 1)])
def test_a_takeback_returns_to_before_the_askers_last_move(asker, left):
    before = play(new(rated=False), O_WINS[:3])
    after = agree(before, asker, "takeback")
    assert (after.board, after.mover) == (play(new(), O_WINS[:left]).board, asker)
    assert GAME.took_back(before, after)


def test_takebacks_need_an_unrated_game_and_a_move():
    assert refusal(play(new(), O_WINS[:3]), 0, Offer(what="takeback")) == "illegal"
    assert refusal(play(new(rated=False), ["Aa1"]), 1, Offer(what="takeback")) == "illegal"


def test_a_shared_board_agrees_at_once():
    state = GAME.apply(play(new(opponent="shared"), O_WINS[:3]), 1, Offer(what="takeback"), 0)
    assert list(state.moves) == O_WINS[:2]


def test_an_adjourned_game_stops_the_clock_and_cannot_be_claimed():
    state = agree(play(new(clock_seconds=60), O_WINS[:2]), 1, "adjourn", at=10_000)
    assert GAME.deadline(state) is None
    assert refusal(state, 0, Place(cell="Dd1")) == "illegal"
    assert refusal(state, SERVER, Forfeit(seat=1, reason="absent")) == "illegal"
    assert GAME.deadline(agree(state, 0, "resume", at=500_000)) == 550_000


def test_an_offer_to_resume_lapses():
    state = GAME.apply(agree(new(), 0, "adjourn"), 0, Offer(what="resume"), 1000)
    state = GAME.apply(state, SERVER, Timeout(), GAME.deadline(state))
    assert (state.ending, state.adjourned, GAME.deadline(state)) == (None, True, None)
    assert refusal(state, 1, Accept(what="resume")) == "illegal"


def test_only_a_person_forfeits_by_absence():
    absent = Forfeit(seat=1, reason="absent")
    assert seen(GAME.apply(new(), SERVER, absent, 0), "winner", "ending") == ("O", "absence")
    assert refusal(new(opponent="computer"), SERVER, absent) == "illegal"


def test_the_computer_moves_through_a_job():
    request = CreateCube(opponent="computer", side="X")
    assert dealer.deal(request, 1).seats == (Computer("Computer (casual)"), Occupant.CREATOR)
    state = play(new(opponent="computer", side="X"), O_WINS[:-1])
    job = GAME.job(state)
    assert (job.actor, job.function(*job.arguments)) == (0, Place(cell="Dd4"))


@pytest.mark.parametrize("action", [Undo(), AskHint(), ShowThreats()])
def test_help_is_for_friendly_computer_games_and_keeps_a_win_off_the_top_ten(action):
    state = play(new(opponent="computer", level="novice"), O_WINS[:2])
    assert GAME.results(play(state, O_WINS[2:]))[0].board == "novice"
    state = GAME.apply(GAME.apply(state, 0, action, 0), 0, ShowThreats(on=False), 0)
    won, _ = GAME.results(play(state, O_WINS[len(state.moves) :]))
    assert (won.level, won.assisted, won.board) == ("novice", True, None)
    for other in (new(rated=False), match(computers=(None, "novice"))):
        assert refusal(play(other, O_WINS[:2]), 0, action) == "illegal"


def test_hints_and_threats_are_shown_to_the_player_alone():
    state = play(new(opponent="computer"), O_WINS[:-1])
    assert seen(state, "hint", "threats") == (None, None)
    state = GAME.apply(GAME.apply(state, 0, ShowThreats(), 0), 0, AskHint(), 0)
    job = GAME.job(state)
    state = GAME.apply(state, job.actor, job.function(*job.arguments), 0)
    assert seen(state, "hint", "threats") == (
        {"cell": "Dd4", "reason": "win"},
        {"O": ["Dd4"], "X": []},
    )
    assert seen(state, "hint", "threats", seat=None) == (None, None)
    assert GAME.job(state) is None


def test_a_match_runs_its_clock_from_the_start_and_allows_only_draw_offers():
    state = match()
    assert (GAME.deadline(state), state.rated) == (60_000, True)
    assert not match(base_ms=(60_000, 90_000)).rated
    assert refusal(state, 0, Offer(what="adjourn")) == "illegal"
    assert agree(state, 0, "draw").ending == "agreement"


def test_a_rematch_swaps_sides_and_keeps_the_terms():
    terms = {"rated": False, "clock_seconds": 180, "increment_seconds": 2}
    again = GAME.rematch(play(new(**terms), O_WINS), 0)
    assert again.model_dump() == CreateCube(side="X", **terms).model_dump()
    assert dealer.deal(again, 1).summary == "3+2, unrated"


@pytest.mark.parametrize(
    "options",
    [{"level": "hard"}, {"increment_seconds": 2}, {"opponent": "computer", "clock_seconds": 60}],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(Refusal) as caught:
        new(**options)
    assert caught.value.code == "bad_request"
