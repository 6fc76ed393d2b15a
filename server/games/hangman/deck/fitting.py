"""Finding the words that would look just like the answer, given the letters tried."""

import zlib
from collections.abc import Collection, Sequence

from server.games.hangman.deck.flat import Texts
from server.games.hangman.words.letters import keyed

# About as many words of one length as a novel has.
_WORDS_IN_A_PART = 1000


class WordsOfOneLength:
    """Held in parts, so that a search costs the same however many there are.

    Only the answer's own part is searched. Were any other, the answer would be the odd one out.
    """

    def __init__(self, words: Sequence[str]) -> None:
        parts: list[list[str]] = [[] for _ in range(-(-len(words) // _WORDS_IN_A_PART))]
        for word in words:
            parts[_part_of(word, len(parts))].append(word)
        self._parts = [_Part(part) for part in parts]

    def like(self, answer: str, tried: Collection[str], *, everywhere: bool = False) -> list[str]:
        """The other words with its pattern that have not been tried."""
        parts = self._parts if everywhere else [self._parts[_part_of(answer, len(self._parts))]]
        return [word for part in parts for word in part.like(keyed(answer), tried)]


class _Part:
    """One text with a word on each line, so that a search runs at the speed of C."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = Texts(words)
        self._text = "\n".join(map(keyed, words))
        self._letters = "".join(filter(str.isalpha, set(self._text)))

    def like(self, typed: str, tried: Collection[str]) -> list[str]:
        hide = dict.fromkeys(map(ord, [*self._letters, *filter(str.isalpha, typed)]), "_")
        for key in tried:
            if len(key) == 1:
                hide.pop(ord(key), None)
        text, pattern = self._text.translate(hide), typed.translate(hide)
        ruled_out = {typed, *tried}
        found, place = [], -1
        while (place := text.find(pattern, place + 1)) >= 0:
            if self._text[place : place + len(typed)] not in ruled_out:
                found.append(self._words[place // (len(typed) + 1)])
        return found


def _part_of(word: str, parts: int) -> int:
    return zlib.crc32(word.encode()) % parts
