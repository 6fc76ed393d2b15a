"""The files that managers have uploaded. Each game has its own commands to upload them."""

from typing import Annotated

import typer

from client.connection import Connection
from client.games.registry import admin_entries
from client.managing import script, wording
from client.managing.requests import pages, request_with_retry
from client.managing.script import AsJson, ask_for_all, run, say
from client.managing.uploads import preview_lines
from protocol.errors import Code, Refusal
from protocol.text import name_key
from protocol.uploads import KeptFile, ListFiles, ListPreview, UseFile

Kept = Annotated[str, typer.Argument(help="Its name or id, as `files` shows them.")]

_SHORT_ID = 8
_KINDS = ", ".join(upload.kind for game in admin_entries().values() for upload in game.uploads)


def files(
    context: typer.Context,
    kind: Annotated[str | None, typer.Option(help=f"One of: {_KINDS}.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the files that the server keeps."""
    kept = [file for page in ask_for_all(context, ListFiles(kind=kind)) for file in page.files]
    rows = (
        (f.file[:_SHORT_ID], f.kind, f.name, wording.when(f.added_at), wording.file_status(f))
        for f in kept
    )
    columns = ["Id", "Kind", "Name", "Added", "Status"]
    script.print_list(kept, as_json, columns, rows, "There are none.")


def show_file(context: typer.Context, file: Kept) -> None:
    """Show the preview of a kept file."""

    async def work(connection: Connection) -> list[str]:
        kept = await _find(connection, file)
        return await preview_lines(connection, ListPreview(file=kept.file))

    say(*run(context, work) or ["It came with Parlour, and has no preview."])


def use_file(context: typer.Context, file: Kept) -> None:
    """Put a kept file to use again."""
    _choose(context, file, in_use=True)


def put_file_aside(context: typer.Context, file: Kept) -> None:
    """Stop using a file. It is kept."""
    _choose(context, file, in_use=False)


def _choose(context: typer.Context, wanted: str, in_use: bool) -> None:
    async def work(connection: Connection) -> KeptFile:
        kept = await _find(connection, wanted)
        return (await request_with_retry(connection, UseFile(file=kept.file, in_use=in_use))).file

    say(wording.file_chosen(run(context, work)))


async def _find(connection: Connection, wanted: str) -> KeptFile:
    matches = [
        file
        async for page in pages(connection, ListFiles())
        for file in page.files
        if name_key(file.name) == name_key(wanted) or wanted in (file.file, file.file[:_SHORT_ID])
    ]
    if not matches:
        raise Refusal(Code.NOT_FOUND, f"The server keeps no file {wanted}. See `files`.")
    if len(matches) > 1:
        ids = ", ".join(file.file[:_SHORT_ID] for file in matches)
        raise Refusal(Code.BAD_REQUEST, f"Several files have that name. Give an id: {ids}.")
    return matches[0]


COMMANDS = script.command_group(files, show_file, use_file, put_file_aside)
