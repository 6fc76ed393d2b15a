"""Work that is set for a group. Each pupil's part in it is read from their rooms."""

import time
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ColumnElement,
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

from store.groups import groups
from store.journal import rooms, seats
from store.ledger import ledger
from store.schema import metadata

KEY_PREFIX = "assignment:"

assignments = Table(
    "assignments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("group_id", ForeignKey(groups.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("due", Text),
    Column("parts", Integer, nullable=False),
    Column("out_of", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False, default=lambda: int(time.time())),
    sqlite_autoincrement=True,
)

# What is dealt for each of the rooms that a pupil plays in turn, and what its items are called.
parts = Table(
    "assignment_parts",
    metadata,
    Column("assignment", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("labels", JSON, nullable=False),
    Column("content", JSON, nullable=False),
    Column("setup", LargeBinary, nullable=False),
)


class Record(NamedTuple):
    id: int
    name: str
    group_id: int
    game: str
    summary: str
    due: str | None
    parts: int
    out_of: int


class Part(NamedTuple):
    labels: list[str]
    content: list[str]
    setup: bytes


class Attempt(NamedTuple):
    """A room in which a player plays one part."""

    account: int
    assignment: int
    part: int
    room: int
    finished: bool
    cancelled: bool


_RECORDS = select(*assignments.c[Record._fields])


def create(connection: Connection, dealt: list[Part], columns: Mapping[str, Any]) -> Record:
    sizes = {"parts": len(dealt), "out_of": sum(len(part.labels) for part in dealt)}
    made = insert(assignments).values(**columns, **sizes).returning(*assignments.c[Record._fields])
    record = Record(*connection.execute(made).one())
    rows = [{"assignment": record.id, "part": n, **part._asdict()} for n, part in enumerate(dealt)]
    connection.execute(insert(parts), rows)
    return record


def get(connection: Connection, assignment: int) -> Record | None:
    row = connection.execute(_RECORDS.filter_by(id=assignment)).first()
    return Record(*row) if row else None


def change(connection: Connection, assignment: int, name: str, due: str | None) -> Record | None:
    connection.execute(update(assignments).filter_by(id=assignment).values(name=name, due=due))
    return get(connection, assignment)


def remove(connection: Connection, assignment: int) -> Record | None:
    record = get(connection, assignment)
    connection.execute(delete(assignments).filter_by(id=assignment))
    return record


def of_groups(
    connection: Connection, group_ids: Collection[int], before: int | None, limit: int | None
) -> list[Record]:
    """Newest first."""
    query = _RECORDS.where(assignments.c.group_id.in_(list(group_ids)))
    if before is not None:
        query = query.where(assignments.c.id < before)
    rows = connection.execute(query.order_by(assignments.c.id.desc()).limit(limit))
    return [Record(*row) for row in rows]


def part_of(connection: Connection, assignment: int, part: int) -> Part | None:
    query = select(*parts.c[Part._fields]).filter_by(assignment=assignment, part=part)
    row = connection.execute(query).first()
    return Part(*row) if row else None


def labels_of(connection: Connection, assignment: int) -> list[list[str]]:
    query = select(parts.c.labels).filter_by(assignment=assignment).order_by(parts.c.part)
    return list(connection.scalars(query))


def key_prefix(assignment: int) -> str:
    return f"{KEY_PREFIX}{assignment}:"


def room_key(prefix: str, part: int, account: int, after_room: int) -> str:
    """`after_room` is the player's latest, so that a part that was cancelled can begin again."""
    return f"{prefix}{part}:{account}:{after_room}"


def attempts(connection: Connection, prefix: str, account: int | None = None) -> list[Attempt]:
    """Oldest first: the rooms whose keys have this prefix, of one player or of all."""
    holder = seats.c.account.is_not(None) if account is None else seats.c.account == account
    query = select(seats.c.account, *rooms.c["key", "id", "status", "cancelled"])
    query = query.join_from(rooms, seats).where(_keyed(prefix), holder).order_by(rooms.c.id)
    return [
        Attempt(player, *_named_in(key), room, status == "finished", cancelled is not None)
        for player, key, room, status, cancelled in connection.execute(query)
    ]


def last_played(connection: Connection, record: Record, players: Collection[int]) -> dict[int, int]:
    """When each of these players last had a result in it."""
    theirs = select(rooms.c.id).where(_keyed(key_prefix(record.id)))
    query = select(ledger.c.account, func.max(ledger.c.at)).where(
        ledger.c.account.in_(list(players)), ledger.c.game == record.game, ledger.c.room.in_(theirs)
    )
    return {row[0]: row[1] for row in connection.execute(query.group_by(ledger.c.account))}


def _keyed(prefix: str) -> ColumnElement[bool]:
    # A range, since SQLite uses no index for LIKE.
    return rooms.c.key.between(prefix, prefix + "~")


def _named_in(key: str) -> tuple[int, int]:
    assignment, part, _ = key.partition(KEY_PREFIX)[2].split(":", 2)
    return int(assignment), int(part)
