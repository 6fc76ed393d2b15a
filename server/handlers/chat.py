"""Chat, in the lobby and in rooms."""

from protocol.base import Ok
from protocol.chat import Chat, ListChat, Say
from server.handlers.base import Role, handles
from server.services import Services
from server.sessions.session import Session


@handles(Say, Role.PLAYER)
async def say(services: Services, session: Session, request: Say) -> Ok:
    services.chat.say(session, request.text, request.room)
    return Ok()


@handles(ListChat, Role.PLAYER)
async def list_chat(services: Services, session: Session, request: ListChat) -> Chat:
    return services.chat.recent(session, request.room)
