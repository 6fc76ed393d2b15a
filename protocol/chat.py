"""Chat, in the lobby, in rooms and in tournaments."""

from typing import Annotated

from protocol.base import Id, Message, Model, Ok, Repeatable, Request
from protocol.revisions import Since

LONGEST_LINE = 200


class ChatLine(Model):
    """`line` rises with each line on the server. A `spectator` has no seat in that room."""

    line: int
    name: str
    text: str
    spectator: bool = False


class Chat(Message):
    """Oldest first: the recent lines as a reply, and new ones as a push. No `room` is the lobby."""

    type = "chat"
    room: int | None = None
    lines: list[ChatLine]
    tournament: int | None = None


class Say(Request[Ok]):
    """Say something in a room you have entered, a tournament you watch, or else the lobby."""

    type = "say"
    text: str
    room: Id | None = None
    tournament: Annotated[Id | None, Since(1)] = None


class ListChat(Repeatable[Chat]):
    """What was said lately in a room you have entered, a tournament you watch, or the lobby."""

    type = "list_chat"
    room: Id | None = None
    tournament: Annotated[Id | None, Since(1)] = None


class ChatDeleted(Message):
    """Push: take these `lines` off the screen, or with `everything` all that is there."""

    type = "chat_deleted"
    lines: list[int] = []
    everything: bool = False


class LoggedLine(ChatLine):
    """`at` is Unix time, and `place` says where it was said."""

    at: int
    place: str
    deleted: bool


class ChatLog(Message):
    """Newest first."""

    type = "chat_log"
    lines: list[LoggedLine]
    next: int | None = None


class ListChatLog(Repeatable[ChatLog]):
    """For managers: what has been said lately, anywhere."""

    type = "list_chat_log"
    before: Id | None = None


class DeleteChatLine(Request[Ok]):
    """For managers: take a line off every screen."""

    type = "delete_chat_line"
    line: Id
