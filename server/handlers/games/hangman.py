"""Managers' requests about hangman's levels."""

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
    await services.audit(session.account.name, f"set hangman's {request.level} level to {lengths}")
    return HangmanLevels(settings=settings, counts=levels.counts)


@handles(SetHangmanDealing, Role.MANAGER)
async def set_dealing(
    services: Services, session: Session, request: SetHangmanDealing
) -> HangmanLevels:
    await services.settings.change(
        GAME.name, HangmanSettings, pictured_first=request.pictured_first
    )
    dealt = "pictured words first" if request.pictured_first else "all words alike"
    await services.audit(session.account.name, f"set hangman to deal {dealt}")
    return await count_words(services.dealing.context(GAME, session.number))
