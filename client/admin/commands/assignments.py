"""Setting work, and seeing who has done it."""

from pathlib import Path
from typing import Annotated

import typer

from client.admin.assignments import requests
from client.admin.keeping import keep_and_describe
from client.connection import Connection
from client.managing import script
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
from client.managing.script import AsJson, OfGroup, Yes, say
from protocol import assignments as wire
from protocol.errors import Code, Refusal
from protocol.groups import ShowGroup
from protocol.solo import ListSoloOffers, SoloOffer

Number = Annotated[int, typer.Argument(metavar="ID")]
Due = Annotated[str | None, typer.Option(metavar="DATE", help="As 2026-01-31.")]


def create(
    context: typer.Context,
    name: str,
    group: Annotated[str, typer.Option("--group", metavar="GROUP")],
    words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list, played whole, or a book.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="Not needed with --words.")] = None,
    file: Annotated[Path | None, typer.Option(help="A file for that game to deal from.")] = None,
    level: str | None = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="How many words or puzzles.")
    ] = None,
    switches: Annotated[
        list[str] | None, typer.Option("--switch", metavar="NAME", help="A way of playing.")
    ] = None,
    due: Due = None,
    encoding: Encoding = None,
    language: Language = None,
    read_as: ReadAs = None,
    column: Columns = None,
    leave_out: LeaveOut = None,
    allow: Allow = None,
    as_json: AsJson = False,
) -> None:
    """Set work for a group. The files in use for everyone else don't change."""
    if words and file:
        script.fail("give --words or --file, not both", 2)
    reading = reading_of(encoding, {"language": language, "as": read_as}, column, leave_out, allow)
    request = wire.CreateAssignment(
        name=name, group=group, game="", level=level, count=count, switches=switches or [], due=due
    )

    async def work(connection: Connection, report: OnProgress) -> wire.AssignmentSet:
        # First, so that a wrong name costs no upload.
        await connection.request(ShowGroup(group=group))
        offer = await _offer(connection, game, "words" if words else None)
        chosen = {"game": offer.game}
        if path := words or file:
            if offer.file_kind is None:
                raise Refusal(Code.BAD_REQUEST, f"Work in {offer.game} is not set from a file.")
            kept = await keep_and_describe(
                connection, path, offer.file_kind, reading, report, as_json
            )
            chosen["file"] = kept.file
        return await request_with_retry(connection, request.model_copy(update=chosen))

    _print(script.run_with_progress(context, work), as_json)


def list_(context: typer.Context, group: OfGroup = None, as_json: AsJson = False) -> None:
    """List the assignments, newest first."""
    pages = script.ask_for_all(context, wire.ListAssignments(group=group))
    listed = [each for page in pages for each in page.assignments]
    rows = (
        (a.assignment, a.name, a.group, a.game, a.due, f"{a.finished} of {a.pupils}")
        for a in listed
    )
    columns = ["ID", "Name", "Group", "Game", "Due", "Done"]
    script.print_list(list(map(_with_id, listed)), as_json, columns, rows, "No work has been set.")


def show(context: typer.Context, assignment: Number, as_json: AsJson = False) -> None:
    """Show who has not started, has started, and has done it."""
    grid = script.run(context, lambda connection: requests.whole_grid(connection, assignment))
    if as_json:
        script.print_json(_with_id(grid))
        return
    say(f"{grid.name}: {requests.terms(grid)}")
    rows = ((p.name, requests.status(p), p.done, p.right, requests.marks(p)) for p in grid.players)
    script.print_table(["Name", "Status", "Played", "Right", "First tries"], rows, "")
    say(requests.totals(grid))


def edit(
    context: typer.Context,
    assignment: Number,
    name: Annotated[str | None, typer.Option(help="Its new name.")] = None,
    due: Due = None,
    as_json: AsJson = False,
) -> None:
    """Change its name or its date. --due "" removes the date."""
    request = wire.EditAssignment(assignment=assignment, name=name, due=due)
    _print(script.ask(context, request), as_json)


def delete(context: typer.Context, assignment: Number, yes: Yes = False) -> None:
    """Withdraw an assignment. Its results stay in the reports."""
    script.confirm(f"Delete assignment {assignment}, and the record of who did it?", yes)
    script.ask(context, wire.DeleteAssignment(assignment=assignment))
    say("It has been deleted.")


async def _offer(connection: Connection, game: str | None, kind: str | None) -> SoloOffer:
    offers = [offer for offer in (await connection.request(ListSoloOffers())).offers if offer.work]
    for offer in offers if game or kind else ():
        if game in (None, offer.game) and kind in (None, offer.file_kind):
            return offer
    games = ", ".join(offer.game for offer in offers)
    raise Refusal(Code.BAD_REQUEST, f"Give either --words FILE, or --game with one of: {games}.")


def _with_id(work: wire.Assignment) -> dict[str, object]:
    """On the wire, `id` is the request's."""
    return {"id": work.assignment, **work.model_dump(exclude={"assignment", "next"})}


def _print(work: wire.AssignmentSet, as_json: bool) -> None:
    if as_json:
        script.print_json(_with_id(work))
    else:
        say(f"Assignment {work.assignment} is {work.name}: {requests.terms(work)}.")


_ASSIGNMENT = script.command_group(create, show, edit, delete, help="Set work for a group.")
_ASSIGNMENT.command("list")(list_)
COMMANDS = typer.Typer()
COMMANDS.add_typer(_ASSIGNMENT, name="assignment")
