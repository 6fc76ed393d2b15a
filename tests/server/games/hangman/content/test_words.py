"""The built-in word file, as the real reader sees it."""

import hashlib
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from protocol.hangman import HangmanSettings
from server.games.hangman.deck.deck import Deck
from server.games.hangman.words.built_in import built_in_file, read_built_in
from server.games.hangman.words.languages import known_nouns

RELEASED_STORE = Path(__file__).parents[4] / "compatibility/fixtures/1.0.0/parlour.db"


@pytest.fixture(scope="module")
def book():
    return read_built_in(built_in_file())


def words_of(phrase):
    return re.findall(r"[a-z]+", phrase.lower())


@pytest.mark.parametrize(("level", "least"), [("easy", 150), ("medium", 150), ("hard", 200)])
def test_each_level_has_enough_words(book, level, least):
    assert sum(len(word) in HangmanSettings().lengths(level) for word in book.words) >= least


def test_every_word_has_a_picture_and_a_meaning(book):
    deck = Deck(book, chosen_by_hand=True)
    explained = {w for w in book.words for s in deck.senses_of(w) if s.pictures and s.definition}
    assert book.words.keys() - explained == set()


def test_every_word_has_five_fair_sentences(book):
    for word, phrases in book.words.items():
        assert len(set(phrases)) == 5, word
        for phrase in phrases:
            assert 30 <= len(phrase) <= 240, phrase
            assert not re.search(r"\. [A-Z]", phrase), phrase
            assert {other for other in words_of(phrase) if word in other} == {word}, phrase


def test_no_sentence_is_another_with_its_words_swapped(book):
    sentences = re.split(r"(?<=\.)\s+", built_in_file().decode("utf-8").strip())
    swappable = {*book.words, *known_nouns("en")}
    frames = Counter(
        " ".join("_" if word in swappable else word for word in words_of(sentence))
        for sentence in sentences
    )
    assert [frame for frame, count in frames.items() if count > 1] == []


def test_the_copy_that_release_1_0_0_stored_gives_the_words_and_tips_that_it_gave():
    with closing(sqlite3.connect(f"{RELEASED_STORE.as_uri()}?immutable=1", uri=True)) as store:
        query = "SELECT data FROM content WHERE kind = 'words' AND name = 'built-in'"
        [(data,)] = store.execute(query)
    words = read_built_in(data).words
    digest = hashlib.sha256(repr(sorted(words.items())).encode()).hexdigest()
    assert (len(words), digest[:16]) == (420, "6fe1f634f4f370b5")
