"""What managers do with classes and clubs. `list_groups` is in `rosters`."""

from typing import Annotated, Literal

from pydantic import Field

from protocol.base import Label, Message, Ok, Repeatable, Request

Names = Annotated[list[Label], Field(max_length=1000)]
# A group's own setting, or `server` to follow the server's.
Switch = Literal["on", "off", "server"]


class GroupDetails(Message):
    """`chat`, `games` and `files` (a name by kind) hold only what is the group's own."""

    type = "group"
    name: str
    players: int
    archived: bool
    chat: bool | None
    games: dict[str, bool]
    files: dict[str, str]


class ShowGroup(Repeatable[GroupDetails]):
    """`list_players` gives its members."""

    type = "show_group"
    group: Label


class CreateGroup(Request[GroupDetails]):
    """An archived group of that name is renamed, with its year."""

    type = "create_group"
    group: Label


class RenameGroup(Request[GroupDetails]):
    """Its assignments and reports follow."""

    type = "rename_group"
    group: Label
    new_name: Label


class DeleteGroup(Request[Ok]):
    """Its assignments go too. Its players stay, with their results."""

    type = "delete_group"
    group: Label


class AddToGroup(Request[GroupDetails]):
    """Add players by name, and everyone in `source`. The group is made if need be.

    They stay in their other groups. With `move` they leave `source`, and `names`, if there are
    any, says which of its players go.
    """

    type = "add_to_group"
    group: Label
    names: Names = []
    source: Label | None = None
    move: bool = False


class RemoveFromGroup(Request[GroupDetails]):
    """They keep their accounts."""

    type = "remove_from_group"
    group: Label
    names: Names


class SetGroup(Request[GroupDetails]):
    """Change those given. `files` maps a kind to a kept file, or to nil for the server's."""

    type = "set_group"
    group: Label
    chat: Switch | None = None
    games: dict[Label, Switch] = {}
    files: dict[Label, Label | None] = {}


class GroupsArchived(Message):
    """Of their players, `leavers` are off the lists, and `staying` are in some other group."""

    type = "groups_archived"
    leavers: int
    staying: int


class ArchiveGroups(Request[GroupsArchived]):
    """Put groups away, or bring them back. With `all_leave`, players quit their other groups."""

    type = "archive_groups"
    groups: Annotated[list[Label], Field(min_length=1, max_length=100)]
    archived: bool = True
    all_leave: bool = False


class MergePlayers(Request[Ok]):
    """Give the results, games and groups of the player `name` to `into`, and delete `name`."""

    type = "merge_players"
    name: Label
    into: Label
