"""What the commands for tournaments, races and series share."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from client.admin.events import export
from client.connection import Connection
from client.events.rows import Rows
from client.managing import script
from protocol.errors import Code, Refusal
from protocol.races import Earlier
from protocol.text import name_key
from protocol.tournaments import MAX_ENTRANTS, Order, ShowTournament, Tournament

TournamentId = Annotated[int, typer.Argument(metavar="ID", help="The tournament's number.")]
Names = Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")]
ExportTo = Annotated[Path | None, typer.Argument(help="With none, CSV on standard output.")]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="ID", help="An earlier tournament; or race:ID, or series:ID."),
]
Top = Annotated[int | None, typer.Option(metavar="N", help="Take the first N of that event.")]


def event_named(typed: str, *others: str) -> str:
    """From a tournament's bare number, or one of the `others` kinds, as in "race:7"."""
    named = f"tournament:{typed}" if typed.isdecimal() else typed
    if not re.fullmatch(f"({'|'.join(['tournament', *others])}):[0-9]+", named):
        script.fail(f"give a tournament's number, or {':ID or '.join(others)}:ID", 2)
    return named


def earlier_event(event: str | None, top: int | None) -> Earlier | None:
    if event is None:
        if top is not None:
            script.fail("--top needs --from", 2)
        return None
    named = event_named(event, "race", "series")
    return Earlier(event=named, top=MAX_ENTRANTS if top is None else top)


def order_for(
    context: typer.Context, tournament: int, names: Sequence[str], order: Callable[..., Order]
) -> Tournament:
    """Send the order that `order` makes of those players' ids in the tournament."""

    async def work(connection: Connection) -> Tournament:
        event = await connection.request(ShowTournament(tournament=tournament))
        ids = {name_key(row.name): row.entrant for row in event.standings}
        for name in names:
            if name_key(name) not in ids:
                raise Refusal(Code.NOT_FOUND, f"{name} is not in that tournament.")
        return await connection.request(order(*(ids[name_key(name)] for name in names)))

    return script.run(context, work)


def print_rows(rows: Rows, empty: str = "Nobody has entered yet.") -> None:
    script.print_table(rows.columns, rows.cells, empty)


def write(report: export.Report, file: Path | None) -> None:
    export.save(report, file)
    if file:
        script.say(f"Wrote {file}.")
