"""Tournaments: each one's terms, entrants and pairings."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from store import accounts, audit, leaderboards
from store.accounts import Account
from store.schema import metadata

UNFINISHED = ("open", "playing", "paused")

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("terms", JSON, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("round", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", Integer, ForeignKey("tournaments.id"), primary_key=True),
    Column("id", Integer, primary_key=True),
    Column("account", Integer, ForeignKey("accounts.number", ondelete="SET NULL"), index=True),
    Column("computer", Text),
    Column("status", Text, nullable=False),
    Column("seed", Integer),
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament", Integer, ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("entrants", JSON, nullable=False),
    Column("games", JSON, nullable=False),
    Column("points", JSON, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("forfeit", Boolean, nullable=False),
    Column("corrected", Boolean, nullable=False),
)


class Entrant(NamedTuple):
    """`computer` is a level. With neither that nor an account, the player has been deleted."""

    id: int
    account: int | None
    computer: str | None = None
    status: str = "in"
    seed: int | None = None


class Pairing(NamedTuple):
    """`points` is by entrant, and empty until it is decided; so are a race's `scores`.

    `games` holds the first entrant's score in each. A `forfeit` was decided with none played.
    """

    round: int
    board: int
    entrants: tuple[int, ...]
    games: tuple[float, ...] = ()
    points: tuple[float, ...] = ()
    scores: tuple[int, ...] = ()
    forfeit: bool = False
    corrected: bool = False


@dataclass(frozen=True)
class Record:
    """`round` counts the rounds that have begun. An entrant's id is its index."""

    id: int
    name: str
    terms: Mapping[str, Any]
    status: str
    round: int
    rounds: int
    created_at: int
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()


class Listing(NamedTuple):
    id: int
    name: str
    terms: Mapping[str, Any]
    status: str
    created_at: int
    players: int
    entry: str | None


def create(connection: Connection, name: str, terms: Mapping[str, Any]) -> Record:
    row = {"name": name, "terms": terms, "status": "open", "round": 0, "rounds": 0}
    made = connection.execute(insert(tournaments), {**row, "created_at": int(time.time())})
    assert made.inserted_primary_key is not None
    record = load(connection, made.inserted_primary_key[0])
    assert record is not None
    return record


def load(connection: Connection, tournament: int) -> Record | None:
    row = connection.execute(select(tournaments).where(tournaments.c.id == tournament)).first()
    if row is None:
        return None
    return Record(
        **row._asdict(),
        entrants=tuple(Entrant(*part) for part in _parts(connection, entrants, tournament)),
        pairings=tuple(Pairing(*part) for part in _parts(connection, pairings, tournament)),
    )


def save(
    connection: Connection, before: Record, after: Record, entry: tuple[str, str] | None = None
) -> None:
    """Write what differs. `entry` is a manager and what they did, for the audit log."""
    head = {name: getattr(after, name) for name in ("terms", "status", "round", "rounds")}
    connection.execute(update(tournaments).where(tournaments.c.id == after.id).values(head))
    _replace(connection, entrants, after.id, before.entrants, after.entrants)
    _replace(connection, pairings, after.id, before.pairings, after.pairings)
    if entry:
        audit.note(connection, *entry)


def unfinished(connection: Connection) -> list[int]:
    query = select(tournaments.c.id).where(tournaments.c.status.in_(UNFINISHED))
    return sorted(connection.scalars(query))


def listings(connection: Connection, account: int, before: int | None, limit: int) -> list[Listing]:
    """Newest first, with that player's status in each."""
    its = entrants.c.tournament == tournaments.c.id
    counted = (entrants.c.status != "withdrawn") | entrants.c.seed.is_not(None)
    query = select(
        *tournaments.c["id", "name", "terms", "status", "created_at"],
        select(func.count()).where(its, counted).scalar_subquery(),
        select(entrants.c.status).where(its, counted, entrants.c.account == account).label("entry"),
    )
    if before is not None:
        query = query.where(tournaments.c.id < before)
    rows = connection.execute(query.order_by(tournaments.c.id.desc()).limit(limit))
    return [Listing._make(row) for row in rows]


def people(connection: Connection, tournament: int) -> dict[int, Account]:
    """The entrants' accounts as they are now, by number."""
    entered = select(entrants.c.account).where(entrants.c.tournament == tournament)
    found = accounts.matching(connection, accounts.accounts.c.number.in_(entered))
    return {account.number: account for account in found}


def ratings(connection: Connection, game: str, numbers: Sequence[int]) -> dict[int, float]:
    return {number: leaderboards.rating_of(connection, game, number).value for number in numbers}


def grouped(connection: Connection) -> list[Account]:
    """Everyone whom a roster has put in a group."""
    return accounts.matching(connection, accounts.accounts.c.group_name.is_not(None))


def _parts(connection: Connection, table: Table, tournament: int) -> Iterator[list[Any]]:
    query = select(table).where(table.c.tournament == tournament).order_by(*table.primary_key)
    for _, *values in connection.execute(query):
        yield [tuple(value) if isinstance(value, list) else value for value in values]


def _replace(
    connection: Connection,
    table: Table,
    tournament: int,
    before: Sequence[Entrant | Pairing],
    after: Sequence[Entrant | Pairing],
) -> None:
    def rows(parts: set[Entrant | Pairing]) -> list[dict[str, Any]]:
        return [{"tournament": tournament, **part._asdict()} for part in parts]

    if gone := rows(set(before) - set(after)):
        same_key = (column == bindparam(column.name) for column in table.primary_key)
        connection.execute(delete(table).where(*same_key), gone)
    if new := rows(set(after) - set(before)):
        connection.execute(insert(table), new)
