"""Series, and the places in their events."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Connection,
    ForeignKey,
    Integer,
    Select,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)

from store import audit
from store.accounts import accounts
from store.races import racers, races
from store.schema import metadata
from store.tournaments import entrants, tournaments

series = Table(
    "series",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("best", Integer, nullable=False),
    Column("points", JSON, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

# Each row has a tournament or a race.
events = Table(
    "series_events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("series", Integer, ForeignKey("series.id"), nullable=False, index=True),
    Column("tournament", Integer, ForeignKey("tournaments.id")),
    Column("race", Integer, ForeignKey("races.id")),
)


class Placing(NamedTuple):
    place: int
    number: int
    name: str


class Event(NamedTuple):
    """`kind` is a column of `events`. A race's `name` is its game's."""

    kind: str
    id: int
    name: str
    status: str
    created_at: int | None
    placings: Sequence[Placing]


class Record(NamedTuple):
    id: int
    name: str
    best: int
    points: Sequence[int]
    events: Sequence[Event]


class Listing(NamedTuple):
    series: int
    name: str
    created_at: int
    events: int


def create(connection: Connection, manager: str, values: Mapping[str, Any]) -> Record | None:
    row = {**values, "created_at": int(time.time())}
    made = connection.scalars(insert(series).returning(series.c.id), row).one()
    return _audited(connection, manager, made, "created it")


def edit(connection: Connection, manager: str, id: int, values: Mapping[str, Any]) -> Record | None:
    if values:
        connection.execute(update(series).filter_by(id=id), values)
    return _audited(connection, manager, id, f"changed its {', '.join(values) or 'nothing'}")


def add(connection: Connection, manager: str, id: int, kind: str, event: int) -> Record | None:
    row = {"series": id, kind: event}
    if connection.scalar(select(events.c.id).filter_by(**row)) is None:
        connection.execute(insert(events), row)
    return _audited(connection, manager, id, f"added {kind} {event}")


def remove(connection: Connection, manager: str, id: int, kind: str, event: int) -> Record | None:
    connection.execute(delete(events).filter_by(series=id, **{kind: event}))
    return _audited(connection, manager, id, f"removed {kind} {event}")


def drop(connection: Connection, manager: str, id: int) -> Record | None:
    connection.execute(delete(events).filter_by(series=id))
    record = _audited(connection, manager, id, "deleted it")
    connection.execute(delete(series).filter_by(id=id))
    return record


def load(connection: Connection, id: int) -> Record | None:
    """Its events in the order they were added. Deleted and banned players have no places."""
    row = connection.execute(
        select(*series.c["id", "name", "best", "points"]).filter_by(id=id)
    ).first()
    if row is None:
        return None
    placings: dict[int, list[Placing]] = defaultdict(list)
    for query in _placings():
        ours = query.where(events.c.series == id, ~accounts.c.banned)
        for key, place, number, name in connection.execute(ours):
            placings[key].append(Placing(place, number, name))
    listed = connection.execute(
        select(
            events.c.id,
            events.c.tournament,
            events.c.race,
            func.coalesce(tournaments.c.name, races.c.game),
            func.coalesce(tournaments.c.status, races.c.status),
            func.coalesce(tournaments.c.created_at, races.c.created_at),
        )
        .select_from(events.outerjoin(tournaments).outerjoin(races))
        .where(events.c.series == id)
        .order_by(events.c.id)
    )
    found = [
        Event("race" if race else "tournament", race or tournament, name, status, at, placings[key])
        for key, tournament, race, name, status, at in listed
    ]
    return Record(row.id, row.name, row.best, row.points, found)


def holding(connection: Connection, kind: str, event: int) -> int | None:
    """The series that an event was last added to."""
    query = select(events.c.series).filter_by(**{kind: event}).order_by(events.c.id.desc())
    id: int | None = connection.scalar(query)
    return id


def listings(connection: Connection, before: int | None, limit: int) -> list[Listing]:
    count = select(func.count()).where(events.c.series == series.c.id).scalar_subquery()
    query = select(*series.c["id", "name", "created_at"], count).order_by(series.c.id.desc())
    if before is not None:
        query = query.where(series.c.id < before)
    return [Listing._make(row) for row in connection.execute(query.limit(limit))]


def _placings() -> list[Select[Any, Any, Any, Any]]:
    who = accounts.c.number, accounts.c.name
    winner = racers.alias()
    has_winner = select(winner).where(
        winner.c.race == races.c.id,
        winner.c.result["rank"].as_integer() == 1,
        winner.c.result["done"].as_integer() > 0,
    )
    return [
        select(events.c.id, entrants.c.place, *who)
        .select_from(events.join(tournaments).join(entrants).join(accounts))
        .where(tournaments.c.status == "finished", entrants.c.place.is_not(None)),
        select(events.c.id, racers.c.result["rank"].as_integer(), *who)
        .select_from(events.join(races).join(racers).join(accounts))
        .where(racers.c.result["took_part"].as_boolean(), has_winner.exists()),
    ]


def _audited(connection: Connection, manager: str, id: int, what: str) -> Record | None:
    if record := load(connection, id):
        audit.note(connection, manager, f"in series {id} ({record.name}): {what}")
    return record
