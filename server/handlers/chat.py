"""Chat, in the lobby, in rooms and in tournaments."""

from protocol.base import Ok
from protocol.chat import Chat, ChatLog, DeleteChatLine, ListChat, ListChatLog, Say
from protocol.errors import Code, Refusal
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.managing.server_rules import without_code
from server.services import Services
from server.sessions.session import Session


@handles(Say, Role.PLAYER)
async def say(services: Services, session: Session, request: Say) -> Ok:
    if services.covers.of(session.number).text is not None:
        raise Refusal(Code.FORBIDDEN, "A manager has asked for your attention.")
    services.chat.say(session, request.text, request.room, request.tournament)
    return Ok()


@handles(ListChat, Role.PLAYER)
async def list_chat(services: Services, session: Session, request: ListChat) -> Chat:
    return services.chat.recent(session, request.room, request.tournament)


@handles(ListChatLog, Role.MANAGER)
async def list_chat_log(services: Services, session: Session, request: ListChatLog) -> ChatLog:
    lines = services.chat.everything(request.before, PAGE)
    return ChatLog(lines=lines, next=next_before([line.line for line in lines]))


@handles(DeleteChatLine, Role.MANAGER)
async def delete_chat_line(services: Services, session: Session, request: DeleteChatLine) -> Ok:
    said = services.chat.find(request.line)
    text = without_code(said.line.text, services.settings.rules)
    what = f"deleted what {said.line.name} said in {said.place}: {text}"
    await services.audit.note_first(session.account.name, what)
    services.chat.delete([said])
    return Ok()
