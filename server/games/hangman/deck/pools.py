"""Which of a deck's words can be dealt, given the words that managers blocked or pictured."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from protocol.hangman import HangmanSettings, LengthCount, Lengths
from server.games.hangman.deck.deck import Deck
from server.games.hangman.words.languages import known_nouns
from server.games.hangman.words.letters import word_spans
from server.moderation.blocklist import is_added

ANY_LENGTH = Lengths(minimum=1)


class Pool:
    """The numbers of some words, joined without copying them."""

    def __init__(self, parts: Sequence[Sequence[int]]) -> None:
        self._parts = parts
        self._size = sum(map(len, parts))

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, place: int) -> int:
        for part in self._parts:
            if place < len(part):
                return part[place]
            place -= len(part)
        raise IndexError(place)


class _Kind(NamedTuple):
    length: int
    pictured: bool
    less_common: bool


class Pools:
    """Made in a worker. `blocked` and `pictured` are what managers added."""

    def __init__(self, deck: Deck, blocked: frozenset[str], pictured: frozenset[str]) -> None:
        self._is_list = deck.is_list
        self._blocked_phrases = bytes(
            bool(blocked) and _has_any(deck.phrases[number], blocked)
            for number in range(len(deck.phrases))
        )
        # Those that could otherwise be shown as candidates.
        self.blocked_words = {w for w in known_nouns(deck.language) if is_added(w, blocked)}
        self._kinds: dict[_Kind, array[int]] = {}
        for length, numbers in deck.lengths.items():
            for number in numbers:
                word, tips = deck.words[number], deck.tips[number]
                if is_added(word, blocked):
                    self.blocked_words.add(word)
                elif deck.is_list or not tips or self.fair_tips(deck, number):
                    has_picture = bool(deck.pictured[number]) or word in pictured
                    kind = _Kind(length, has_picture, bool(deck.less_common[number]))
                    self._kinds.setdefault(kind, array("I")).append(number)

    def fair_tips(self, deck: Deck, number: int) -> list[int]:
        """The places, among a word's tips, of those that have no blocked word."""
        return [n for n, tip in enumerate(deck.tips[number]) if not self._blocked_phrases[tip]]

    def within(self, lengths: Lengths, settings: HangmanSettings) -> list[Pool]:
        """Pools to be used up one after the other."""
        kinds = [kind for kind in self._dealt(settings) if kind.length in lengths]
        is_sorted = settings.pictured_first and not self._is_list
        return [
            Pool([self._kinds[kind] for kind in kinds if (is_sorted and kind.pictured) == first])
            for first in (True, False)
        ]

    def counts(self, settings: HangmanSettings) -> list[LengthCount]:
        counts: dict[int, tuple[int, int]] = {}
        for kind in self._dealt(settings):
            words, pictured = counts.get(kind.length, (0, 0))
            more = len(self._kinds[kind])
            counts[kind.length] = words + more, pictured + (more if kind.pictured else 0)
        return [LengthCount(length=n, words=w, pictured=p) for n, (w, p) in counts.items()]

    def _dealt(self, settings: HangmanSettings) -> list[_Kind]:
        return [kind for kind in self._kinds if kind.less_common or not settings.less_common]


def _has_any(phrase: str, blocked: frozenset[str]) -> bool:
    return any(is_added(phrase[begin:end], blocked) for begin, end in word_spans(phrase))
