"""A word file's words, numbered, with their tips, meanings and pictures."""

import hashlib
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import TypeVar

from server.games.hangman.deck.fitting import WordsOfOneLength
from server.games.hangman.deck.flat import Rows, Texts
from server.games.hangman.dictionary import lookup
from server.games.hangman.dictionary.lookup import Sense
from server.games.hangman.pictures.table import picture_for
from server.games.hangman.words.book import MAX_PHRASES, WordBook
from server.games.hangman.words.languages import UNKNOWN, known_nouns
from server.games.hangman.words.letters import length_of

T = TypeVar("T", bound=Hashable)


class Deck:
    """Made in a worker. Words are numbered by length, and then in alphabetical order.

    All words of a list are `chosen_by_hand`, as are the built-in ones, so none is too common.
    """

    def __init__(self, book: WordBook, *, chosen_by_hand: bool) -> None:
        self.alphabet = book.alphabet
        self.is_list = book.is_list
        # Release 1.0.0 stored Turkish as an unknown language.
        is_turkish = book.language == UNKNOWN and "ı" in book.alphabet
        self.language = "tr" if is_turkish else book.language

        self.lengths: dict[int, range] = {}
        self.fitting: dict[int, WordsOfOneLength] = {}
        words: list[str] = []
        for length, group in _by_length(book.words).items():
            self.lengths[length] = range(len(words), len(words) + len(group))
            self.fitting[length] = WordsOfOneLength(group)
            words += group
        self.words = Texts(words)
        spare = _by_length(noun for noun in known_nouns(book.language) if noun not in book.words)
        self.spare = {length: WordsOfOneLength(group) for length, group in spare.items()}

        senses = [_senses_of(word, book.language) for word in words]
        tips = [_tips_of(book, *pair) for pair in zip(words, senses, strict=True)]
        different_senses, self._meanings = _numbered(senses)
        different_phrases, self.tips = _numbered(tips)
        self._senses = Texts(map(_as_line, different_senses))
        self.phrases = Texts(different_phrases)
        self.pictured = bytes(any(sense.pictures for sense in found) for found in senses)
        self.less_common = bytes(
            chosen_by_hand or _is_less_common(book.words[word], found)
            for word, found in zip(words, senses, strict=True)
        )
        everything = "\0".join([self.language, str(chosen_by_hand), *words, *different_phrases])
        self.digest = hashlib.sha256(everything.encode()).hexdigest()[:16]

    # A deck that is loaded again is still the key to what was worked out from it.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def number_of(self, word: str) -> int | None:
        among = self.lengths.get(length_of(word), range(0))
        number = bisect_left(self.words, word, among.start, among.stop)
        return number if number in among and self.words[number] == word else None

    def phrases_of(self, word: str) -> list[str]:
        number = self.number_of(word)
        return [] if number is None else [self.phrases[tip] for tip in self.tips[number]]

    def senses_of(self, word: str) -> list[Sense]:
        """A word that is pictured but not in the dictionary has one, with no definition."""
        number = self.number_of(word)
        found = () if number is None else self._meanings[number]
        return [_from_line(self._senses[sense]) for sense in found]


def _by_length(words: Iterable[str]) -> dict[int, list[str]]:
    measured = sorted((length_of(word), word) for word in words)
    return {
        length: [word for _, word in group]
        for length, group in groupby(measured, key=lambda pair: pair[0])
    }


def _senses_of(word: str, language: str) -> list[Sense]:
    if language == lookup.LANGUAGE and (senses := lookup.senses_of(word)):
        return senses
    picture = picture_for(word, language)
    return [Sense(word, (picture,), "")] if picture else []


def _tips_of(book: WordBook, word: str, senses: list[Sense]) -> Sequence[str]:
    definitions = [sense.definition for sense in senses if sense.definition]
    return book.words[word] or definitions[:MAX_PHRASES]


def _is_less_common(phrases: Sequence[str], senses: list[Sense]) -> bool:
    """Neither frequent in this book, nor an everyday word."""
    defined = (sense.headword for sense in senses if sense.definition)
    return len(phrases) < MAX_PHRASES and not any(map(lookup.is_everyday, defined))


def _numbered(rows: Iterable[Iterable[T]]) -> tuple[list[T], Rows]:
    """The different items, and the rows with each item replaced by its number."""
    numbers: dict[T, int] = {}
    numbered = Rows([[numbers.setdefault(item, len(numbers)) for item in row] for row in rows])
    return list(numbers), numbered


def _as_line(sense: Sense) -> str:
    return "\n".join([sense.headword, sense.definition, *sense.pictures])


def _from_line(line: str) -> Sense:
    headword, definition, *pictures = line.split("\n")
    return Sense(headword, tuple(pictures), definition)
