"""The levels: what each holds now, and how managers may change them."""

from protocol.errors import Code, Refusal
from protocol.hangman import (
    LEVELS,
    HangmanLevels,
    HangmanSettings,
    Lengths,
    SetHangmanLevel,
)
from protocol.lobby import LevelInfo
from server.games.dealing import DealContext
from server.games.hangman.uploads import source_of
from server.games.hangman.words.letters import length_of


def checked_level(level: str | None) -> str:
    if level is None:
        return LEVELS[0]
    if level not in LEVELS:
        raise Refusal(Code.BAD_REQUEST, "Hangman's levels are easy, medium and hard.")
    return level


def level_for(word: str, settings: HangmanSettings) -> str:
    """The first level that is for words of its length or longer ones."""
    length = length_of(word)
    fitting = (level for level in LEVELS if length <= (settings.lengths(level).maximum or length))
    return next(fitting, LEVELS[-1])


async def offered_levels(context: DealContext) -> list[LevelInfo]:
    settings, pools = context.settings(HangmanSettings), (await source_of(context)).pools
    ranges = {level: settings.lengths(level) for level in LEVELS}
    return [
        LevelInfo(level=level, note=str(lengths), available=any(pools.within(lengths, settings)))
        for level, lengths in ranges.items()
    ]


async def count_words(context: DealContext) -> HangmanLevels:
    settings, pools = context.settings(HangmanSettings), (await source_of(context)).pools
    return HangmanLevels(settings=settings, counts=pools.counts(settings))


def changed_lengths(levels: HangmanLevels, request: SetHangmanLevel) -> Lengths:
    """A level's range after a manager's change. Refuses a range that could not be played."""
    level = checked_level(request.level)
    if request.minimum is None and request.maximum is None:
        raise Refusal(Code.BAD_REQUEST, "Give a minimum, a maximum or both.")
    before = levels.settings.lengths(level)
    minimum = request.minimum or before.minimum
    maximum = before.maximum if request.maximum is None else request.maximum or None
    if maximum is not None and minimum > maximum:
        raise Refusal(
            Code.BAD_REQUEST, f"The minimum ({minimum}) is above the maximum ({maximum})."
        )
    lengths = Lengths(minimum=minimum, maximum=maximum)
    if not levels.count_within(lengths)[0]:
        raise Refusal(Code.BAD_REQUEST, f"The word file has no word of {lengths}.")
    return lengths
