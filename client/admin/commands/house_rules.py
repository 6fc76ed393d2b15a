"""The house rules, the blocklist, announcements and the audit log."""

from typing import Annotated

import typer

from client.connection import Connection
from client.managing import script, wording
from client.managing.requests import pages
from client.managing.script import AsJson, ask, run, say
from protocol.managing import Announce, ChangeBlocklist, Deed, ListAuditLog, Registration, SetRules


def rules(
    context: typer.Context,
    registration: Annotated[Registration | None, typer.Option(help="For new names.")] = None,
    join_code: Annotated[
        str | None, typer.Option(metavar="CODE", help="New names must give this.")
    ] = None,
    opening: Annotated[list[str] | None, typer.Option("--open", metavar="GAME")] = None,
    closing: Annotated[
        list[str] | None, typer.Option("--close", metavar="GAME", help="Games in play go on.")
    ] = None,
    chat: Annotated[bool | None, typer.Option("--chat/--no-chat")] = None,
    shared_computers: Annotated[
        bool | None,
        typer.Option("--shared-computers/--no-shared-computers", help="Devices remember nobody."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the house rules, after changing any given."""
    if both := set(opening or ()) & set(closing or ()):
        script.fail(f"{both.pop()} can't be both opened and closed", 2)
    request = SetRules(
        registration=registration,
        join_code=join_code,
        games=dict.fromkeys(opening or (), True) | dict.fromkeys(closing or (), False),
        chat=chat,
        shared_computers=shared_computers,
    )
    now = ask(context, request)
    rows = [
        ("Registration", wording.registration(now)),
        *((game.capitalize(), wording.openness(on)) for game, on in now.games.items()),
        ("Chat", wording.on_or_off(now.chat)),
        ("Shared computers", wording.on_or_off(now.shared_computers)),
    ]
    script.print_list(now, as_json, ["Rule", "Now"], rows, "")


def blocklist(
    context: typer.Context,
    add: Annotated[list[str] | None, typer.Option(metavar="WORD")] = None,
    remove: Annotated[list[str] | None, typer.Option(metavar="WORD")] = None,
    as_json: AsJson = False,
) -> None:
    """Show or change the words that managers blocked."""
    now = ask(context, ChangeBlocklist(add=add or [], remove=remove or []))
    if as_json:
        script.print_json(now)
        return
    say(f"Blocked, beyond the built-in list: {', '.join(now.words) or 'nothing'}.")
    if now.names:
        say(f"Names to rename: {', '.join(now.names)}.")


def announce(context: typer.Context, text: str) -> None:
    """Show a message to everyone who is signed in."""
    ask(context, Announce(text=text))
    say("Announced.")


def audit_log(
    context: typer.Context,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the latest.")] = None,
    as_json: AsJson = False,
) -> None:
    """List what managers have done, newest first."""

    async def work(connection: Connection) -> list[Deed]:
        entries: list[Deed] = []
        async for page in pages(connection, ListAuditLog()):
            entries += page.deeds
            if last and len(entries) >= last:
                break
        return entries[:last]

    entries = run(context, work)
    rows = ((wording.when(entry.at), entry.manager, entry.deed) for entry in entries)
    script.print_list(entries, as_json, ["When", "Who", "What"], rows, "Nothing has been done yet.")


COMMANDS = script.command_group(rules, blocklist, announce, audit_log)
