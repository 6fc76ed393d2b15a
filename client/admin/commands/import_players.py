"""Importing a class list."""

import asyncio
from pathlib import Path
from typing import Annotated, Literal

import typer

from client.admin.commands import slips as slip_commands
from client.admin.rosters import importing
from client.connection import Connection
from client.managing import file_options as options
from client.managing import script, uploads
from client.managing.requests import OnProgress
from client.managing.script import AsJson, say
from protocol.errors import Code, Refusal
from protocol.previews import Row
from protocol.rosters import Imported, Slips

_STILL_OPEN = "Anyone can still register. To close that: parlour-admin rules --registration closed"


def import_players(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="CSV, TSV, a workbook, or a bare list of names.")],
    accounts_file: Annotated[
        bool,
        typer.Option(
            "--accounts-file",
            help='Lines of "number name easy medium hard". One with no scores is a manager.',
        ),
    ] = False,
    group: Annotated[
        str | None, typer.Option(metavar="NAME", help="The group for rows that name none.")
    ] = None,
    slips_file: slip_commands.SlipsFile = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show what was read, and change nothing.")
    ] = False,
    encoding: options.Encoding = None,
    column: options.Columns = None,
    leave_out: options.LeaveOut = None,
    allow: options.Allow = None,
    turn_names: Annotated[
        bool, typer.Option("--turn-names", help='Store "Adams, Ruby" as "Ruby Adams".')
    ] = False,
    namesakes: Annotated[
        Literal["same", "different"] | None,
        typer.Option(help="Whether a name that is here with another group or number is theirs."),
    ] = None,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Import the others, rather than nobody.")
    ] = False,
    close_registration: Annotated[
        bool, typer.Option("--close-registration", help="Then let in only those with an account.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Import a class list, and make PIN slips."""
    slip_commands.check_path(slips_file)
    choices = {"names": "turned" if turn_names else None, "namesakes": namesakes}
    reading = options.reading_of(encoding, choices, column, leave_out, allow)

    async def work(connection: Connection, bar: OnProgress) -> tuple[Imported, Slips, bool]:
        is_open = await importing.is_registration_open(connection)
        return *await importing.import_list(connection, listed, bar), is_open

    try:
        local = asyncio.run(uploads.open_file(file))
        listed = importing.ListFile(local, accounts_file, group, reading, skip_bad_rows)
        if preview:
            script.run(context, lambda connection: _preview(connection, listed, as_json))
            return
        done, slips, is_open = script.run_with_progress(context, work)
    except Refusal as refusal:
        if refusal.code != Code.BAD_FILE:
            raise
        script.fail(f"nothing was imported. {refusal}")
    if as_json:
        script.print_json({**done.model_dump(exclude={"findings"}), "slips": slips.slips})
    else:
        say(*importing.import_lines(done, preview=False))
    slip_commands.deliver(slips, slips_file, quietly=as_json)
    # After the slips, which a failure here must not lose.
    if close_registration:
        script.run(context, importing.close_registration)
    elif is_open and slips.slips and not as_json:
        say(_STILL_OPEN)


async def _preview(connection: Connection, listed: importing.ListFile, as_json: bool) -> None:
    """Refuses, having shown it, a list that the import would refuse."""
    upload = await uploads.send_file(connection, listed.file, uploads.no_progress)
    planned = await importing.preview_list(connection, listed, upload)
    findings = planned.findings
    if as_json:
        shown = planned.model_dump(exclude={"findings"})
        if findings:
            taken = await uploads.preview_rows(connection, upload, left_out=False)
            left_out = await uploads.preview_rows(connection, upload, left_out=True)
            shown |= {
                "encoding": findings.encoding,
                "choices": {choice.name: choice.value for choice in findings.choices},
                "people": list(map(_person, taken)),
                "left_out": [
                    {"line": row.line, "row": row.key, "text": row.cells[0], "reason": row.reason}
                    for row in left_out
                ],
            }
        script.print_json(shown)
    else:
        lines = importing.import_lines(planned, preview=True)
        say(*(lines[:1] if findings else lines))
        await options.print_findings(connection, uploads.Checked(upload, lines, findings))
    if planned.problems and not (listed.skip_bad_rows and findings and findings.taken > 0):
        raise Refusal(Code.BAD_FILE, "\n".join(planned.problems))


def _person(row: Row) -> dict[str, object]:
    name, number, group, _, school_id, *_ = row.cells
    return {
        "name": name,
        "number": int(number) if number else None,
        "group": group or None,
        "id": school_id or None,
        "line": row.line,
        "note": row.note,
    }


COMMANDS = script.command_group(import_players)
