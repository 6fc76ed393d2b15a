"""Rooms: each one's setup, seats and accepted actions."""

import json
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import chain
from typing import NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    bindparam,
    insert,
    select,
    update,
)

from store import ledger, memories
from store.accounts import accounts
from store.prepared import Prepared, driver_of
from store.schema import metadata

# How keys begin. An `UNSCORED` room writes no results. Only a room with no key, or with one that
# just makes a request safe to repeat, is dropped if nothing is played in it.
UNSCORED = "unscored:"
REQUEST_KEYS = ("player:", "rematch")

rooms = Table(
    "rooms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("setup", LargeBinary, nullable=False),
    Column("content", JSON, nullable=False),
    Column("watchable", Boolean, nullable=False),
    Column("timed", Boolean, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("key", Text, unique=True),
    Column("code", Text, index=True),
    Column("event", Text, index=True),
    Column("cancelled", Text),
    Column("created_at", BigInteger, nullable=False, default=lambda: int(time.time())),
    # Who opened it, if it ended with nothing played. See `store.pruning`.
    Column("unplayed_by", Integer, index=True),
    Index(None, "status", "timed"),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    Column("room", Integer, ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("account", Integer, ForeignKey("accounts.number", ondelete="SET NULL")),
    Column("computer", Text),
    Column("taken", Boolean, nullable=False),
    # Repeats the room's status, so that signing in never reads a player's past games.
    Column("finished", Boolean, nullable=False, default=False),
    Index(None, "account", "finished", "room"),
    sqlite_with_rowid=False,
)

actions = Table(
    "actions",
    metadata,
    Column("room", Integer, ForeignKey("rooms.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("actor", Integer, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("action", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)


class ActionRow(NamedTuple):
    room: int
    number: int
    actor: int
    elapsed_ms: int
    action: bytes


@dataclass(frozen=True, slots=True)
class Seat:
    """A seat that has an account but is not `taken` is kept for that player."""

    account: int | None = None
    name: str | None = None
    computer: str | None = None
    taken: bool = False


@dataclass(frozen=True, slots=True)
class RoomRecord:
    """A `timed` room has a deadline, and must run with nobody in it. `key` is unique."""

    game: str
    status: str
    summary: str
    setup: bytes
    content: Sequence[str]
    watchable: bool
    timed: bool
    elapsed_ms: int = 0
    key: str | None = None
    code: str | None = None
    event: str | None = None
    cancelled: str | None = None


class Creator(NamedTuple):
    """A player who opens a room: their limit on unfinished ones, and what the dealer remembers."""

    account: int
    most_rooms: int
    remember: Mapping[str, bytes]


class TooManyRooms(Exception):
    pass


class StoredRoom(NamedTuple):
    record: RoomRecord
    seats: list[Seat]
    actions: list[ActionRow]


class Listing(NamedTuple):
    room: int
    game: str
    status: str
    summary: str
    event: str | None
    seats: list[Seat]


_ROWS_A_STATEMENT = 32
_RECORD_FIELDS = tuple(column.name for column in fields(RoomRecord))
_THIS_ROOM = bindparam("this_room", type_=Integer)
_UPDATE_ROOM = update(rooms).where(rooms.c.id == _THIS_ROOM)
_UPDATE_SEATS = update(seats).where(seats.c.room == _THIS_ROOM)
_INSERT_ROOM = Prepared(insert(rooms), [*_RECORD_FIELDS, "created_at"])
_INSERT_SEAT = Prepared(insert(seats))
_TAKE_SEAT = Prepared(_UPDATE_SEATS.where(seats.c.seat == bindparam("place")), ["account", "taken"])
_FINISH_SEATS = Prepared(_UPDATE_SEATS, ["finished"])
_SET_STATUS = Prepared(_UPDATE_ROOM, ["status", "timed"])
_SET_CLOCK = Prepared(_UPDATE_ROOM, ["elapsed_ms"])
_FINISH = Prepared(_UPDATE_ROOM, ["status", "timed", "elapsed_ms", "cancelled"])
_RECORD = select(*rooms.c[_RECORD_FIELDS]).where(rooms.c.id == _THIS_ROOM)
_ACTIONS = select(actions).where(actions.c.room == _THIS_ROOM).order_by(actions.c.number)
_SEATS = (
    select(seats.c.room, seats.c.account, accounts.c.name, seats.c.computer, seats.c.taken)
    .outerjoin_from(seats, accounts)
    .where(seats.c.room.in_(bindparam("ids", expanding=True)))
    .order_by(seats.c.room, seats.c.seat)
)
_UNFINISHED = (
    select(seats.c.room)
    .where(seats.c.account == bindparam("number"), ~seats.c.finished, seats.c.taken)
    .distinct()
    .order_by(seats.c.room)
)
_UNFINISHED_OF = Prepared(_UNFINISHED)


def create(
    connection: Connection, record: RoomRecord, sitting: Sequence[Seat], creator: Creator | None
) -> int:
    """The new room's id. Raises `TooManyRooms`, or `Conflict` if its key has been used."""
    if creator:
        if 0 < creator.most_rooms <= len(unfinished_of(connection, creator.account)):
            raise TooManyRooms
        memories.remember(connection, creator.account, record.game, creator.remember)
    row = {name: getattr(record, name) for name in _RECORD_FIELDS}
    row |= {"content": json.dumps(record.content), "created_at": int(time.time())}
    room = _INSERT_ROOM.run(connection, row).lastrowid
    assert room is not None
    for index, seat in enumerate(sitting):
        holder = {"account": seat.account, "computer": seat.computer, "taken": seat.taken}
        _INSERT_SEAT.run(connection, {"room": room, "seat": index, "finished": False, **holder})
    return room


def take_seat(
    connection: Connection, room: int, seat: int, account: int, status: str, timed: bool
) -> None:
    _TAKE_SEAT.run(
        connection, {"this_room": room, "place": seat, "account": account, "taken": True}
    )
    _SET_STATUS.run(connection, {"this_room": room, "status": status, "timed": timed})


def append(connection: Connection, rows: Sequence[ActionRow]) -> None:
    # Many rows a statement: the driver gives up the interpreter's lock for each one it runs.
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        places = ",".join(["(?,?,?,?,?)"] * len(some))
        driver_of(connection).execute(f"INSERT INTO actions VALUES {places}", [*chain(*some)])


def append_with_effects(
    connection: Connection,
    row: ActionRow,
    results: Sequence[ledger.Entry],
    finished: bool,
    timed: bool,
) -> None:
    """An action, together with the results it caused and what it made of the room."""
    append(connection, [row])
    ledger.record(connection, results)
    if finished:
        finish(connection, row.room, row.elapsed_ms)
    else:
        _SET_STATUS.run(connection, {"this_room": row.room, "status": "playing", "timed": timed})


def finish(
    connection: Connection, room: int, elapsed_ms: int, cancelled: str | None = None
) -> None:
    ending = {"status": "finished", "timed": False, "cancelled": cancelled}
    _FINISH.run(connection, {"this_room": room, "elapsed_ms": elapsed_ms, **ending})
    _FINISH_SEATS.run(connection, {"this_room": room, "finished": True})


def save_clock(connection: Connection, room: int, elapsed_ms: int) -> None:
    _SET_CLOCK.run(connection, {"this_room": room, "elapsed_ms": elapsed_ms})


def load(connection: Connection, room: int) -> StoredRoom | None:
    row = connection.execute(_RECORD, {"this_room": room}).first()
    if row is None:
        return None
    played = [ActionRow(*action) for action in connection.execute(_ACTIONS, {"this_room": room})]
    return StoredRoom(RoomRecord(*row), seats_of(connection, [room])[room], played)


def find(connection: Connection, /, *, unfinished: bool = False, **equal: str | bool) -> list[int]:
    """The ids, oldest first, of the rooms whose columns have these values."""
    conditions: list[ColumnElement[bool]] = [rooms.c[name] == equal[name] for name in equal]
    if unfinished:
        conditions.append(rooms.c.status.in_(["waiting", "playing"]))
    return sorted(connection.scalars(select(rooms.c.id).where(*conditions)))


def unfinished_of(connection: Connection, account: int) -> list[int]:
    return [room for (room,) in _UNFINISHED_OF.run(connection, {"number": account})]


def unfinished_setups_of(connection: Connection, account: int, game: str) -> list[bytes]:
    query = select(rooms.c.setup).where(rooms.c.id.in_(_UNFINISHED), rooms.c.game == game)
    return list(connection.scalars(query, {"number": account}))


def lost_with_content(connection: Connection, account: int, game: str) -> dict[str, list[str]]:
    """`ledger.last_lost`, each with the hashes of the files that it was dealt from."""
    lost = ledger.last_lost(connection, account, game)
    query = select(*rooms.c["id", "content"]).where(rooms.c.id.in_([room for _, room in lost]))
    content = {row.id: row.content for row in connection.execute(query)}
    return {detail: content.get(room, []) for detail, room in lost}


def listings_of(
    connection: Connection,
    account: int,
    *,
    finished: bool,
    game: str | None,
    before: int | None,
    limit: int,
) -> list[Listing]:
    """A player's rooms, newest first, without the past ones that were cancelled."""
    query = (
        select(seats.c.room, *rooms.c["game", "status", "summary", "event"])
        .join_from(seats, rooms)
        .where(seats.c.account == account, seats.c.finished == finished, seats.c.taken)
        .where(rooms.c.cancelled.is_(None))
        .distinct()
        .order_by(seats.c.room.desc())
        .limit(limit)
    )
    if game is not None:
        query = query.where(rooms.c.game == game)
    if before is not None:
        query = query.where(seats.c.room < before)
    rows = connection.execute(query).all()
    sitting = seats_of(connection, [row.room for row in rows])
    return [Listing._make((*row, sitting[row.room])) for row in rows]


def seats_of(connection: Connection, ids: Sequence[int]) -> dict[int, list[Seat]]:
    sitting = defaultdict(list)
    for room, *seat in connection.execute(_SEATS, {"ids": ids}):
        sitting[room].append(Seat(*seat))
    return sitting
