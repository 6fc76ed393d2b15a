"""What managers did. Names are kept as they were, so a later rename or delete hides nothing."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import BigInteger, Column, Connection, Integer, Table, Text, insert, select

from store.schema import metadata

T = TypeVar("T")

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


def with_note(
    connection: Connection, manager: str, deed: str, change: Callable[..., T], *arguments: Any
) -> T:
    """Make a change and note it, in one commit. A change that returns None is not noted."""
    outcome = change(connection, *arguments)
    if outcome is not None:
        note(connection, manager, deed)
    return outcome


def entries(connection: Connection, before: int | None, limit: int) -> list[Entry]:
    """Newest first."""
    query = select(audit).order_by(audit.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(audit.c.id < before)
    return [Entry(*row) for row in connection.execute(query)]
