"""What the manager's commands and screens both need of a connection."""

import asyncio
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from client.connection import Connection
from client.files import refuse_on_error
from protocol import uploads as wire
from protocol.base import ReplyT, Request
from protocol.errors import Code, Refusal

# Called with what is being done, how much of it is done, and out of how much (0 if unknown).
OnProgress = Callable[[str, int, int], object]

_PAUSE_SECONDS = 0.25
_TRIES = 60


async def request_with_retry(connection: Connection, request: Request[ReplyT]) -> ReplyT:
    """For one of a long run of requests: waits out the server's rate limit."""
    for _ in range(_TRIES):
        try:
            return await connection.request(request)
        except Refusal as refusal:
            if refusal.code != Code.RATE_LIMITED:
                raise
        await asyncio.sleep(_PAUSE_SECONDS)
    return await connection.request(request)


async def pages(connection: Connection, request: Request[ReplyT]) -> AsyncIterator[ReplyT]:
    """Each page of a list, whether its request pages by `start` or by `before`."""
    cursor = "start" if "start" in type(request).model_fields else "before"
    while True:
        page: Any = await request_with_retry(connection, request)
        yield page
        if page.next is None:
            return
        request = request.model_copy(update={cursor: page.next})


async def send_file(connection: Connection, path: Path, report: OnProgress) -> int:
    """Upload a file of this machine's. Returns the upload's id."""
    data = await asyncio.to_thread(_read, path)
    name = path.name.encode(errors="replace").decode()
    begun = await request_with_retry(connection, wire.BeginUpload(name=name, size=len(data)))
    for offset in range(0, len(data), begun.chunk_bytes):
        report("Sending", offset, len(data))
        chunk = data[offset : offset + begun.chunk_bytes]
        await request_with_retry(
            connection, wire.SendChunk(upload=begun.upload, offset=offset, data=chunk)
        )
    return begun.upload


async def check_file(
    connection: Connection, path: Path, kind: str, report: OnProgress
) -> tuple[int, list[str]]:
    """Upload a file and have it checked. Returns what `UseUpload` takes, and the preview."""
    upload = await send_file(connection, path, report)

    def progress(push: wire.CheckProgress) -> None:
        if push.upload == upload:
            report("Checking", push.done, push.total)

    report("Checking", 0, 0)
    stop = connection.listen(wire.CheckProgress, progress)
    try:
        preview = await request_with_retry(connection, wire.CheckUpload(upload=upload, kind=kind))
    finally:
        stop()
    if preview.next is None:
        return upload, preview.lines
    rest = await preview_lines(connection, wire.ListPreview(upload=upload, start=preview.next))
    return upload, preview.lines + rest


async def preview_lines(connection: Connection, request: wire.ListPreview) -> list[str]:
    return [line async for page in pages(connection, request) for line in page.lines]


def _read(path: Path) -> bytes:
    with refuse_on_error("open", path):
        if path.is_dir():
            raise Refusal(Code.BAD_FILE, f"Can't open {path}: it is a folder.")
        with path.open("rb") as file:
            data = file.read(wire.MAX_UPLOAD_BYTES + 1)
    if len(data) > wire.MAX_UPLOAD_BYTES:
        raise Refusal(
            Code.BAD_FILE, f"The file is too large: the limit is {wire.MAX_UPLOAD_BYTES >> 20} MB."
        )
    return data
