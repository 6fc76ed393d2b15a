"""Dealing a session from the word file in use."""

from random import Random

from protocol.errors import Code, Refusal
from protocol.hangman import LEVELS, HangmanSettings
from protocol.lobby import LevelInfo
from server.games.dealing import Deal, DealContext
from server.games.hangman.levels import checked_level
from server.games.hangman.pictures.table import picture_for
from server.games.hangman.state import RULES_VERSION
from server.games.hangman.uploads import added_pictures, book_in_use
from server.games.hangman.words.book import WordBook
from server.games.hangman.words.drawing import draw
from server.games.hangman.words.letters import keys_of
from server.games.hangman.words.tips import phrases_for, with_gaps
from server.moderation.blocklist import is_added

SESSION_WORDS = 10

# For easy; medium doubles them and hard trebles them.
_POINTS = (("for_winning", 40), ("per_life", 10), ("per_tip", 5))
_MOST_KEYS = 52
_KEYS_OF_A_LARGE_SCRIPT = 30
_SEEN = "hangman.seen"


async def levels(context: DealContext) -> list[LevelInfo]:
    _, book = await book_in_use(context)
    offered = []
    for level in LEVELS:
        lengths = context.settings(HangmanSettings).lengths(level)
        pool = book.words_within(lengths.minimum, lengths.maximum)
        available = any(_is_fit(book, word, context.blocklist) for word in pool)
        offered.append(LevelInfo(level=level, note=str(lengths), available=available))
    return offered


async def deal(context: DealContext, level: str | None, limit_ms: int | None = None) -> Deal:
    """With a time limit, it is a race."""
    level = checked_level(level)
    file, book = await book_in_use(context)
    settings, blocked, added = (
        context.settings(HangmanSettings),
        context.blocklist,
        added_pictures(context),
    )
    lengths = settings.lengths(level)
    pictured_first = settings.pictured_first and not book.is_list
    words, seen = draw(
        book.words_within(lengths.minimum, lengths.maximum),
        SESSION_WORDS,
        context.random,
        seen=await context.recall(_SEEN) or (),
        first=book.pictured.union(added) if pictured_first else (),
        is_fit=lambda word: _is_fit(book, word, blocked),
    )
    if not words:
        raise Refusal(
            Code.UNAVAILABLE, f"The word file has no word of {lengths}. Choose another level."
        )
    is_large_script = len(book.alphabet) > _MOST_KEYS
    setup = {
        "rules": RULES_VERSION,
        "level": level,
        "lengths": str(lengths),
        "scoring": {name: points * (1 + LEVELS.index(level)) for name, points in _POINTS},
        "book": file.hash,
        "alphabet": "" if is_large_script else book.alphabet,
        "blocked": sorted(blocked),
        "seed": context.random.getrandbits(52),
        "limit_ms": limit_ms,
        "words": [
            {
                "word": word,
                "phrases": [with_gaps(phrase, word) for phrase in phrases_for(book, word, blocked)],
                "picture": picture_for(word, book.language),
                "picture_file": added.get(word),
                "alphabet": _some_keys(word, book, context.random) if is_large_script else None,
            }
            for word in words
        ],
    }
    pictures = sorted({added[word] for word in words if word in added})
    return Deal(
        setup,
        summary=level.capitalize(),
        content=(file.hash, *pictures),
        remember={_SEEN: seen} if limit_ms is None else {},
    )


def _is_fit(book: WordBook, word: str, blocked: frozenset[str]) -> bool:
    """Not blocked by managers, nor, in a book, left without a tip by what they blocked."""
    if is_added(word, blocked):
        return False
    return book.is_list or not book.words[word] or bool(phrases_for(book, word, blocked))


def _some_keys(word: str, book: WordBook, random: Random) -> str:
    """Korean or Chinese has too many characters for a screen: offer the word's among others."""
    needed = keys_of(word)
    others = [key for key in book.alphabet if key not in needed]
    wanted = min(len(others), max(len(needed), _KEYS_OF_A_LARGE_SCRIPT - len(needed)))
    return "".join(sorted([*needed, *random.sample(others, wanted)]))
