"""Rooms that are not kept: those in which nothing was played, and those of deleted players."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, delete, exists, select, update

from store.journal import actions, rooms, seats

# A client that lost its link as one ended can still learn how.
UNPLAYED_KEPT = 3


def end_unplayed(
    connection: Connection, room: int, player: int, end: Callable[..., None], *arguments: Any
) -> None:
    """End a room in which nothing was played. All but the player's last few of those go."""
    end(connection, *arguments)
    theirs = select(rooms.c.id).where(rooms.c.unplayed_by == player).order_by(rooms.c.id.desc())
    delete_rooms(connection, connection.scalars(theirs.offset(UNPLAYED_KEPT - 1)).all())
    connection.execute(update(rooms).where(rooms.c.id == room).values(unplayed_by=player))


def deserted(connection: Connection) -> list[int]:
    """The finished rooms, outside any event, whose players have all been deleted."""
    vacant = select(seats.c.room).where(seats.c.account.is_(None), seats.c.computer.is_(None))
    occupied = exists().where(seats.c.room == rooms.c.id, seats.c.account.is_not(None))
    query = select(rooms.c.id).where(rooms.c.id.in_(vacant), rooms.c.event.is_(None), ~occupied)
    return list(connection.scalars(query.where(rooms.c.status == "finished")))


def delete_rooms(connection: Connection, ids: Sequence[int]) -> None:
    if ids:
        for column in (actions.c.room, seats.c.room, rooms.c.id):
            connection.execute(delete(column.table).where(column.in_(ids)))
