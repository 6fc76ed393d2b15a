"""Help near the end: words that could still be the answer."""

import hashlib
from collections.abc import Collection

from server.games.hangman.deck.deck import Deck
from server.games.hangman.deck.fitting import WordsOfOneLength
from server.games.hangman.words.letters import keyed, length_of
from server.moderation.blocklist import is_added

MOST = 12
FEWEST = 5


def candidates_for(
    answer: str,
    tried: Collection[str],
    deck: Deck,
    blocked: frozenset[str],
    seed: int,
    *,
    everywhere: bool = False,
) -> list[str]:
    """Up to twelve words in alphabetical order. `tried` holds keys and whole-word guesses."""

    def fitting(group: WordsOfOneLength | None) -> list[str]:
        found = group.like(answer, tried, everywhere=everywhere) if group else []
        if blocked:
            found = [word for word in found if not is_added(word, blocked)]
        # A fixed order, or comparing one list with the next would single out the answer.
        return sorted(found, key=lambda word: hashlib.sha256(f"{seed}{word}".encode()).digest())

    others = fitting(deck.fitting.get(length_of(answer)))
    if 1 + len(others) < FEWEST:
        others += fitting(deck.spare.get(length_of(answer)))
    return sorted([answer, *others[: MOST - 1]], key=lambda word: (keyed(word), word))
