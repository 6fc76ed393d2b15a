"""Sudoku's requests that belong to no room."""

from protocol.sudoku import (
    Collections,
    GetLesson,
    Lesson,
    ListCollections,
    ListTechniques,
    Technique,
    Techniques,
)
from server.games.sudoku.dealer import collections
from server.games.sudoku.game import GAME
from server.games.sudoku.puzzles.practice import TECHNIQUES
from server.games.sudoku.teaching import make_lesson
from server.handlers.base import Role, handles
from server.services import Services
from server.sessions.session import Session


@handles(ListCollections, Role.PLAYER, slow=True)
async def list_collections(
    services: Services, session: Session, request: ListCollections
) -> Collections:
    return Collections(
        collections=await collections(services.dealing.context(GAME, session.number))
    )


@handles(ListTechniques, Role.PLAYER)
async def list_techniques(
    services: Services, session: Session, request: ListTechniques
) -> Techniques:
    return Techniques(techniques=[Technique(name=n, note=note) for n, note in TECHNIQUES.items()])


@handles(GetLesson, Role.PLAYER, slow=True)
async def get_lesson(services: Services, session: Session, request: GetLesson) -> Lesson:
    return await services.dealing.context(GAME, session.number).compute_once(make_lesson)
