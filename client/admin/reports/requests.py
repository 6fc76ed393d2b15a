"""Fetching what a report or an export needs."""

from client.admin.reports.figures import Figures
from client.admin.reports.period import Period
from client.connection import Connection
from client.managing.requests import pages
from protocol.lobby import ListGames
from protocol.rosters import ListedPlayer, ListedResult, ListGroupResults, ListReport


async def players_of(connection: Connection, group: str | None) -> list[ListedPlayer]:
    listed = pages(connection, ListReport(group=group))
    return [player async for page in listed for player in page.players]


async def results_of(
    connection: Connection, group: str | None, period: Period
) -> list[ListedResult]:
    """Oldest first."""
    since, until = period.since, period.until
    listed = pages(connection, ListGroupResults(group=group, since=since, until=until))
    results = [result async for page in listed for result in page.results]
    # A server of release 1.0.0 ignores the dates.
    return [
        r for r in reversed(results) if r.at >= (since or 0) and (until is None or r.at < until)
    ]


async def figures_of(connection: Connection, group: str | None, period: Period) -> Figures:
    games = (await connection.request(ListGames())).games
    levels = {info.game: [each.level for each in info.levels] for info in games}
    players = await players_of(connection, group)
    return Figures(group, period, players, await results_of(connection, group, period), levels)
