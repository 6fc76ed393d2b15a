import pytest

from protocol.errors import Refusal
from protocol.hangman import AskTip, EndSession, GiveUp, Guess, NextWord
from server.games.hangman.game import GAME
from server.games.interface import SERVER, AddTime, Timeout
from tests.support.word_files import deck_of

PHRASES = ["We \0 what we \0.", "All for \0.", "No \0 lost."]


def session(*words, limit_ms=None):
    """Spelled out, since a stored setup of this shape must stay replayable."""
    setup = {
        "rules": 1,
        "level": "easy",
        "lengths": "1–5 letters",
        "scoring": {"for_winning": 40, "per_life": 10, "per_tip": 5},
        "book": "hash",
        "alphabet": "abcdefghijklmnopqrstuvwxyzß",
        "blocked": [],
        "seed": 1,
        "limit_ms": limit_ms,
        "words": [
            {
                "word": w,
                "phrases": PHRASES,
                "picture": None,
                "picture_file": "png",
                "alphabet": None,
            }
            for w in words
        ],
    }
    return GAME.start(setup, {"hash": deck_of([*words, "live", "lave"]), "png": b"pixels"})


def play(state, *actions, at=0):
    for action in actions:
        state = GAME.apply(state, 0, Guess(text=action) if isinstance(action, str) else action, at)
    return state


def seen(state, *fields):
    view = GAME.view(state, 0)
    return tuple(view[field] for field in fields)


def test_right_letters_fill_their_blanks_and_wrong_ones_cost_a_life():
    state = play(session("love"), "L", "x", " e ")
    assert seen(state, "pattern", "lives", "tip") == ("l__e", 5, ["We ", " what we ", "."])
    assert seen(state, "word", "picture", "phrases", "score") == (None, None, [], 0)
    assert seen(play(state, "o", "v"), "word", "picture", "score") == ("love", b"pixels", 90)


def test_the_sixth_miss_loses_and_shows_no_picture():
    state = play(session("love", "owl"), *"abcdf")
    assert seen(state, "word", "lives") == (None, 1)
    assert seen(play(state, "g"), "word", "picture", "score", "won") == ("love", None, 0, False)


@pytest.mark.parametrize(
    ("word", "start", "keys"),
    [("o’clock", "_’_____", "oclk"), ("été-2b", "___-2_", "etb"), ("größe", "_____", "größe")],
)
def test_letters_alone_win(word, start, keys):
    assert seen(session(word), "pattern") == (start,)
    assert seen(play(session(word), *keys), "pattern", "won", "lives") == (word, True, 6)


def test_the_whole_word_may_be_guessed():
    assert seen(play(session("o’clock"), "O'CLOCK"), "pattern", "score") == ("o’clock", 100)
    assert seen(play(session("love"), "live"), "pattern", "lives") == ("____", 5)


@pytest.mark.parametrize(
    "text", ["", " ", "7", "?", "lo", "lovely", "l__e", "l", "É", "x", "live", "ж"]
)
def test_slips_and_repeats_are_refused(text):
    with pytest.raises(Refusal) as refusal:
        play(session("love"), "l", "e", "x", "live", text)
    assert refusal.value.code == "illegal"


def test_tips_come_on_request_and_cost_points():
    state = play(session("love"), AskTip())
    assert seen(state, "more_tips", "tips_left", "worth") == ([["All for ", "."]], 1, 95)
    with pytest.raises(Refusal, match="no more tips"):
        play(state, AskTip(), AskTip())
    assert seen(play(state, "love"), "score") == (95,)


def test_candidates_come_with_two_lives_and_not_before():
    state = play(session("love"), *"labc")
    assert seen(state, "candidates") == ([],)
    assert seen(play(state, "d"), "candidates") == (["live", "love"],)


def test_each_word_is_a_result_and_the_last_ends_the_session():
    state = play(session("love", "owl"), GiveUp(), NextWord(), at=1000)
    assert GAME.to_act(state) == (0,)
    state = play(state, "owl", at=4000)
    assert not GAME.to_act(state)
    results = [(r.detail, r.outcome, r.score, r.time_ms, r.board) for r in GAME.results(state)]
    assert results == [("love", "loss", 0, 1000, "easy"), ("owl", "win", 100, 3000, "easy")]


@pytest.mark.parametrize(
    "actions",
    [[NextWord()], ["x", EndSession()], ["love", "x"], ["love", GiveUp()], ["love", AskTip()]],
)
def test_actions_out_of_place_are_refused(actions):
    with pytest.raises(Refusal):
        play(session("love", "owl"), *actions)


@pytest.mark.parametrize("actions", [["love"], ["love", NextWord()]])
def test_leaving_between_words_costs_nothing(actions):
    state = play(session("love", "owl"), *actions, EndSession())
    assert not GAME.to_act(state)
    assert [result.score for result in GAME.results(state)] == [100]


def test_a_race_has_no_help_and_shows_spectators_no_letters():
    state = play(session("owl", "love", limit_ms=9000), "owl", NextWord(), *"labcd")
    assert seen(state, "candidates", "tips_left") == ([], 0)
    watched = GAME.view(state, None)
    assert (watched["number"], watched["total"]) == (2, 100)
    assert not any(watched[field] for field in ("pattern", "hits", "misses", "tip", "played"))


def test_a_race_ends_at_its_deadline_and_ranks_by_total_then_time():
    state = GAME.apply(session("owl", "love", limit_ms=9000), SERVER, AddTime(seat=0, ms=1000), 0)
    assert GAME.deadline(state) == 10_000
    late = GAME.apply(play(state, "owl"), SERVER, Timeout(), 10_050)
    quick = play(state, "owl", NextWord(), GiveUp(), at=5000)
    best = play(state, "owl", NextWord(), "love", at=8000)
    assert GAME.deadline(late) is None
    assert GAME.progress(best).order < GAME.progress(quick).order < GAME.progress(late).order


def test_racers_whom_the_clock_stops_tie_and_see_the_word():
    racer = play(session("owl", "love", limit_ms=9000), "owl", NextWord())
    one, other = (GAME.apply(racer, SERVER, Timeout(), at) for at in (7000, 7004))
    assert GAME.progress(one).order == GAME.progress(other).order
    assert seen(one, "word", "won", "pattern") == ("love", False, "____")
    assert GAME.view(one, None)["word"] is None
    assert GAME.items(one) == [("owl", True), ("love", None)]


@pytest.mark.parametrize("text", ["l", "z", "lo", "love", "live", "lovely", "l-ve", "жжжж"])
def test_whether_a_guess_is_refused_does_not_depend_on_the_word(text):
    def refusal_of(word):
        try:
            play(session(word), text)
        except Refusal as refusal:
            return refusal.message
        return None

    assert refusal_of("love") == refusal_of("buzz")
