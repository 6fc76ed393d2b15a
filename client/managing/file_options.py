"""What the commands that read a user's file share: their options, and printing what was read."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from client.connection import Connection
from client.managing import wording
from client.managing.requests import request_with_retry
from client.managing.script import fail, print_table, progress_bar, run, say
from client.managing.uploads import (
    AS_GUESSED,
    Checked,
    check_file,
    guesses,
    preview_rows,
    row_cells,
)
from protocol.errors import Refusal
from protocol.previews import Reading
from protocol.uploads import UseUpload

Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="If letters look wrong: windows-1250, say."),
]
Language = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="Such as en, fr or tr.")
]
ReadAs = Annotated[
    Literal["list", "book"] | None, typer.Option("--as", help="If the guess is wrong.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="N=MEANING", help="What a column holds; 2=skip passes it by."),
]
LeaveOut = Annotated[
    list[str] | None,
    typer.Option("--leave-out", metavar="ROW", help="A word, or a class list's line number."),
]
Allow = Annotated[
    list[str] | None,
    typer.Option("--allow", metavar="ROW", help="Take one that would be left out."),
]


def reading_of(
    encoding: str | None,
    choices: Mapping[str, str | None] | None = None,
    columns: Sequence[str] | None = None,
    leave_out: Sequence[str] | None = None,
    allow: Sequence[str] | None = None,
) -> Reading:
    given = {name: value for name, value in (choices or {}).items() if value is not None}
    for column in columns or ():
        number, _, meaning = column.partition("=")
        if not (number.isdecimal() and meaning):
            fail(f"--column takes a number and a meaning, such as 2=skip, not {column}", 2)
        given[f"column {number}"] = meaning.lower()
    return Reading(
        encoding=encoding, choices=given, unticked=list(leave_out or ()), allowed=list(allow or ())
    )


def upload_files(
    context: typer.Context,
    kind: str,
    paths: Sequence[Path],
    only_preview: bool,
    reading: Reading = AS_GUESSED,
) -> None:
    async def work(connection: Connection) -> None:
        for path in paths:
            try:
                with progress_bar() as report:
                    checked = await check_file(connection, path, kind, report, reading)
            except Refusal as refusal:
                raise Refusal(refusal.code, wording.about_file(path, refusal)) from refusal
            say(*checked.lines)
            if only_preview:
                await print_findings(connection, checked)
            else:
                chosen = await request_with_retry(connection, UseUpload(upload=checked.upload))
                say(wording.file_chosen(chosen.file))

    run(context, work)


async def print_findings(connection: Connection, checked: Checked) -> None:
    """The guesses, every item as it would be stored, and every row left out."""
    if checked.findings is None:
        return
    say("", *guesses(checked.findings))
    for left_out in (False, True):
        if rows := await preview_rows(connection, checked.upload, left_out=left_out):
            say("")
            print_table(*row_cells(checked.findings, rows), "")
