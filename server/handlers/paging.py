"""Lists too long for one frame, and reads too costly to repeat at the full rate."""

import asyncio
from collections.abc import Sequence

from server.services import Services
from server.sessions.session import Session

PAGE = 100
# Longer, since an export wants them all.
EXPORT_PAGE = 1000


def next_before(ids: Sequence[int]) -> int | None:
    """The `before` that follows a page of these ids, or None if it was the last."""
    return ids[-1] if len(ids) == PAGE else None


async def wait_for_turn(services: Services, session: Session) -> None:
    """Before a read that grows with a player's history. Looping them is slowed, not refused."""
    if seconds := services.long_reads.of(session.number).seconds_to_wait():
        await asyncio.sleep(seconds)
