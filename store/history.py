"""What a player has done: games against others, and places in tournaments."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select

from store import ledger
from store.journal import Seat, rooms, seats, seats_of
from store.tallies import OPENING
from store.tournaments import entrants, tournaments

_RESULTS = ledger.ledger.c


class PastGame(NamedTuple):
    """`outcome` is None for a game that had no result, as on a shared board."""

    room: int
    game: str
    summary: str
    seats: list[Seat]
    seat: int
    outcome: str | None
    at: int


class Finish(NamedTuple):
    name: str
    place: int
    players: int


def past_games(
    connection: Connection,
    player: int,
    viewer: int,
    games: Collection[str],
    before: int | None,
    limit: int,
) -> list[PastGame]:
    """The player's finished games for two, newest first, but for those private from the viewer."""
    other = seats.alias()
    public = rooms.c.watchable & rooms.c.code.is_(None)
    query = (
        select(seats.c.room, *rooms.c["game", "summary", "created_at"])
        .join_from(seats, rooms)
        .where(seats.c.account == player, seats.c.finished, seats.c.taken)
        .where(rooms.c.game.in_(games), rooms.c.cancelled.is_(None))
        .where(exists().where(other.c.room == rooms.c.id, other.c.seat == 1))
        .where(public | _sits(viewer, rooms.c.id))
        .distinct()
        .order_by(seats.c.room.desc())
        .limit(limit)
    )
    if before is not None:
        query = query.where(seats.c.room < before)
    rows = connection.execute(query).all()
    ids = [row.room for row in rows]
    sitting = seats_of(connection, ids)
    theirs = select(*_RESULTS["room", "outcome", "at"]).where(
        _RESULTS.account == player, _RESULTS.game.in_(games), _RESULTS.room.in_(ids)
    )
    results = {room: (outcome, at) for room, outcome, at in connection.execute(theirs)}
    return [
        PastGame(
            room,
            game,
            summary,
            sitting[room],
            [seat.account for seat in sitting[room]].index(player),
            *results.get(room, (None, created_at)),
        )
        for room, game, summary, created_at in rows
    ]


def record_against(connection: Connection, player: int, other: int, game: str) -> dict[str, int]:
    """How many of each outcome the player has had."""
    query = select(_RESULTS.outcome, func.count()).where(
        _RESULTS.account == player, ledger.counting(game), _sits(other, _RESULTS.room)
    )
    return {row[0]: row[1] for row in connection.execute(query.group_by("outcome"))}


def finishes(connection: Connection, player: int, limit: int) -> list[Finish]:
    """Newest first."""
    field = entrants.alias()
    size = select(func.count()).where(
        field.c.tournament == tournaments.c.id, field.c.place.is_not(None)
    )
    query = (
        select(tournaments.c.name, entrants.c.place, size.scalar_subquery())
        .join_from(entrants, tournaments)
        .where(entrants.c.account == player, entrants.c.place.is_not(None))
        .where(tournaments.c.status == "finished")
        .order_by(tournaments.c.id.desc())
    )
    return [Finish(*row) for row in connection.execute(query.limit(limit))]


def last_played(connection: Connection, player: int, games: Sequence[str]) -> str | None:
    """The game of the player's latest result."""
    theirs = select(_RESULTS.id).where(_RESULTS.account == player, _RESULTS.outcome != OPENING)
    newest = theirs.order_by(_RESULTS.id.desc()).limit(1)
    latest = {game: connection.scalar(newest.where(_RESULTS.game == game)) or 0 for game in games}
    return max(latest, key=latest.__getitem__) if any(latest.values()) else None


def recent_rooms(
    connection: Connection, player: int, game: str, levels: Sequence[str], limit: int
) -> list[int]:
    """Those of the player's latest results, newest first, that are still stored."""
    query = (
        select(rooms.c.id)
        .join_from(ledger.ledger, rooms, _RESULTS.room == rooms.c.id)
        .where(_RESULTS.account == player, ledger.counting(game), _RESULTS.level.in_(levels))
    )
    return list(connection.scalars(query.order_by(_RESULTS.id.desc()).limit(limit)))


def statuses(connection: Connection, keys: Sequence[str]) -> dict[str, str]:
    """Of the rooms that have these keys."""
    query = select(rooms.c.key, rooms.c.status).where(rooms.c.key.in_(keys))
    return {row.key: row.status for row in connection.execute(query)}


def _sits(player: int, room: ColumnElement[int]) -> ColumnElement[bool]:
    theirs = seats.alias()
    return exists().where(theirs.c.room == room, theirs.c.account == player, theirs.c.taken)
