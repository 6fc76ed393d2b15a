"""A series' tables, from the places in its events."""

import asyncio
from collections import Counter, defaultdict

from protocol.series import GroupStanding, Series, SeriesEvent, SeriesStanding
from server.errors import found
from server.races.parts import EventParts
from server.rooms.events import RACE, EventRef
from server.tournaments.standings import shared_ranks
from store import series as stored
from store.groups import Directory

SERIES = "series"
# So that the longest series fits a reply.
_MOST_ROWS = 2000


async def shown(parts: EventParts, record: stored.Record | None) -> Series:
    return await asyncio.to_thread(tables, found(record, "series"), parts.settings.groups)


def tables(record: stored.Record, groups: Directory) -> Series:
    """Those who share a place each get its points. A player counts for all their groups."""
    earned: dict[int, list[int | None]] = defaultdict(lambda: [None] * len(record.events))
    names, wins = {}, Counter[int]()
    for index, event in enumerate(record.events):
        for place, number, name in event.placings:
            earned[number][index] = record.points[min(place, len(record.points)) - 1]
            names[number] = name
            wins[number] += place == 1

    def total(number: int) -> int:
        return sum(sorted(filter(None, earned[number]), reverse=True)[: record.best or None])

    merit = {number: (-total(number), -wins[number]) for number in names}
    order = sorted(names, key=lambda number: (merit[number], names[number].casefold()))
    rows = [
        SeriesStanding(
            rank=rank,
            number=number,
            name=names[number],
            group=next((group.name for group in groups.of(number)), None),
            points=total(number),
            wins=wins[number],
            earned=earned[number],
        )
        for number, rank in shared_ranks(order, merit).items()
    ]
    return Series(
        series=record.id,
        name=record.name,
        best=record.best,
        points=list(record.points),
        events=[_event(event) for event in record.events],
        standings=rows[:_MOST_ROWS],
        groups=_by_group(rows, groups),
    )


def _event(event: stored.Event) -> SeriesEvent:
    return SeriesEvent(
        event=str(EventRef(event.kind, event.id)),
        name=f"{event.name.capitalize()} race" if event.kind == RACE else event.name,
        status=event.status,
        created_at=event.created_at,
        winners=sorted(placing.name for placing in event.placings if placing.place == 1),
    )


def _by_group(rows: list[SeriesStanding], groups: Directory) -> list[GroupStanding]:
    points, players = Counter[str](), Counter[str]()
    for row in rows:
        for group in groups.of(row.number):
            points[group.name] += row.points
            players[group.name] += 1
    totals = sorted(points.values(), reverse=True)
    return [
        GroupStanding(rank=totals.index(total) + 1, name=name, points=total, players=players[name])
        for name, total in points.most_common()
    ]
