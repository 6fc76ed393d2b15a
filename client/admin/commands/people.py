"""Players and managers."""

import os
from typing import Annotated

import typer

from client.managing import script, wording
from client.managing.script import AsJson, OfGroup, Yes, ask, ask_for_all, say
from protocol import managing as wire
from protocol.errors import Code, Refusal
from protocol.groups import MergePlayers

_NEW_PASSWORD = "PARLOUR_NEW_PASSWORD"


def managers(context: typer.Context, as_json: AsJson = False) -> None:
    """List the managers."""
    _list(context, wire.ListPlayers(role="manager"), as_json)


def add_manager(
    context: typer.Context,
    name: str,
    promote: Annotated[bool, typer.Option("--promote", help="The name is a player's.")] = False,
) -> None:
    """Add another manager.

    PARLOUR_NEW_PASSWORD stands in for the prompt for their password.
    """
    password = os.environ.get(_NEW_PASSWORD) or script.ask_secret(
        "The new manager's password", _NEW_PASSWORD, twice=True
    )
    try:
        ask(context, wire.AddManager(name=name, password=password, promote=promote))
    except Refusal as refusal:
        if refusal.code == Code.NAME_TAKEN and not promote:
            advice = "To make that player a manager, add --promote."
            raise Refusal(refusal.code, f"{refusal} {advice}") from refusal
        raise
    say(f"{name} is now a manager.")


def remove_manager(context: typer.Context, name: str) -> None:
    """Make a manager an ordinary player."""
    ask(context, wire.RemoveManager(name=name))
    say(f"{name} is no longer a manager.")


def online(context: typer.Context, group: OfGroup = None, as_json: AsJson = False) -> None:
    """Show who is online, and what they are playing."""
    pages = ask_for_all(context, wire.ListOnline(group=group))
    visitors = [visitor for page in pages for visitor in page.players]
    if as_json:
        script.print_json(visitors)
        return
    rows = (
        (v.name, ", ".join(v.groups), v.address, wording.doing(v), v.progress) for v in visitors
    )
    script.print_table(["Name", "Group", "From", "Doing", "Progress"], rows, "")
    say(wording.online_summary(pages[0]))


def players(
    context: typer.Context,
    search: Annotated[str, typer.Argument(help="Part of a name, or a number or group.")] = "",
    as_json: AsJson = False,
) -> None:
    """List or find accounts."""
    _list(context, wire.ListPlayers(search=search), as_json)


def rename_player(context: typer.Context, name: str, new_name: str) -> None:
    """Rename a player. Their scores and devices follow."""
    ask(context, wire.RenamePlayer(name=name, new_name=new_name))
    say(f"{name} is now called {new_name}.")


def new_pin(context: typer.Context, name: str, as_json: AsJson = False) -> None:
    """Replace a locked-out player's PIN and password."""
    pin = ask(context, wire.NewPin(name=name))
    if as_json:
        script.print_json(pin)
    else:
        say(f"The PIN for {pin.name} is {pin.pin}")


def kick(context: typer.Context, name: str) -> None:
    """Sign a player out. They may come back."""
    ask(context, wire.KickPlayer(name=name))
    say(f"{name} has been signed out.")


def mute(context: typer.Context, name: str) -> None:
    """Keep a player out of chat."""
    ask(context, wire.MutePlayer(name=name))
    say(f"{name} is muted.")


def unmute(context: typer.Context, name: str) -> None:
    """Let a player chat again."""
    ask(context, wire.MutePlayer(name=name, muted=False))
    say(f"{name} can chat again.")


def ban(context: typer.Context, name: str) -> None:
    """Keep a player out. Their opponents win."""
    ask(context, wire.BanPlayer(name=name))
    say(f"{name} is banned.")


def unban(context: typer.Context, name: str) -> None:
    """Let a banned player back in."""
    ask(context, wire.BanPlayer(name=name, banned=False))
    say(f"{name} can sign in again.")


def delete_player(context: typer.Context, name: str, yes: Yes = False) -> None:
    """Delete a player and their scores, for good."""
    script.confirm(f"Delete {name} and all their scores, for good?", yes)
    ask(context, wire.DeletePlayer(name=name))
    say(f"{name} has been deleted.")


def merge_players(context: typer.Context, stray: str, into: str, yes: Yes = False) -> None:
    """Give a stray account's results, games and groups to the right one, and delete it."""
    script.confirm(f"Move everything of {stray}'s to {into}, and delete {stray}?", yes)
    ask(context, MergePlayers(name=stray, into=into))
    say(f"{stray} has been merged into {into}.")


def _list(context: typer.Context, request: wire.ListPlayers, as_json: bool) -> None:
    members = [member for page in ask_for_all(context, request) for member in page.players]
    rows = ((m.number, m.name, wording.groups_of(m), wording.account_status(m)) for m in members)
    columns = ["Number", "Name", "Group", "Status"]
    script.print_list(members, as_json, columns, rows, "Nobody matches.")


COMMANDS = script.command_group(
    *(managers, add_manager, remove_manager, online, players),
    *(rename_player, new_pin, kick, mute, unmute, ban, unban, delete_player, merge_players),
)
