"""A group's report, and its results."""

from collections.abc import Mapping, Sequence
from typing import Any

from protocol.rosters import (
    GroupResults,
    ListedPlayer,
    ListedResult,
    ListGroupResults,
    ListReport,
    MissedWord,
    Record,
    Report,
)
from server.games.registry import LISTED_GAME, LISTED_LEVELS
from server.handlers.base import Role, handles
from server.handlers.groups import group_named
from server.handlers.paging import EXPORT_PAGE
from server.services import Services
from server.sessions.session import Session
from store import reports, tallies

_MISSED_WORDS = 15


@handles(ListReport, Role.MANAGER)
async def list_report(services: Services, session: Session, request: ListReport) -> Report:
    read, group = services.database.read, await group_named(services, request.group)
    rows = await read(reports.players_with_tallies, group, request.start, EXPORT_PAGE + 1)
    lost = [] if request.start else await read(reports.most_lost, group, LISTED_GAME, _MISSED_WORDS)
    return Report(
        players=[_listed(*row) for row in rows[:EXPORT_PAGE]],
        missed=[MissedWord(word=word, missed=times, played=of) for word, times, of in lost],
        next=rows[-1][0].number if len(rows) > EXPORT_PAGE else None,
    )


@handles(ListGroupResults, Role.MANAGER)
async def list_group_results(
    services: Services, session: Session, request: ListGroupResults
) -> GroupResults:
    group, games = await group_named(services, request.group), list(services.rooms.games)
    rows = await services.database.read(reports.results, group, games, request.before, EXPORT_PAGE)
    return GroupResults(
        results=[ListedResult(group=row.group_name, **row._asdict()) for row in rows],
        next=rows[-1].id if len(rows) == EXPORT_PAGE else None,
    )


def _listed(player: Any, counts: Mapping[str, Sequence[tallies.Count]]) -> ListedPlayer:
    listed = counts.get(LISTED_GAME, ())
    return ListedPlayer(
        number=player.number,
        name=player.name,
        group=player.group_name,
        totals={
            level: tallies.totals([count for count in listed if count.level == level]).total
            for level in LISTED_LEVELS
        },
        records={
            game: Record(games=totals.games, won=totals.won, average=totals.average)
            for game in sorted(counts)
            if (totals := tallies.totals(counts[game])).average is not None
        },
    )
