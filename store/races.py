"""Races: their terms, the one deal, who is in each, and the places they ended with."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)

from store.accounts import accounts
from store.schema import metadata

UNFINISHED = ("open", "countdown", "playing")

races = Table(
    "races",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("level", Text, nullable=False),
    Column("limit_ms", BigInteger, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("key", Text, unique=True),
    Column("event", Text),
    Column("deal", LargeBinary),
    Column("cancelled", Text),
    Column("group_name", Text),
    Column("invited", JSON(none_as_null=True)),
    Column("labels", JSON(none_as_null=True)),
    Column("created_at", BigInteger),
    Column("called", Boolean, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

racers = Table(
    "racers",
    metadata,
    Column("race", Integer, ForeignKey("races.id"), primary_key=True),
    Column("lane", Integer, primary_key=True),
    Column("account", Integer, ForeignKey("accounts.number", ondelete="SET NULL"), index=True),
    Column("result", JSON),
    sqlite_with_rowid=False,
)


@dataclass(frozen=True, slots=True)
class RaceRecord:
    """`event` is set only where the race is part of something larger. `key` is unique.

    Latecomers are taken if `invited` is set: those players, or anyone if it is empty. `labels`
    are the words or puzzles of a finished race. `called` says that a manager called time.
    """

    game: str
    level: str
    limit_ms: int
    status: str
    key: str | None = None
    event: str | None = None
    deal: bytes | None = None
    cancelled: str | None = None
    group_name: str | None = None
    invited: Sequence[int] | None = None
    labels: Sequence[str] | None = None
    created_at: int | None = None
    called: bool = False


class Entry(NamedTuple):
    """Lanes rise in the order of joining. A deleted account has no number or name."""

    lane: int
    number: int | None
    name: str | None
    result: Mapping[str, Any] | None
    banned: bool | None


class Listing(NamedTuple):
    race: int
    game: str
    level: str
    limit_ms: int
    status: str
    racers: int
    group: str | None
    created_at: int | None
    place: int | None


_RECORDS = select(*races.c[tuple(column.name for column in fields(RaceRecord))])
_ENTRIES = (
    select(racers.c.lane, racers.c.account, accounts.c.name, racers.c.result, accounts.c.banned)
    .outerjoin_from(racers, accounts)
    .order_by(racers.c.lane)
)


def create(
    connection: Connection, record: RaceRecord, numbers: Sequence[int]
) -> tuple[int, RaceRecord, list[Entry]]:
    record = replace(record, created_at=int(time.time()))
    race = connection.scalars(insert(races).returning(races.c.id), asdict(record)).one()
    for lane, number in enumerate(numbers):
        enter(connection, race, lane, number)
    return race, record, entries(connection, race)


def enter(connection: Connection, race: int, lane: int, number: int) -> None:
    # Looked up, so that an account deleted a moment ago fails nobody else's start.
    account = select(accounts.c.number).filter_by(number=number).scalar_subquery()
    connection.execute(insert(racers).values(race=race, lane=lane, account=account))


def leave(connection: Connection, race: int, lanes: Sequence[int]) -> None:
    """An open race that everyone has left is not kept."""
    connection.execute(delete(racers).filter_by(race=race).where(racers.c.lane.in_(lanes)))
    if not connection.scalar(select(func.count()).where(racers.c.race == race)):
        connection.execute(delete(races).filter_by(id=race, status="open"))


def save(connection: Connection, race: int, record: RaceRecord, without: Sequence[int]) -> None:
    """The race as it now is, less the racers in those lanes."""
    connection.execute(update(races).filter_by(id=race), asdict(record))
    leave(connection, race, without)


def finish(
    connection: Connection, race: int, record: RaceRecord, results: Mapping[int, Mapping[str, Any]]
) -> None:
    """`results` is by lane."""
    connection.execute(update(races).filter_by(id=race), asdict(record))
    for lane, result in results.items():
        connection.execute(update(racers).filter_by(race=race, lane=lane), {"result": result})


def load(connection: Connection, race: int) -> tuple[RaceRecord, list[Entry]] | None:
    row = connection.execute(_RECORDS.filter_by(id=race)).first()
    return (RaceRecord(*row), entries(connection, race)) if row else None


def entries(connection: Connection, race: int) -> list[Entry]:
    return [Entry(*entry) for entry in connection.execute(_ENTRIES.where(racers.c.race == race))]


def with_key(connection: Connection, key: str) -> int | None:
    race: int | None = connection.scalar(select(races.c.id).filter_by(key=key))
    return race


def unfinished(connection: Connection) -> list[int]:
    query = select(races.c.id).where(races.c.status.in_(UNFINISHED)).order_by(races.c.id)
    return list(connection.scalars(query))


def listings(
    connection: Connection, player: int, only_theirs: bool, before: int | None, limit: int
) -> list[Listing]:
    """Newest first, without those that were cancelled or are part of another event."""
    its, theirs = racers.c.race == races.c.id, racers.c.account == player
    query = (
        select(
            *races.c["id", "game", "level", "limit_ms", "status"],
            select(func.count()).where(its).scalar_subquery(),
            *races.c["group_name", "created_at"],
            select(racers.c.result["rank"].as_integer()).where(its, theirs).scalar_subquery(),
        )
        .where(races.c.event.is_(None), races.c.cancelled.is_(None))
        .order_by(races.c.id.desc())
        .limit(limit)
    )
    if only_theirs:
        query = query.where(races.c.id.in_(select(racers.c.race).where(theirs)))
    if before is not None:
        query = query.where(races.c.id < before)
    return [Listing._make(row) for row in connection.execute(query)]
