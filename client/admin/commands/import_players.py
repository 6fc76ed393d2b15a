"""Importing a class list."""

from pathlib import Path
from typing import Annotated

import typer

from client.admin.commands import slips as slip_commands
from client.admin.rosters import requests, tables
from client.managing import script
from client.managing.script import AsJson, run, say
from protocol.errors import Code, Refusal
from protocol.rosters import Slips


def import_players(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="CSV, TSV or xlsx, with a Name column.")],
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
    preview: Annotated[bool, typer.Option("--preview", help="Only say what would change.")] = False,
    as_json: AsJson = False,
) -> None:
    """Import a class list, and make PIN slips."""
    slip_commands.check_path(slips_file)
    listed = requests.ListFile(file, accounts_file, group)
    slips = Slips(slips=[], server_name="")
    try:
        if preview:
            done = run(
                context, lambda connection: requests.send_list(connection, listed, lambda *_: None)
            )
        else:
            done, slips = script.run_with_progress(
                context, lambda connection, bar: requests.import_list(connection, listed, bar)
            )
    except Refusal as refusal:
        if refusal.code != Code.BAD_FILE:
            raise
        script.fail(f"nothing was imported. {refusal}")
    if as_json:
        script.print_json(done if preview else {**done.model_dump(), "slips": slips.slips})
    else:
        say(*tables.import_lines(done, preview=preview))
    slip_commands.deliver(slips, slips_file, quietly=as_json)


COMMANDS = script.command_group(import_players)
