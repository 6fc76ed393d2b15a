"""Telling proper names from common words, by how the book itself writes them."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from server.games.hangman.words.languages import Language, known_nouns
from server.games.hangman.words.letters import core, lower

_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|dell|all|nell)['’](?=\w\w)", re.IGNORECASE)
_GERMAN_NOUN = re.compile(r"(ung|heit|keit|schaft|tion|nis|tum|chen|lein)(en|s|se)?$")
_GERMAN_ENDING = re.compile(r"(?<=...)(e[nmrs]?|n|s)$")


class Case(Enum):
    LOWER = auto()
    CAPITALISED = auto()
    UPPER = auto()


class Token(NamedTuple):
    word: str
    case: Case
    opens: bool  # It starts a quotation, so a capital means nothing.
    closes: bool  # Punctuation follows it.
    stops: bool  # A capital on the next word means nothing.


def token_for(run: str, language: Language) -> Token:
    word = core(run)
    cased = _ELISION.sub("", word)
    if not cased[:1].isupper():
        case = Case.LOWER
    else:
        case = Case.UPPER if cased.isupper() else Case.CAPITALISED
    stops = not word or any(mark in run[-3:] for mark in ":!?…")
    return Token(
        lower(word, language.code), case, not run.startswith(word), not run.endswith(word), stops
    )


class NameFinder:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._lower: Counter[str] = Counter()
        self._capitalised: Counter[str] = Counter()
        self._determined: Counter[str] = Counter()
        self._cued: Counter[str] = Counter()
        self._tokens = 0
        self._lower_tokens = 0

    def observe(self, tokens: Sequence[Token]) -> set[str]:
        """Learn from a sentence. Returns the words that it uses as names: "Mrs. Long"."""
        used_as_names = set()
        self._tokens += len(tokens)
        lower_case = [token.word for token in tokens if token.case is Case.LOWER and token.word]
        self._lower.update(lower_case)
        self._lower_tokens += len(lower_case)
        for index, token in enumerate(tokens):
            if token.case is not Case.CAPITALISED or not index:
                continue
            before = tokens[index - 1]
            if token.opens or before.stops:
                continue
            self._capitalised[token.word] += 1
            if self._is_determined(tokens, index):
                self._determined[token.word] += 1
            elif not self._language.capitalises_nouns:
                used_as_names.add(token.word)
            elif before.word in self._language.name_cues:
                self._cued[token.word] += 1
        return used_as_names

    def is_name(self, word: str) -> bool:
        if self._lower[word] or self._is_all_capitals():
            return False
        if self._language.capitalises_nouns:
            return self._is_german_name(word) or (
                word[-1] == "s" and self._is_german_name(word[:-1])
            )
        is_known_noun = word in known_nouns(self._language.code)
        if self._capitalised[word]:
            # A story's "the Lion" is still a lion.
            return not (is_known_noun and self._determined[word] * 2 > self._capitalised[word])
        # Seen only where any word has a capital, so it needs a witness that it is a common word.
        return not (is_known_noun or self._lower[f"{word}s"])

    def _is_all_capitals(self) -> bool:
        return self._lower_tokens * 10 < self._tokens

    def _is_determined(self, tokens: Sequence[Token], index: int) -> bool:
        """After an article, perhaps with an adjective between."""
        before = tokens[index - 1]
        if before.closes:
            return False
        if before.word in self._language.determiners:
            return True
        if before.word in self._language.function_words or before.word in self._language.name_cues:
            return False
        if self._language.capitalises_nouns and before.case is not Case.LOWER:
            return False
        return index > 1 and tokens[index - 2].word in self._language.determiners

    def _is_german_name(self, word: str) -> bool:
        """Nouns take articles; a word that is often capitalised and hardly ever does is a name."""
        if word in self._language.names:
            return True
        seen = self._capitalised[word]
        if self._determined[word] * 6 >= seen or word in known_nouns("de"):
            return False
        if self._cued[word]:
            return True
        root = _GERMAN_ENDING.sub("", word)
        relatives = {root + ending for ending in ("", "e", "en", "er", "es", "n")} - {word}
        return (
            seen >= 4
            and not _GERMAN_NOUN.search(word)
            and not any(map(self._determined.get, relatives))
        )
