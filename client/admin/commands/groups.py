"""Classes and clubs."""

from pathlib import Path
from typing import Annotated

import typer

from client.admin.keeping import keep_and_describe
from client.connection import Connection
from client.games.registry import admin_entries
from client.managing import script, wording
from client.managing.file_options import (
    Allow,
    Columns,
    Encoding,
    Language,
    LeaveOut,
    ReadAs,
    reading_of,
)
from client.managing.requests import OnProgress, request_with_retry
from client.managing.script import AsJson, Yes, say
from protocol import groups as wire
from protocol.managing import ListPlayers
from protocol.rosters import ListGroups
from protocol.scores import GetTopTen

Names = Annotated[list[str] | None, typer.Argument(metavar="NAME...")]


def groups(
    context: typer.Context,
    archived: Annotated[bool, typer.Option("--archived", help="Those put away too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the groups."""
    pages = script.ask_for_all(context, ListGroups(archived=archived))
    listed = [group for page in pages for group in page.groups]
    rows = ((group.name, group.players, "archived" if group.archived else "") for group in listed)
    empty = "There are no groups. import-players and `group add` make them."
    script.print_list(listed, as_json, ["Group", "Players", ""], rows, empty)


def create(context: typer.Context, group: str) -> None:
    """Make an empty group."""
    _say_size(script.ask(context, wire.CreateGroup(group=group)))


def add(
    context: typer.Context,
    group: str,
    names: Names = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="GROUP", help="Everyone in that group.")
    ] = None,
) -> None:
    """Add players to a group, making it if need be. They stay in their other groups."""
    _say_size(script.ask(context, wire.AddToGroup(group=group, names=names or [], source=source)))


def move(context: typer.Context, source: str, group: str, names: Names = None) -> None:
    """Move the named players, or all, from SOURCE to GROUP, making it if need be."""
    request = wire.AddToGroup(group=group, names=names or [], source=source, move=True)
    _say_size(script.ask(context, request))


def remove(context: typer.Context, group: str, names: Names = None) -> None:
    """Take players out of a group. They keep their accounts."""
    _say_size(script.ask(context, wire.RemoveFromGroup(group=group, names=names or [])))


def show(context: typer.Context, group: str, as_json: AsJson = False) -> None:
    """Show a group's own settings and its players."""
    details = script.ask(context, wire.ShowGroup(group=group))
    pages = script.ask_for_all(context, ListPlayers(group=group))
    members = [member for page in pages for member in page.players]
    if as_json:
        script.print_json({**dict(details), "members": members})
        return
    _print_settings(details)
    rows = ((member.number, member.name, ", ".join(member.groups)) for member in members)
    script.print_table(["Number", "Name", "Groups"], rows, "It has no players.")


def rename(context: typer.Context, group: str, new_name: str) -> None:
    """Rename a group."""
    now = script.ask(context, wire.RenameGroup(group=group, new_name=new_name))
    say(f"{group} is now called {now.name}.")


def delete(context: typer.Context, group: str, yes: Yes = False) -> None:
    """Delete a group and its assignments. Its players stay."""
    script.confirm(f"Delete {group}? {wording.DELETING_A_GROUP}", yes)
    script.ask(context, wire.DeleteGroup(group=group))
    say(f"{group} has been deleted.")


def archive(
    context: typer.Context,
    groups: Annotated[list[str], typer.Argument(metavar="GROUP...")],
    all_leave: Annotated[
        bool, typer.Option("--all-leave", help="Their players leave their other groups too.")
    ] = False,
) -> None:
    """Put a year's groups away. Their reports stay, and their leavers come off the lists."""
    done = script.ask(context, wire.ArchiveGroups(groups=groups, all_leave=all_leave))
    say(wording.archived(done))


def unarchive(context: typer.Context, group: str) -> None:
    """Bring an archived group back, with its players."""
    script.ask(context, wire.ArchiveGroups(groups=[group], archived=False))
    say(f"{group} is back.")


def rules(
    context: typer.Context,
    group: str,
    opening: Annotated[list[str] | None, typer.Option("--open", metavar="GAME")] = None,
    closing: Annotated[list[str] | None, typer.Option("--close", metavar="GAME")] = None,
    chat: Annotated[bool | None, typer.Option("--chat/--no-chat")] = None,
    usual: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="A game, a kind of file, or chat: as for everyone."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a group's own settings, after changing any given."""
    if both := set(opening or ()) & set(closing or ()):
        script.fail(f"{both.pop()} can't be both opened and closed", 2)
    following = set(usual or ())
    kinds = following & {kind.kind for game in admin_entries().values() for kind in game.uploads}
    games: dict[str, wire.Switch] = dict.fromkeys(following - kinds - {"chat"}, "server")
    games.update(dict.fromkeys(opening or (), "on"))
    games.update(dict.fromkeys(closing or (), "off"))
    switch: wire.Switch | None = "server" if "chat" in following else None
    if chat is not None:
        switch = "on" if chat else "off"
    request = wire.SetGroup(group=group, games=games, chat=switch, files=dict.fromkeys(kinds))
    details = script.ask(context, request)
    if as_json:
        script.print_json(details)
    else:
        _print_settings(details)


def set_file(
    context: typer.Context,
    group: str,
    file: Path,
    kind: Annotated[str, typer.Option(help="As `files` lists them.")] = "words",
    encoding: Encoding = None,
    language: Language = None,
    read_as: ReadAs = None,
    column: Columns = None,
    leave_out: LeaveOut = None,
    allow: Allow = None,
) -> None:
    """Give a group its own word file, or file of another kind. Everyone else keeps theirs."""
    reading = reading_of(encoding, {"language": language, "as": read_as}, column, leave_out, allow)

    async def work(connection: Connection, report: OnProgress) -> wire.GroupDetails:
        await connection.request(wire.ShowGroup(group=group))
        kept = await keep_and_describe(connection, file, kind, reading, report)
        return await request_with_retry(
            connection, wire.SetGroup(group=group, files={kind: kept.file})
        )

    _print_settings(script.run_with_progress(context, work))


def top_ten(
    context: typer.Context, group: str, game: str, level: str | None = None, as_json: AsJson = False
) -> None:
    """Show a group's own top 10."""
    top = script.ask(context, GetTopTen(game=game, level=level, group=group))
    rows = ((row.rank, row.name, row.score) for row in top.rows)
    script.print_list(top.rows, as_json, ["Rank", "Name", "Score"], rows, "Nobody is ranked yet.")


def _say_size(group: wire.GroupDetails) -> None:
    say(f"{group.name} has {wording.count(group.players, 'player')}.")


def _print_settings(group: wire.GroupDetails) -> None:
    own = [f"{kind}: {name}" for kind, name in group.files.items()]
    own += (f"{game}: {wording.openness(is_open).lower()}" for game, is_open in group.games.items())
    if group.chat is not None:
        own.append(f"chat: {wording.on_or_off(group.chat).lower()}")
    name = f"{group.name} (archived)" if group.archived else group.name
    say(f"{name} has its own {'; '.join(own)}." if own else f"{name} has no settings of its own.")


_GROUP = script.command_group(
    *(create, add, move, remove, show, rename, delete),
    *(archive, unarchive, rules, set_file, top_ten),
    help="Make and change classes and clubs.",
)
COMMANDS = script.command_group(groups)
COMMANDS.add_typer(_GROUP, name="group")
