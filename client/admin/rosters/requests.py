"""What the roster commands and screens both ask of the server."""

import secrets
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from client.connection import Connection
from client.errors import Unreachable
from client.managing.requests import OnProgress, pages, request_with_retry
from protocol import rosters as wire

T = TypeVar("T")

_RETRIES = 3


class GroupReport(NamedTuple):
    players: list[wire.ListedPlayer]
    missed: list[wire.MissedWord]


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


async def group_report(connection: Connection, group: str | None) -> GroupReport:
    parts = [page async for page in pages(connection, wire.ListReport(group=group))]
    return GroupReport([player for page in parts for player in page.players], parts[0].missed)


async def group_results(connection: Connection, group: str | None) -> list[wire.ListedResult]:
    """Oldest first."""
    listed = pages(connection, wire.ListGroupResults(group=group))
    return [result async for page in listed for result in page.results][::-1]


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
    return made, wire.Slips(slips=slips, server_name=parts[0].server_name)


async def _retry_after_drops(connection: Connection, work: Callable[[], Awaitable[T]]) -> T:
    """Under one key, a second try makes nothing twice, and gives the first try's slips."""
    for _ in range(_RETRIES):
        try:
            return await work()
        except Unreachable:
            if connection.ended:
                raise
    return await work()
