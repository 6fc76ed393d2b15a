"""Sending a manager's file to the server, and asking what was read from it."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from client.connection import Connection
from client.files import refuse_on_error
from client.managing.requests import OnProgress, pages, request_with_retry
from protocol.errors import Code, Refusal
from protocol.previews import NOT_USED, Findings, ListPreviewRows, Reading, Row
from protocol.uploads import (
    MAX_UPLOAD_BYTES,
    BeginUpload,
    CheckProgress,
    CheckUpload,
    ListPreview,
    SendChunk,
)

AS_GUESSED = Reading()


class LocalFile(NamedTuple):
    """Read once, so that what is imported is what was previewed."""

    name: str
    data: bytes


class Checked(NamedTuple):
    """`lines` sum it up. A picture has no `findings`, nor has anything on a 1.0.0 server."""

    upload: int
    lines: list[str]
    findings: Findings | None


def no_progress(stage: str, done: int, total: int) -> None:
    """For work that nobody watches."""


async def open_file(path: Path) -> LocalFile:
    return LocalFile(
        path.name.encode(errors="replace").decode(), await asyncio.to_thread(_read, path)
    )


async def send_file(connection: Connection, file: LocalFile, report: OnProgress) -> int:
    """Returns the upload's id."""
    name, data = file
    begun = await request_with_retry(connection, BeginUpload(name=name, size=len(data)))
    for offset in range(0, len(data), begun.chunk_bytes):
        report("Sending", offset, len(data))
        chunk = data[offset : offset + begun.chunk_bytes]
        await request_with_retry(
            connection, SendChunk(upload=begun.upload, offset=offset, data=chunk)
        )
    return begun.upload


async def check_upload(
    connection: Connection, kind: str, upload: int, reading: Reading, report: OnProgress
) -> Checked:
    def progress(push: CheckProgress) -> None:
        if push.upload == upload:
            report("Checking", push.done, push.total)

    report("Checking", 0, 0)
    stop = connection.listen(CheckProgress, progress)
    try:
        request = CheckUpload(upload=upload, kind=kind, reading=reading)
        preview = await request_with_retry(connection, request)
    finally:
        stop()
    lines = list(preview.lines)
    if preview.next is not None:
        lines += await preview_lines(connection, ListPreview(upload=upload, start=preview.next))
    return Checked(upload, lines, preview.findings)


async def check_file(
    connection: Connection, path: Path, kind: str, report: OnProgress, reading: Reading = AS_GUESSED
) -> Checked:
    upload = await send_file(connection, await open_file(path), report)
    return await check_upload(connection, kind, upload, reading, report)


async def preview_lines(connection: Connection, request: ListPreview) -> list[str]:
    return [line async for page in pages(connection, request) for line in page.lines]


async def preview_rows(connection: Connection, upload: int, *, left_out: bool) -> list[Row]:
    request = ListPreviewRows(upload=upload, left_out=left_out)
    return [row async for page in pages(connection, request) for row in page.rows]


def guesses(findings: Findings) -> list[str]:
    """Each, as "Language: English". Columns that are not used are passed over."""
    encoding = [f"Encoding: {findings.encoding}"] if findings.encoding else []
    return encoding + [
        f"{choice.label}: {choice.options.get(choice.value, choice.value)}"
        for choice in findings.choices
        if choice.value != NOT_USED
    ]


def row_cells(findings: Findings, rows: Sequence[Row]) -> tuple[list[str], list[list[str]]]:
    """Headings and cells for rows that are all taken, or all left out. No column is empty."""
    if any(row.reason for row in rows):
        headings = ["Left out", "Why"]
        cells = [[" ".join(filter(None, row.cells)), row.reason or ""] for row in rows]
    else:
        headings = [*findings.headings, "Note"]
        blank = [""] * len(findings.headings)
        cells = [[*(row.cells + blank)[: len(blank)], row.note or ""] for row in rows]
    headings.insert(0, "Line")
    cells = [[str(row.line or ""), *texts] for row, texts in zip(rows, cells, strict=True)]
    used = [at for at in range(len(headings)) if any(texts[at] for texts in cells)]
    return [headings[at] for at in used], [[texts[at] for at in used] for texts in cells]


def _read(path: Path) -> bytes:
    with refuse_on_error("open", path):
        if path.is_dir():
            raise Refusal(Code.BAD_FILE, f"Can't open {path}: it is a folder.")
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
    if len(data) > MAX_UPLOAD_BYTES:
        raise Refusal(
            Code.BAD_FILE, f"The file is too large: the limit is {MAX_UPLOAD_BYTES >> 20} MB."
        )
    return data
