"""A few lines on what a word file offers, for `check-words` and a manager's preview."""

from protocol.hangman import LEVELS, HangmanLevels, HangmanSettings
from server.games.hangman.deck.deck import Deck
from server.games.hangman.deck.pools import Pool, Pools
from server.games.hangman.words.languages import UNKNOWN

_SAMPLES = 6
_SAMPLES_WIDTH = 42


def summarise(
    deck: Deck, encoding: str | None, pools: Pools, settings: HangmanSettings
) -> list[str]:
    kind = "A word list" if deck.is_list else "A book"
    language = "unknown" if deck.language == UNKNOWN else deck.language
    read_as = f"{encoding}, " if encoding else ""
    size = len(deck.words)
    explained = sum(
        any(sense.pictures and sense.definition for sense in deck.senses_of(deck.words[number]))
        for number in range(size)
        if deck.pictured[number]
    )
    lines = [
        f"{kind} with {size:,} playable words ({read_as}language: {language})",
        f"Letters: {deck.alphabet[:60]}",
        f"With a picture and a meaning: {_share(explained, size)}",
        "",
        f"{'Level':<7}{'Words':>7}{'With a picture':>16}  Samples",
    ]
    levels = HangmanLevels(settings=settings, counts=pools.counts(settings))
    for level in LEVELS:
        words, pictured = levels.count_within(settings.lengths(level))
        dealt_first = next(filter(len, pools.within(settings.lengths(level), settings)), None)
        samples = (
            _samples(deck, dealt_first) if dealt_first else "none, so this level is greyed out"
        )
        lines.append(f"{level:<7}{words:>7,}{_share(pictured, words):>16}  {samples}")
    return lines


def _share(part: int, whole: int) -> str:
    return f"{part:,} ({part * 100 // whole}%)" if whole else "-"


def _samples(deck: Deck, pool: Pool) -> str:
    places = range(0, len(pool), max(1, len(pool) // _SAMPLES))[:_SAMPLES]
    samples = sorted(deck.words[pool[place]] for place in places)
    while len(samples) > 1 and len(", ".join(samples)) > _SAMPLES_WIDTH:
        samples.pop(len(samples) // 2)
    return ", ".join(samples)
