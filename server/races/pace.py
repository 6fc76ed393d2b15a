"""Slows down a player who asks for long replies or for changes faster than a person would."""

import asyncio
import time
from collections.abc import Hashable

from server.sessions.session import MANAGER, Session

# A row takes about 10 µs to read, lay out and send, so one player gets a fiftieth of the server.
ROWS_PER_SECOND = 2000
CHANGES_PER_SECOND = 2
# So many seconds' worth can be had at once.
_BURST_SECONDS = 10


class Pace:
    """It makes a request wait, and refuses none. A player's connections share one allowance."""

    def __init__(self) -> None:
        self._paid_until: dict[Hashable, float] = {}

    async def read(self, session: Session, rows: int) -> None:
        await self._wait(session, rows / ROWS_PER_SECOND)

    async def change(self, session: Session) -> None:
        await self._wait(session, 1 / CHANGES_PER_SECOND)

    async def _wait(self, session: Session, seconds: float) -> None:
        account = session.signed_in
        if account and account.role == MANAGER:
            return
        now, who = time.monotonic(), account.number if account else session.address
        until = self._paid_until[who] = max(self._paid_until.get(who, 0), now) + seconds
        if until > now + _BURST_SECONDS:
            await asyncio.sleep(until - now - _BURST_SECONDS)
