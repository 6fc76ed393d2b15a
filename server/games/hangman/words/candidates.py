"""Help near the end: words that could still be the answer."""

import hashlib
from collections.abc import Collection
from functools import lru_cache

from server.games.hangman.pictures.table import pictured_words
from server.games.hangman.words.book import WordBook
from server.games.hangman.words.fitting import WordsOfOneLength
from server.games.hangman.words.letters import keyed
from server.moderation.blocklist import is_added

MOST = 12
FEWEST = 5


def candidates_for(
    answer: str, tried: Collection[str], book: WordBook, extra: frozenset[str], seed: int
) -> list[str]:
    """Up to twelve words in alphabetical order. `tried` holds keys and whole-word guesses."""
    typed = keyed(answer)

    def fitting(group: WordsOfOneLength | None) -> list[str]:
        found = group.like(typed, tried) if group else []
        fair = [word for word in found if (key := keyed(word)) != typed and key not in tried]
        if extra:
            fair = [word for word in fair if not is_added(word, extra)]
        # A fixed order, or comparing one list with the next would single out the answer.
        return sorted(fair, key=lambda word: hashlib.sha256(f"{seed}{word}".encode()).digest())

    others = fitting(book.by_length.get(len(typed)))
    if 1 + len(others) < FEWEST:
        # Every word of the built-in file is in the picture table.
        spare = fitting(_pictured(book.language, len(typed)))
        others += [word for word in spare if word not in book.words]
    return sorted([answer, *others[: MOST - 1]], key=lambda word: (keyed(word), word))


@lru_cache(maxsize=128)
def _pictured(language: str, length: int) -> WordsOfOneLength:
    return WordsOfOneLength([word for word in pictured_words(language) if len(word) == length])
