import pickle
from itertools import product
from random import Random

import pytest

from protocol.hangman import HangmanSettings
from server.games.hangman.deck.candidates import candidates_for
from server.games.hangman.deck.drawing import draw, least_met, shuffled
from server.games.hangman.deck.pools import ANY_LENGTH, Pools
from server.games.hangman.words.languages import known_nouns
from server.games.hangman.words.tips import with_gaps
from tests.support.word_files import deck_of

NONE = frozenset()


def test_a_phrase_is_cut_at_every_occurrence():
    assert with_gaps("“Love,” he said--love--LOVE!", "love") == "“\0,” he said--\0--\0!"
    assert with_gaps("A big cat", "lion") == "A big cat"
    assert with_gaps("A lot of a lottery is a lot.", "a lot") == "\0 of a lottery is \0."
    assert with_gaps("Işık var.", "ışık", "tr") == "\0 var."


def test_a_deck_finds_its_words_after_the_trip_from_a_worker():
    words = {"owl": ("It hoots", "A bird"), "café": (), "hen": ("A bird",), "मछुआरा": ("x",)}
    made = deck_of(words)
    deck = pickle.loads(pickle.dumps(made))
    assert deck == made != deck_of(["owl"])
    assert {word: tuple(deck.phrases_of(word)) for word in words} == words
    assert [deck.number_of(word) for word in ("ant", "zoo", "a")] == [None] * 3


def test_managers_additions_remove_words_and_their_tips():
    words = {"owl": ("An owl ate Turnips.", "An owl flew."), "hen": ("A turnip!",), "turnip": ()}
    deck = deck_of(words, is_list=False)
    pools = Pools(deck, frozenset({"turnip"}), NONE)
    dealt = [deck.words[n] for pool in pools.within(ANY_LENGTH, HangmanSettings()) for n in pool]
    assert (dealt, pools.blocked_words) == (["owl"], {"turnip"})
    assert pools.fair_tips(deck, deck.number_of("owl")) == [1]


def test_candidates_fit_the_pattern_and_what_was_tried():
    deck = deck_of(["love", "lake", "lime", "lédé", "lone", "line", "lane", "lobe", "lull", "l-ve"])
    tried = ["l", "e", "k", "line"]
    found = candidates_for("love", tried, deck, frozenset({"lane"}), seed=1)
    assert found == ["lime", "lobe", "lone", "love"]


@pytest.mark.parametrize("middles", ["o", "aeiouwxy"])
def test_twelve_candidates_at_most_and_they_stay_while_they_fit(middles):
    deck = deck_of(map("".join, product("bcdfghjklm", middles, middles, "nprs", "t")))
    before = candidates_for("goont", ["t"], deck, NONE, seed=5)
    after = candidates_for("goont", ["t", "b"], deck, NONE, seed=5)
    assert len(before) == 12
    assert before == sorted(before)
    assert "goont" in before
    assert {word for word in before if "b" not in word} <= set(after)


def test_too_few_candidates_are_topped_up_in_the_same_language():
    for language, answer in [("en", "zqat"), ("de", "zqat")]:
        found = candidates_for(answer, ["x"], deck_of([answer], language), NONE, seed=1)
        assert len(found) >= 5
        assert set(found) - set(known_nouns(language)) == {answer}


def sessions(pools, count, seed=1, seen=()):
    random, so_far = Random(seed), None
    for _ in range(count):
        rest, start, so_far = draw(pools, 10, random, so_far, seen.__contains__)
        yield rest + start


@pytest.mark.parametrize("size", [1, 2, 3, 16, 17, 1000])
def test_a_shuffled_pool_has_each_word_once(size):
    assert sorted(shuffled([range(size)], 7, place) for place in range(size)) == list(range(size))


@pytest.mark.parametrize("seed", range(5))
def test_no_word_returns_until_the_pool_is_used_up(seed):
    drawn = list(sessions([range(25)], 10, seed))
    assert all(len(set(words)) == 10 for words in drawn)
    in_order = [word for words in drawn for word in words]
    rounds = [in_order[start : start + 25] for start in range(0, 100, 25)]
    assert all(sorted(words) == list(range(25)) for words in rounds)
    assert rounds[0] != rounds[1]


def test_favoured_words_come_first_and_a_small_pool_gives_a_short_session():
    one, two = sessions([range(13), range(13, 40)], 2)
    assert set(one + two[:3]) == set(range(13))
    assert [len(words) for words in sessions([range(3)], 2)] == [3, 3]


def test_words_just_seen_are_passed_over():
    assert set(next(sessions([range(30)], 1, seen=range(20)))) == set(range(20, 30))


def test_a_group_gets_the_words_that_fewest_have_met():
    chosen = least_met([range(20), range(20, 40)], 5, Random(1), lambda number: number % 10)
    assert sorted(chosen)[0] == 0
    assert sorted(number % 10 for number in chosen) == [0, 0, 0, 0, 1]
