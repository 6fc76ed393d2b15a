"""Keeping order: chat, and Eyes on me."""

import asyncio
from contextlib import suppress
from typing import Annotated

import typer

from client.connection import Connection
from client.managing import script, wording
from client.managing.requests import latest_chat
from client.managing.script import AsJson, OfGroup, ask, run, say
from protocol.chat import DeleteChatLine
from protocol.covers import CoverScreens, LiftCovers, ListCovers

_CHECK_SECONDS = 0.5


def chat(
    context: typer.Context,
    last: Annotated[int, typer.Option(min=1, metavar="N", help="How many lines.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List what has been said in every chat, newest first."""
    lines = run(context, lambda connection: latest_chat(connection, last))
    rows = ((x.line, wording.when(x.at), x.place, x.name, wording.said(x)) for x in lines)
    columns = ["Line", "When", "Where", "Name", "Said"]
    script.print_list(lines, as_json, columns, rows, "Nothing has been said.")


def delete_chat_line(
    context: typer.Context, line: Annotated[int, typer.Argument(help="As `chat` lists it.")]
) -> None:
    """Take a line of chat off every screen."""
    ask(context, DeleteChatLine(line=line))
    say("It has left every screen.")


def eyes_on_me(
    context: typer.Context,
    message: Annotated[str, typer.Argument()] = "",
    group: OfGroup = None,
    seconds: Annotated[
        int | None, typer.Option(min=1, max=86_400, metavar="N", help="Lift it after this long.")
    ] = None,
    lift: Annotated[bool, typer.Option("--lift", help="Lift one that is up.")] = False,
) -> None:
    """Cover players' screens and stop their clocks, for as long as this command runs."""

    async def hold(connection: Connection) -> None:
        covers = await connection.request(CoverScreens(text=message, group=group))
        print(f"Screens are covered for {wording.covered(covers)}. Ctrl+C lifts it.", flush=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while wording.is_covered(covers, group):
                    await asyncio.sleep(_CHECK_SECONDS)
                    covers = await connection.request(ListCovers())

    if lift:
        still = wording.covered(ask(context, LiftCovers(group=group)))
        say(f"Screens are still covered for {still}." if still else "Lifted.")
    else:
        with suppress(KeyboardInterrupt):
            run(context, hold)
        say("Lifted.")


COMMANDS = script.command_group(chat, delete_chat_line, eyes_on_me)
