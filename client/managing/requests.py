"""What the manager's commands and screens both need of a connection."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any

from client.connection import Connection
from protocol.base import ReplyT, Request
from protocol.chat import ListChatLog, LoggedLine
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


async def latest_chat(connection: Connection, most: int) -> list[LoggedLine]:
    """Newest first."""
    lines: list[LoggedLine] = []
    async for page in pages(connection, ListChatLog()):
        lines += page.lines
        if len(lines) >= most:
            break
    return lines[:most]
