"""What the import command and screen both ask of the server."""

from typing import NamedTuple

from client.admin.rosters.requests import with_slips
from client.connection import Connection
from client.managing.requests import OnProgress, request_with_retry
from client.managing.uploads import AS_GUESSED, LocalFile, send_file
from protocol.managing import GetRules, SetRules
from protocol.previews import Reading
from protocol.rosters import Imported, ImportPlayers, Slips


class ListFile(NamedTuple):
    """A list, and how to read it."""

    file: LocalFile
    accounts_file: bool
    group: str | None
    reading: Reading = AS_GUESSED
    skip_bad_rows: bool = False


async def preview_list(connection: Connection, listed: ListFile, upload: int) -> Imported:
    """Nothing changes. Bad rows are given as `problems`, and not refused."""
    skipping = listed._replace(skip_bad_rows=connection.revision > 0)
    return await _ask(connection, skipping, upload, None)


async def import_list(
    connection: Connection, listed: ListFile, report: OnProgress
) -> tuple[Imported, Slips]:
    async def send(key: str) -> Imported:
        upload = await send_file(connection, listed.file, report)
        report("Reading", 0, 0)
        return await _ask(connection, listed, upload, key)

    return await with_slips(connection, report, send)


async def is_registration_open(connection: Connection) -> bool:
    return (await request_with_retry(connection, GetRules())).registration == "open"


async def close_registration(connection: Connection) -> None:
    await request_with_retry(connection, SetRules(registration="closed"))


def import_lines(done: Imported, *, preview: bool) -> list[str]:
    counts = (
        f"{done.added:,} to add, {done.changed:,} to change"
        if preview
        else f"{done.added:,} added, {done.changed:,} changed"
    )
    return [f"{counts}, {done.unchanged:,} unchanged.", *done.notes]


async def _ask(connection: Connection, listed: ListFile, upload: int, key: str | None) -> Imported:
    request = ImportPlayers(
        upload=upload,
        accounts_file=listed.accounts_file,
        group=listed.group,
        key=key,
        reading=listed.reading,
        skip_bad_rows=listed.skip_bad_rows,
    )
    return await request_with_retry(connection, request)
