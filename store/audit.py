"""What managers did. Names are kept as they were, so a later rename or delete hides nothing."""

import time
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Connection, Integer, Table, Text, insert, select

from store.schema import metadata

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False, default=lambda: int(time.time())),
    Column("manager", Text, nullable=False),
    Column("deed", Text, nullable=False),
)


class Entry(NamedTuple):
    id: int
    at: int
    manager: str
    deed: str


def note(connection: Connection, manager: str, deed: str) -> None:
    connection.execute(insert(audit), {"manager": manager, "deed": deed})


def entries(connection: Connection, before: int | None, limit: int) -> list[Entry]:
    """Newest first."""
    query = select(audit).order_by(audit.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(audit.c.id < before)
    return [Entry(*row) for row in connection.execute(query)]
