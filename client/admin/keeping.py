"""Sending a file that a command needs, for a group or for set work."""

from pathlib import Path

from client.connection import Connection
from client.managing.requests import OnProgress
from client.managing.script import say
from client.managing.uploads import keep_file, preview_lines
from protocol.previews import Reading
from protocol.uploads import KeptFile, ListPreview


async def keep_and_describe(
    connection: Connection,
    path: Path,
    kind: str,
    reading: Reading,
    report: OnProgress,
    quietly: bool = False,
) -> KeptFile:
    """Prints what was read from it, so that nothing is left out unnoticed."""
    kept = await keep_file(connection, path, kind, reading, report)
    if not quietly:
        say(*await preview_lines(connection, ListPreview(file=kept.file)))
    return kept
