"""The rooms of a player's latest results."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from store.journal import rooms
from store.ledger import counting, ledger


def with_result(
    connection: Connection, account: int, game: str, levels: Sequence[str], limit: int
) -> list[int]:
    """Newest first, and only those that are still stored."""
    query = select(rooms.c.id).join_from(ledger, rooms, ledger.c.room == rooms.c.id)
    own = query.where(ledger.c.account == account, counting(game), ledger.c.level.in_(levels))
    return list(connection.scalars(own.order_by(ledger.c.id.desc()).limit(limit)))
