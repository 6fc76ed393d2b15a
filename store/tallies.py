"""Each player's running counts, kept in step with the ledger."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Table,
    Text,
    bindparam,
    delete,
    select,
)
from sqlalchemy.dialects.sqlite import insert

from store.prepared import Prepared
from store.schema import metadata, owner_column

# The outcome under which imported totals are kept. They are not games.
OPENING = "opening"

tallies = Table(
    "tallies",
    metadata,
    owner_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("level", Text, primary_key=True),
    Column("assisted", Boolean, primary_key=True),
    Column("outcome", Text, primary_key=True),
    Column("games", BigInteger, nullable=False),
    Column("total", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)


class Count(NamedTuple):
    level: str
    assisted: bool
    outcome: str
    games: int
    total: int


class Totals(NamedTuple):
    games: int
    won: int
    total: int
    average: float | None


def totals(counts: Iterable[Count]) -> Totals:
    """Abandoned games count for nothing, and an imported total only towards `total`."""
    kept = [count for count in counts if count.outcome != "abandoned"]
    games = sum(count.games for count in kept)
    won = sum(count.games for count in kept if count.outcome == "win")
    played = sum(count.total for count in kept if count.outcome != OPENING)
    return Totals(games, won, sum(count.total for count in kept), played / games if games else None)


_NEW = insert(tallies)
_ADD = Prepared(
    _NEW.on_conflict_do_update(
        index_elements=list(tallies.primary_key),
        set_={name: tallies.c[name] + _NEW.excluded[name] for name in ("games", "total")},
    )
)
_COUNTS = select(*tallies.c[Count._fields]).where(
    tallies.c.account == bindparam("account"), tallies.c.game == bindparam("game")
)


def add(
    connection: Connection,
    account: int,
    game: str,
    level: str,
    assisted: bool,
    outcome: str,
    score: int,
) -> None:
    count = Count(level, assisted, outcome, int(outcome != OPENING), score)
    _ADD.run(connection, {"account": account, "game": game, **count._asdict()})


def counts_of(connection: Connection, account: int, game: str) -> list[Count]:
    return [Count(*row) for row in connection.execute(_COUNTS, {"account": account, "game": game})]


def opening_total(connection: Connection, account: int, game: str, level: str) -> int:
    counts = counts_of(connection, account, game)
    return sum(count.total for count in counts if (count.level, count.outcome) == (level, OPENING))


def clear(connection: Connection, game: str) -> None:
    connection.execute(delete(tallies).where(tallies.c.game == game))
