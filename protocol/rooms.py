"""Rooms, whichever game they host."""

from typing import Annotated, Any

from pydantic import ConfigDict

from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.revisions import Since


class Player(Model):
    """Who holds a seat. The computer, and a deleted account, have no number."""

    number: int | None
    name: str


class Absence(Model):
    """A seat whose player is not in the room, and the wait until the game can be claimed."""

    seat: int
    claim_in_ms: int


class State(Message):
    """A room as one seat sees it: a reply, and a push when what that seat sees changes.

    `players` has nil for a free seat. `elapsed_ms` is the room's clock as the frame was sent;
    times in the `view` are on that clock. `code` lets a friend into a private room. `event`
    names the race or tournament the room belongs to, as `race:3` or `tournament:1`.
    `cancelled` says why, if the room was ended with no result.
    """

    type = "state"
    room: int
    game: str
    status: str
    version: int
    seat: int | None
    seq: int
    view: dict[str, Any]
    players: list[Player | None] = []
    elapsed_ms: int = 0
    code: str | None = None
    event: str | None = None
    cancelled: str | None = None


class Attendance(Message):
    """Push: who is missing from a game in play, on entering it and whenever that changes."""

    type = "attendance"
    room: int
    absent: list[Absence]


class Invitation(Message):
    """Push: a seat is kept for you. `join_room` accepts and `cancel_room` declines."""

    type = "invitation"
    room: int
    game: str
    name: str
    summary: str
    rematch_of: int | None = None
    number: int | None = None
    seat: int | None = None


class CreateRoom(Repeatable[State]):
    """Open a room. Each game adds options of its own; the same `key` returns the same room.

    A `private` room is unlisted and entered by its code. `invite` keeps the free seat for the
    player of that name. `assignment` opens, or returns to, work that was set.
    """

    model_config = ConfigDict(extra="allow")

    type = "create_room"
    game: Label
    level: Label | None = None
    key: Label | Id | None = None
    private: bool = False
    invite: Label | None = None
    assignment: Annotated[Id | None, Since(1)] = None


class JoinRoom(Repeatable[State]):
    """Take a free seat or return to your own, and start the room's pushes."""

    type = "join_room"
    room: Id


class JoinByCode(Repeatable[State]):
    """Enter a private room: in its free seat, or as a spectator if there is none."""

    type = "join_by_code"
    code: Label


class WatchRoom(Repeatable[State]):
    """Follow a public room as a spectator."""

    type = "watch_room"
    room: Id


class LeaveRoom(Repeatable[Ok]):
    """Stop a room's pushes. Your seat and the game are kept."""

    type = "leave_room"
    room: Id


class CancelRoom(Request[Ok]):
    """Close a room of yours that is still waiting, or decline an invitation to one."""

    type = "cancel_room"
    room: Id


class Act(Repeatable[State]):
    """Do something in a room. `seq` is the one in your latest state, so a resend plays once."""

    type = "act"
    room: Id
    seq: int
    action: dict[str, Any]


class ClaimGame(Request[State]):
    """Win a game whose other player has been gone too long."""

    type = "claim_game"
    room: Id


class Rematch(Repeatable[State]):
    """Ask to play a finished game again, or accept that offer. The reply is the new room."""

    type = "rematch"
    room: Id


class RoomSummary(Model):
    """A room in a list. `summary` describes it in a few words."""

    room: int
    game: str
    status: str
    summary: str
    players: list[Player | None]
    event: str | None = None


class Rooms(Message):
    """Newest first. `next` is the `before` that gives the following page, or nil."""

    type = "rooms"
    rooms: list[RoomSummary]
    next: int | None = None


class ListRooms(Repeatable[Rooms]):
    """Your unfinished rooms, or with `finished` your past ones, of one game or all."""

    type = "list_rooms"
    finished: bool = False
    game: Label | None = None
    before: Id | None = None
