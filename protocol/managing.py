"""What managers ask for. In a list, `next` is the `start` or `before` of the following page."""

from typing import Annotated, Literal

from pydantic import Field

from protocol.accounts import Secret
from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.revisions import Since
from protocol.rooms import RoomSummary

MAX_ANNOUNCEMENT_LENGTH = 300

Registration = Literal["open", "code", "closed"]


class FirstManager(Message):
    """Told only on the host: one is `wanted` if there is none, and `only` names a sole one."""

    type = "first_manager"
    wanted: bool
    only: str | None = None


class GetFirstManager(Repeatable[FirstManager]):
    """Needs no sign-in."""

    type = "first_manager"


class AddFirstManager(Request[Ok]):
    """Only for a connection that showed the secret in the server's data folder."""

    type = "add_first_manager"
    name: Label
    password: Secret = Field(repr=False)


class AddManager(Request[Ok]):
    """A player's name is refused as `name_taken`, unless `promote` is set."""

    type = "add_manager"
    name: Label
    password: Secret = Field(repr=False)
    promote: bool = False


class RemoveManager(Request[Ok]):
    """Make a manager an ordinary player. The last one is refused."""

    type = "remove_manager"
    name: Label


class Member(Model):
    """An account, as managers see it. `group` is the first of its `groups`."""

    number: int
    name: str
    role: str
    group: str | None
    online: bool
    muted: bool
    banned: bool
    groups: list[str] = []


class Players(Message):
    """In order of name."""

    type = "players"
    players: list[Member]
    next: int | None = None


class ListPlayers(Repeatable[Players]):
    """Accounts whose name holds `search`, or whose number or group is `search`.

    With no `search`, leavers are left out. `group` keeps to its members.
    """

    type = "list_players"
    search: Label = ""
    role: Literal["player", "manager"] | None = None
    start: Id = 0
    group: Annotated[Label | None, Since(1)] = None


class Visitor(Model):
    """Someone signed in, with the unfinished rooms that they have open.

    `progress` says how far they are in a game that they play alone, as "4 of 10".
    """

    number: int
    name: str
    address: str
    playing: list[RoomSummary]
    watching: list[RoomSummary]
    groups: list[str] = []
    progress: str = ""


class Online(Message):
    """In order of name. `total` counts everyone, and `games` each game's rooms in play."""

    type = "online"
    players: list[Visitor]
    total: int
    games: dict[str, int]
    next: int | None = None


class ListOnline(Repeatable[Online]):
    """Who is signed in now: everyone, or those of a `group`."""

    type = "list_online"
    start: Id = 0
    group: Annotated[Label | None, Since(1)] = None


class RenamePlayer(Request[Ok]):
    """Their scores, games and devices follow."""

    type = "rename_player"
    name: Label
    new_name: Label


class KickPlayer(Request[Ok]):
    """Close their connections. They may sign in again."""

    type = "kick_player"
    name: Label


class MutePlayer(Request[Ok]):
    """Keep them out of chat, or let them back in."""

    type = "mute_player"
    name: Label
    muted: bool = True


class BanPlayer(Request[Ok]):
    """Keep them out, or let them back in. They forfeit their games against others."""

    type = "ban_player"
    name: Label
    banned: bool = True


class DeletePlayer(Request[Ok]):
    """Remove the account and its scores for good."""

    type = "delete_player"
    name: Label


class Pin(Message):
    """It is shown this once."""

    type = "pin"
    name: str
    pin: str = Field(repr=False)


class NewPin(Request[Pin]):
    """For a player who is locked out. It replaces their PIN and their password."""

    type = "new_pin"
    name: Label


class Rules(Message):
    """`games` says of each game whether it is open."""

    type = "rules"
    registration: str
    join_code: str = Field(repr=False)
    games: dict[str, bool]
    chat: bool
    shared_computers: bool


class GetRules(Repeatable[Rules]):
    """The house rules as they are set."""

    type = "rules"


class SetRules(Request[Rules]):
    """Change those given. A `join_code` makes registration need it; if empty, one is made."""

    type = "set_rules"
    registration: Registration | None = None
    join_code: Label | None = Field(default=None, repr=False)
    games: dict[Label, bool] = {}
    chat: bool | None = None
    shared_computers: bool | None = None


class Blocklist(Message):
    """The words that managers added, and some of the accounts whose names they would refuse."""

    type = "blocklist"
    words: list[str]
    names: list[str]


class GetBlocklist(Repeatable[Blocklist]):
    """The built-in words are not listed."""

    type = "blocklist"


class ChangeBlocklist(Request[Blocklist]):
    """Add and remove single words."""

    type = "change_blocklist"
    add: list[Label] = []
    remove: list[Label] = []


class Announce(Request[Ok]):
    """Push an `announcement` to everyone who is signed in."""

    type = "announce"
    text: Annotated[str, Field(max_length=MAX_ANNOUNCEMENT_LENGTH)]


class ResetPlan(Message):
    """What a reset would do, in sentences."""

    type = "reset_plan"
    lines: list[str]


class PlanReset(Repeatable[ResetPlan]):
    """Takes what `reset` takes, and changes nothing."""

    type = "plan_reset"
    what: Literal["scores", "defaults"]
    game: Label | None = None


class ResetDone(Message):
    """`backup` is where, on the host, everything was saved first."""

    type = "reset_done"
    backup: str


class Reset(Request[ResetDone]):
    """Clear `scores`, or put levels and content back to their `defaults`: in one game, or all."""

    type = "reset"
    what: Literal["scores", "defaults"]
    game: Label | None = None


class Deed(Model):
    """`at` is Unix time."""

    at: int
    manager: str
    deed: str


class AuditLog(Message):
    """Newest first."""

    type = "audit_log"
    deeds: list[Deed]
    next: int | None = None


class ListAuditLog(Repeatable[AuditLog]):
    """What managers have done."""

    type = "list_audit_log"
    before: Id | None = None
