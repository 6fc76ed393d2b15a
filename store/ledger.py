"""The facts behind every score: results, imported opening totals, and resets.

Rows are only added, except that a deleted account takes its own with it. A rated result holds
the opponent's rating at the time, so each player's figures follow from their own rows.
"""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Float,
    Index,
    Integer,
    Row,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    tuple_,
)

from store import glicko, leaderboards, tallies
from store.prepared import Prepared
from store.schema import metadata, owner_column

RESET = "reset"
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
# How sure the rating of a puzzle is.
_DIFFICULTY_DEVIATION = 100.0

ledger = Table(
    "ledger",
    metadata,
    Column("id", Integer, primary_key=True),
    owner_column(),
    Column("game", Text, nullable=False),
    Column("level", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("time_ms", BigInteger, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("board", Text),
    Column("best_counts", Boolean, nullable=False),
    Column("detail", Text, nullable=False),
    Column("room", Integer),
    Column("opponent_rating", Float),
    Column("opponent_deviation", Float),
    Column("rating_after", Float),
    Column("at", BigInteger, nullable=False, default=lambda: int(time.time())),
    # A line each.
    Column("answers", Text, nullable=False, server_default=""),
    Column("rating_name", Text),
    Index(None, "account", "game", "id"),
    sqlite_autoincrement=True,
)

_INSERT = Prepared(insert(ledger), set(ledger.c.keys()) - {"id"})


class Entry(NamedTuple):
    """`outcome` is a result's, or `opening` or `reset`. Only a reset has no account."""

    account: int | None
    game: str
    level: str
    outcome: str
    score: int = 0
    time_ms: int = 0
    assisted: bool = False
    board: str | None = None
    best_counts: bool = False
    detail: str = ""
    room: int | None = None
    rated_against: int | None = None
    answers: str = ""
    rating_name: str | None = None
    difficulty: float | None = None


def record(connection: Connection, entries: Sequence[Entry]) -> None:
    """Add the entries of one game, and bring the figures that follow from them up to date."""
    # Both ratings move from where they stood before the game.
    opponents = [_opponent(connection, entry) for entry in entries]
    for entry, opponent in zip(entries, opponents, strict=True):
        row = {
            **entry._asdict(),
            "opponent_rating": opponent and opponent.value,
            "opponent_deviation": opponent and opponent.deviation,
            "rating_after": _count(connection, entry, opponent),
            "at": int(time.time()),
        }
        _INSERT.run(connection, row)


def reset(connection: Connection, game: str) -> None:
    """From here on, nothing that came before counts in this game."""
    record(connection, [Entry(None, game, "", RESET)])


def set_opening_total(
    connection: Connection, account: int, game: str, level: str, total: int
) -> bool:
    """Make the player's imported total at a level this much. False if it already was."""
    change = total - tallies.opening_total(connection, account, game, level)
    if change:
        record(connection, [Entry(account, game, level, tallies.OPENING, change, board=level)])
    return bool(change)


def recount(connection: Connection, account: int | None = None) -> None:
    """Rebuild statistics, ratings and leaderboards from the ledger alone: everyone's, or one's."""
    whose = [] if account is None else [ledger.c.account == account]
    for table in (tallies.tallies, leaderboards.standings, leaderboards.ratings):
        connection.execute(delete(table).filter_by(account=account) if whose else delete(table))
    for game in connection.scalars(select(ledger.c.game).where(*whose).distinct()).all():
        counted = select(ledger).where(counting(game), *whose)
        for row in connection.execute(counted.order_by(ledger.c.id)):
            entry = Entry(
                **{name: getattr(row, name) for name in Entry._fields if name in ledger.c}
            )
            rated = row.opponent_rating is not None
            opponent = glicko.Rating(row.opponent_rating, row.opponent_deviation) if rated else None
            _count(connection, entry, opponent)


def counting(game: str) -> ColumnElement[bool]:
    """The condition for a game's entries since its last reset."""
    resets = ledger.alias()
    last_reset = select(func.coalesce(func.max(resets.c.id), 0)).where(
        resets.c.account.is_(None), resets.c.game == game
    )
    return (ledger.c.game == game) & (ledger.c.id > last_reset.scalar_subquery())


def results_of(
    connection: Connection, account: int, game: str, before: int | None, limit: int
) -> Sequence[Row[Any]]:
    """Newest first."""
    query = select(ledger).where(
        ledger.c.account == account, counting(game), ledger.c.outcome != tallies.OPENING
    )
    if before is not None:
        query = query.where(ledger.c.id < before)
    return connection.execute(query.order_by(ledger.c.id.desc()).limit(limit)).all()


def met(connection: Connection, game: str, players: Sequence[int]) -> dict[str, int]:
    """For each `detail`, how many of these players have had it."""
    query = select(ledger.c.detail, func.count(ledger.c.account.distinct()))
    theirs = query.where(ledger.c.account.in_(players), ledger.c.game == game)
    return {row[0]: row[1] for row in connection.execute(theirs.group_by("detail"))}


def last_lost(connection: Connection, account: int, game: str) -> list[tuple[str, int]]:
    """The latest hundred `detail`s that the player lost when they last had them, and where."""
    theirs = (ledger.c.account == account) & counting(game)
    losses = select(*ledger.c["room", "detail"]).where(theirs, ledger.c.outcome == "loss")
    # Winning it again in the room that has just shown its answer proves nothing.
    repeat = ledger.c.assisted & tuple_(*ledger.c["room", "detail"]).in_(losses.correlate(None))
    own = select(func.max(ledger.c.id)).where(theirs, (ledger.c.outcome == "loss") | ~repeat)
    latest = own.where(ledger.c.outcome.in_(["win", "loss"])).group_by(ledger.c.detail)
    query = select(*ledger.c["detail", "room"]).where(ledger.c.id.in_(latest))
    lost = query.where(ledger.c.outcome == "loss").order_by(ledger.c.id.desc()).limit(100)
    return [(detail, room) for detail, room in connection.execute(lost)]


def _opponent(connection: Connection, entry: Entry) -> glicko.Rating | None:
    if entry.difficulty is not None:
        return glicko.Rating(entry.difficulty, _DIFFICULTY_DEVIATION)
    if entry.rated_against is not None:
        return leaderboards.rating_of(connection, entry.game, entry.rated_against)
    return None


def _count(connection: Connection, entry: Entry, opponent: glicko.Rating | None) -> float | None:
    """Returns the player's new rating, if it moved."""
    account, game = entry.account, entry.game
    if account is None:
        _clear(connection, game)
        return None
    tallies.add(connection, account, game, entry.level, entry.assisted, entry.outcome, entry.score)
    if entry.board is not None and entry.best_counts:
        leaderboards.keep_best(connection, game, entry.board, account, entry.score, entry.time_ms)
    elif entry.board is not None:
        leaderboards.add(connection, game, entry.board, account, entry.score)
    if opponent is None:
        return None
    name = entry.rating_name or leaderboards.RATINGS
    rating = leaderboards.rating_of(connection, game, account, name)
    rating = glicko.after(rating, [(opponent, _POINTS[entry.outcome])])
    leaderboards.set_rating(connection, game, account, rating, name)
    return rating.value


def _clear(connection: Connection, game: str) -> None:
    tallies.clear(connection, game)
    leaderboards.clear(connection, game)
