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
    Column("held", Boolean, nullable=False, server_default="0"),
    Column("fixed", JSON, nullable=False, server_default="[]"),
    Column("apart", JSON, nullable=False, server_default="[]"),
    Column("to_replay", JSON, nullable=False, server_default="[]"),
    Column("replays", Integer, nullable=False, server_default="0"),
    Column("elapsed_ms", BigInteger, nullable=False, server_default="0"),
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
    Column("prizes", Boolean, nullable=False, server_default="1"),
    Column("half_bye", Integer),
    Column("place", Integer),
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
    Column("replay", Integer, nullable=False, server_default="0"),
)


class Entrant(NamedTuple):
    """`computer` is a level. With neither that nor an account, the player has been deleted.

    `half_bye` is a round that they sit out. `place` is filled in when the tournament finishes.
    """

    id: int
    account: int | None
    computer: str | None = None
    status: str = "in"
    seed: int | None = None
    prizes: bool = True
    half_bye: int | None = None
    place: int | None = None


class Pairing(NamedTuple):
    """`points` is by entrant, and empty until it is decided; so are a race's `scores`.

    `games` holds the first entrant's score in each. A `forfeit` was decided with none played.
    `replay` tells it from any earlier pairing on its board, which a correction undid.
    """

    round: int
    board: int
    entrants: tuple[int, ...]
    games: tuple[float, ...] = ()
    points: tuple[float, ...] = ()
    scores: tuple[int, ...] = ()
    forfeit: bool = False
    corrected: bool = False
    replay: int = 0

    @property
    def slot(self) -> tuple[int, int]:
        return self.round, self.board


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
    # The next round waits for a manager, and keeps the boards that they chose.
    held: bool = False
    fixed: tuple[tuple[int, ...], ...] = ()
    # Each is a group's name or None, and the entrants who are not to meet.
    apart: tuple[tuple[str | None, tuple[int, ...]], ...] = ()
    # The rounds and boards that corrections have undone, and how many corrections did that.
    to_replay: tuple[tuple[int, int], ...] = ()
    replays: int = 0
    # An arena's clock when it was loaded. `save_clock` stores it.
    elapsed_ms: int = 0


class Listing(NamedTuple):
    id: int
    name: str
    terms: Mapping[str, Any]
    status: str
    created_at: int
    players: int
    entry: str | None


def create(
    connection: Connection, name: str, terms: Mapping[str, Any], seeds: Sequence[Entrant] = ()
) -> Record:
    row = {"name": name, "terms": terms, "status": "open", "round": 0, "rounds": 0}
    made = connection.execute(insert(tournaments), {**row, "created_at": int(time.time())})
    assert made.inserted_primary_key is not None
    _replace(connection, entrants, made.inserted_primary_key[0], (), seeds)
    record = load(connection, made.inserted_primary_key[0])
    assert record is not None
    return record


def load(connection: Connection, tournament: int) -> Record | None:
    row = connection.execute(select(tournaments).where(tournaments.c.id == tournament)).first()
    if row is None:
        return None
    return Record(
        **{name: _frozen(value) for name, value in row._asdict().items()},
        entrants=tuple(Entrant(*part) for part in _parts(connection, entrants, tournament)),
        pairings=tuple(Pairing(*part) for part in _parts(connection, pairings, tournament)),
    )


def save(
    connection: Connection, before: Record, after: Record, entry: tuple[str, str] | None = None
) -> None:
    """Write what differs. `entry` is a manager and what they did, for the audit log."""
    names = set(tournaments.c.keys()) - {"id", "elapsed_ms"}
    head = {name: getattr(after, name) for name in names}
    connection.execute(update(tournaments).where(tournaments.c.id == after.id).values(head))
    _replace(connection, entrants, after.id, before.entrants, after.entrants)
    _replace(connection, pairings, after.id, before.pairings, after.pairings)
    if entry:
        audit.note(connection, *entry)


def save_clock(connection: Connection, tournament: int, elapsed_ms: int) -> None:
    connection.execute(update(tournaments).filter_by(id=tournament).values(elapsed_ms=elapsed_ms))


def unfinished(connection: Connection) -> list[int]:
    query = select(tournaments.c.id).where(tournaments.c.status.in_(UNFINISHED))
    return sorted(connection.scalars(query))


def without_places(connection: Connection) -> list[int]:
    """Finished ones in which nobody has a place, as release 1.0.0 left them."""
    placed = select(entrants.c.tournament).where(entrants.c.place.is_not(None))
    finished = select(tournaments.c.id).where(tournaments.c.status == "finished")
    return list(connection.scalars(finished.where(tournaments.c.id.not_in(placed))))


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


def _parts(connection: Connection, table: Table, tournament: int) -> Iterator[list[Any]]:
    query = select(table).where(table.c.tournament == tournament).order_by(*table.primary_key)
    for _, *values in connection.execute(query):
        yield [_frozen(value) for value in values]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _replace(
    connection: Connection,
    table: Table,
    tournament: int,
    before: Sequence[Entrant | Pairing],
    after: Sequence[Entrant | Pairing],
) -> None:
    def rows(parts: Sequence[Entrant | Pairing], but: Sequence[object]) -> list[dict[str, Any]]:
        # By identity, which is much the quicker for an arena's thousands of games.
        kept = set(map(id, but))
        return [{"tournament": tournament, **p._asdict()} for p in parts if id(p) not in kept]

    if gone := rows(before, but=after):
        same_key = (column == bindparam(column.name) for column in table.primary_key)
        connection.execute(delete(table).where(*same_key), gone)
    if new := rows(after, but=before):
        connection.execute(insert(table), new)
