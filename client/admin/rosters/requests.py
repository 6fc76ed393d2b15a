"""What the roster commands and screens both ask of the server."""

import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

from client.connection import Connection
from client.errors import Unreachable
from client.managing.requests import OnProgress, pages, request_with_retry
from protocol import rosters as wire

T = TypeVar("T")

_RETRIES = 3


async def renew_slips(
    connection: Connection, group: str | None, never_signed_in: bool, report: OnProgress
) -> wire.Slips:
    _, slips = await with_slips(
        connection,
        report,
        lambda key: request_with_retry(
            connection, wire.NewSlips(key=key, group=group, never_signed_in=never_signed_in)
        ),
    )
    return slips


async def with_slips(
    connection: Connection, report: OnProgress, make: Callable[[str], Awaitable[T]]
) -> tuple[T, wire.Slips]:
    key = secrets.token_urlsafe(32)
    stop = connection.listen(
        wire.SlipsProgress, lambda now: report("Making PINs", now.done, now.total)
    )
    try:
        made = await _retry_after_drops(connection, lambda: make(key))
    finally:
        stop()
    parts = [page async for page in pages(connection, wire.ListSlips(key=key))]
    slips = [slip for page in parts for slip in page.slips]
    return made, parts[0].model_copy(update={"slips": slips, "next": None})


async def _retry_after_drops(connection: Connection, work: Callable[[], Awaitable[T]]) -> T:
    """Under one key, a second try makes nothing twice, and gives the first try's slips."""
    for _ in range(_RETRIES):
        try:
            return await work()
        except Unreachable:
            if connection.ended:
                raise
    return await work()
