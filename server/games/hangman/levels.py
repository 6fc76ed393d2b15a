"""The levels: what each holds now, and how managers may change them."""

from protocol.errors import Code, Refusal
from protocol.hangman import (
    LEVELS,
    HangmanLevels,
    HangmanSettings,
    LengthCount,
    Lengths,
    SetHangmanLevel,
)
from server.games.dealing import DealContext
from server.games.hangman.uploads import added_pictures, book_in_use
from server.moderation.blocklist import is_added


def checked_level(level: str | None) -> str:
    if level is None:
        return LEVELS[0]
    if level not in LEVELS:
        raise Refusal(Code.BAD_REQUEST, "Hangman's levels are easy, medium and hard.")
    return level


async def count_words(context: DealContext) -> HangmanLevels:
    _, book = await book_in_use(context)
    pictured, blocked = book.pictured.union(added_pictures(context)), context.blocklist
    counts = []
    for length, group in book.by_length.items():
        words = group.words
        fit = [word for word in words if not is_added(word, blocked)] if blocked else words
        counts.append(
            LengthCount(length=length, words=len(fit), pictured=len(pictured.intersection(fit)))
        )
    return HangmanLevels(settings=context.settings(HangmanSettings), counts=counts)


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
