"""Managers' requests about hangman's levels."""

from protocol.errors import Code, Refusal
from protocol.hangman import (
    GetHangmanLevels,
    HangmanLevels,
    HangmanSettings,
    SetHangmanDealing,
    SetHangmanLevel,
)
from server.games.hangman.game import GAME
from server.games.hangman.levels import changed_lengths, count_words
from server.handlers.base import Role, handles
from server.services import Services
from server.sessions.session import Session

_DEALING = {
    ("pictured_first", True): "pictured words first",
    ("pictured_first", False): "all words alike",
    ("less_common", True): "only a book's less common words",
    ("less_common", False): "a book's common words too",
}


@handles(GetHangmanLevels, Role.MANAGER, slow=True)
async def get_levels(
    services: Services, session: Session, request: GetHangmanLevels
) -> HangmanLevels:
    return await count_words(services.dealing.context(GAME, session.number))


@handles(SetHangmanLevel, Role.MANAGER)
async def set_level(
    services: Services, session: Session, request: SetHangmanLevel
) -> HangmanLevels:
    levels = await count_words(services.dealing.context(GAME, session.number))
    lengths = changed_lengths(levels, request)
    settings = await services.settings.change(
        GAME.name, HangmanSettings, **{request.level: lengths}
    )
    await services.audit.note(
        session.account.name, f"set hangman's {request.level} level to {lengths}"
    )
    return HangmanLevels(settings=settings, counts=levels.counts)


@handles(SetHangmanDealing, Role.MANAGER)
async def set_dealing(
    services: Services, session: Session, request: SetHangmanDealing
) -> HangmanLevels:
    changes = request.model_dump(exclude_none=True)
    if not changes:
        raise Refusal(Code.BAD_REQUEST, "Give pictured_first, less_common or both.")
    await services.settings.change(GAME.name, HangmanSettings, **changes)
    dealt = " and ".join(_DEALING[change] for change in changes.items())
    await services.audit.note(session.account.name, f"set hangman to deal {dealt}")
    return await count_words(services.dealing.context(GAME, session.number))
