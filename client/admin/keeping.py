"""Sending a file that a command needs, for a group or for set work."""

from pathlib import Path

from client.connection import Connection
from client.managing.requests import OnProgress, request_with_retry
from client.managing.script import say
from client.managing.uploads import check_file
from protocol.previews import Reading
from protocol.uploads import KeepUpload, KeptFile


async def keep_and_describe(
    connection: Connection,
    path: Path,
    kind: str,
    reading: Reading,
    report: OnProgress,
    quietly: bool = False,
) -> KeptFile:
    """Keeps it without putting it to use. Prints what was read, so nothing is missed unnoticed."""
    checked = await check_file(connection, path, kind, report, reading)
    if not quietly:
        say(*checked.lines)
    return (await request_with_retry(connection, KeepUpload(upload=checked.upload))).file
