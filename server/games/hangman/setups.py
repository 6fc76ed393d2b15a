"""What a deal stores, and the session that starts from it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from protocol.hangman import LEVELS, NO_TIP, Lengths
from server.games.dealing import Deal, DealContext, Setup
from server.games.hangman.deck.deck import Deck
from server.games.hangman.deck.pools import ANY_LENGTH
from server.games.hangman.state import DealtWord, Mode, Scoring, Session, Terms
from server.games.hangman.uploads import Source, added_pictures
from server.games.hangman.words.letters import keys_of, length_of

RULES_VERSION = 2

# For easy; medium doubles them and hard trebles them.
_POINTS = {"for_winning": 40, "per_life": 10, "per_tip": 5, "for_no_tip": 50}
_MOST_KEYS = 52
_KEYS_OF_A_LARGE_SCRIPT = 30


class Pick(NamedTuple):
    """A word of a file, and the level at which it scores."""

    source: Source
    number: int
    level: str

    @property
    def word(self) -> str:
        return self.source.deck.words[self.number]


class Options(NamedTuple):
    """`board` is for the day's word. Missed words have none, and any other has its level's."""

    mode: Mode
    lengths: Lengths = ANY_LENGTH
    no_tip: bool = False
    board: str | None = None
    limit_ms: int | None = None

    def board_at(self, level: str) -> str | None:
        if self.mode in (Mode.DAILY, Mode.MISSED):
            return self.board
        return f"{level}_{NO_TIP}" if self.no_tip else level


def deal_of(context: DealContext, picks: Sequence[Pick], options: Options, summary: str) -> Deal:
    """A file never changes, so the setup says where its tips are instead of holding them."""
    added = added_pictures(context)
    sources = {pick.source.file.hash: pick.source for pick in picks}
    books = list(sources)
    lengths = {length_of(pick.word) for pick in picks}
    blocked = {word for source in sources.values() for word in source.pools.blocked_words}
    setup = {
        "rules": RULES_VERSION,
        "mode": options.mode.value,
        "lengths": "any length" if options.lengths == ANY_LENGTH else str(options.lengths),
        "no_tip": options.no_tip,
        "levels": {
            level: {"board": options.board_at(level), **_points_at(level)}
            for level in dict.fromkeys(pick.level for pick in picks)
        },
        "books": books,
        "blocked": sorted(word for word in blocked if length_of(word) in lengths),
        "seed": context.random.getrandbits(52),
        "limit_ms": options.limit_ms,
        "words": [
            [
                pick.word,
                pick.level,
                books.index(pick.source.file.hash),
                pick.source.pools.fair_tips(pick.source.deck, pick.number),
                added.get(pick.word),
                _some_keys(pick.word, pick.source.deck, context.random),
            ]
            for pick in picks
        ],
    }
    pictures = sorted({added[pick.word] for pick in picks if pick.word in added})
    return Deal(
        setup,
        summary=f"{summary}, no tip" if options.no_tip else summary,
        content=(*books, *pictures),
        # Others are to get the same words, and a spectator of a race sees none.
        watchable=options.mode not in (Mode.DAILY, Mode.WORK),
    )


def start(setup: Setup, content: Mapping[str, Any]) -> Session:
    if setup["rules"] == 1:
        mode = Mode.SESSION if setup["limit_ms"] is None else Mode.RACE
        words = tuple(_word_of_rules_1(dealt, setup, content) for dealt in setup["words"])
    else:
        mode = Mode(setup["mode"])
        words = tuple(_word(dealt, setup, content) for dealt in setup["words"])
    terms = Terms(
        rules=setup["rules"],
        mode=mode,
        lengths=setup["lengths"],
        words=words,
        no_tip=setup.get("no_tip", False),
        blocked=frozenset(setup["blocked"]),
        seed=setup["seed"],
    )
    return Session(terms, setup["limit_ms"], order=tuple(range(len(words))))


def _word(dealt: Sequence[Any], setup: Setup, content: Mapping[str, Any]) -> DealtWord:
    word, level, book, places, picture_file, keys = dealt
    deck: Deck = content[setup["books"][book]]
    phrases = dict(enumerate(deck.phrases_of(word)))
    return DealtWord(
        word=word,
        # A later dictionary may have fewer senses, and a tip that was paid for must still replay.
        tips=tuple(phrases.get(place, "") for place in places),
        picture=content[picture_file] if picture_file else None,
        alphabet=keys or deck.alphabet,
        language=deck.language,
        scoring=Scoring(level, **setup["levels"][level]),
        deck=deck,
    )


def _word_of_rules_1(
    dealt: Mapping[str, Any], setup: Setup, content: Mapping[str, Any]
) -> DealtWord:
    return DealtWord(
        word=dealt["word"],
        tips=tuple(dealt["phrases"]),
        picture=content[dealt["picture_file"]] if dealt["picture_file"] else dealt["picture"],
        alphabet=dealt["alphabet"] or setup["alphabet"],
        language="",  # These rules lowered a guess alike in every language.
        scoring=Scoring(setup["level"], setup["level"], **setup["scoring"]),
        deck=content[setup["book"]],
    )


def _points_at(level: str) -> dict[str, int]:
    return {name: points * (1 + LEVELS.index(level)) for name, points in _POINTS.items()}


def _some_keys(word: str, deck: Deck, random: Random) -> str | None:
    """Korean or Chinese has too many characters for a screen: offer the word's among others."""
    if len(deck.alphabet) <= _MOST_KEYS:
        return None
    needed = keys_of(word)
    wanted = max(len(needed), _KEYS_OF_A_LARGE_SCRIPT - len(needed))
    drawn = random.sample(deck.alphabet, min(len(deck.alphabet), wanted + len(needed)))
    others = [key for key in drawn if key not in needed]
    return "".join(sorted([*needed, *others[:wanted]]))
