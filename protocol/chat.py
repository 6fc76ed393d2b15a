"""Chat, in the lobby and in rooms."""

from protocol.base import Id, Message, Model, Ok, Repeatable, Request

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


class Say(Request[Ok]):
    """Say something in a room you have entered, or with no `room` in the lobby."""

    type = "say"
    text: str
    room: Id | None = None


class ListChat(Repeatable[Chat]):
    """What was said lately in a room you have entered, or with no `room` in the lobby."""

    type = "list_chat"
    room: Id | None = None
