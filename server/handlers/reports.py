"""A group's report, and its results."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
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
from server.handlers.paging import EXPORT_PAGE
from server.rooms.events import parse_event
from server.services import Services
from server.sessions.session import Session
from store import assignments, reports, tallies
from store.groups import Group

_MISSED_WORDS = 15
# What pupils typed must not make a page too long for a frame.
_ANSWER_BYTES_A_PAGE = 200_000


@handles(ListReport, Role.MANAGER)
async def list_report(services: Services, session: Session, request: ListReport) -> Report:
    read, group = services.database.read, services.settings.group_if_named(request.group)
    group_id = group.id if group else None
    rows = await read(reports.players_with_tallies, group_id, request.start, EXPORT_PAGE + 1)
    lost = (
        [] if request.start else await read(reports.most_lost, group_id, LISTED_GAME, _MISSED_WORDS)
    )
    return Report(
        players=[_listed(*row, group) for row in rows[:EXPORT_PAGE]],
        missed=[MissedWord(word=word, missed=times, played=of) for word, times, of in lost],
        next=rows[-1][0].number if len(rows) > EXPORT_PAGE else None,
    )


@handles(ListGroupResults, Role.MANAGER)
async def list_group_results(
    services: Services, session: Session, request: ListGroupResults
) -> GroupResults:
    group, games = services.settings.group_if_named(request.group), list(services.rooms.games)
    # What an archived group's players did afterwards belongs to their next class.
    ends = [request.until, group.archived_at + 1 if group and group.archived_at else None]
    span = reports.Span(request.since, min((end for end in ends if end is not None), default=None))
    rows = await services.database.read(
        reports.results, group.id if group else None, games, span, request.before, EXPORT_PAGE
    )
    sizes = accumulate(len(row.answers.encode()) for row in rows)
    page = [row for row, size in zip(rows, sizes, strict=True) if size <= _ANSWER_BYTES_A_PAGE]
    return GroupResults(
        results=[_result(row, group) for row in page],
        next=page[-1].id if len(page) < len(rows) or len(rows) == EXPORT_PAGE else None,
    )


def _result(row: Any, group: Group | None) -> ListedResult:
    if event := parse_event(row.event):
        played_as = event.kind
    else:
        played_as = "assignment" if (row.key or "").startswith(assignments.KEY_PREFIX) else ""
    fields = {**row._asdict(), "answers": row.answers.splitlines(), "played_as": played_as}
    return ListedResult(group=group.name if group else row.group_name, **fields)


def _listed(
    player: Any, counts: Mapping[str, Sequence[tallies.Count]], group: Group | None
) -> ListedPlayer:
    listed = counts.get(LISTED_GAME, ())
    return ListedPlayer(
        number=player.number,
        name=player.name,
        group=group.name if group else player.group_name,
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
