"""Slows down a player who asks for long replies or for changes faster than a person would."""

import asyncio
import time
from collections.abc import Hashable

from server.sessions.session import MANAGER, Session

# A row takes about 15 µs to lay out and send, so one player gets under a hundredth of the server.
ROWS_PER_SECOND = 500
# What a query costs beside its rows, and a row that it joins from several tables.
_QUERY_ROWS, _JOINED_ROW = 25, 2
CHANGES_PER_SECOND = 2
# So many seconds' worth can be had at once.
_BURST_SECONDS = 3


class Pace:
    """It makes a request wait, and refuses none. A player's connections share one allowance."""

    def __init__(self, *, limited: bool = True) -> None:
        self._limited = limited
        self._paid_until: dict[Hashable, float] = {}

    async def read(self, session: Session, rows: int) -> None:
        await self._wait(session, rows / ROWS_PER_SECOND)

    async def query(self, session: Session, rows: int = 0) -> None:
        """For a reply that is read from the store each time."""
        await self.read(session, _QUERY_ROWS + _JOINED_ROW * rows)

    async def change(self, session: Session) -> None:
        await self._wait(session, 1 / CHANGES_PER_SECOND)

    async def _wait(self, session: Session, seconds: float) -> None:
        account = session.signed_in
        if not self._limited or (account and account.role == MANAGER):
            return
        now, who = time.monotonic(), account.number if account else session.address
        # Only earlier requests are waited for, so one long reply comes at once.
        until = max(self._paid_until.get(who, 0), now)
        self._paid_until[who] = until + min(seconds, _BURST_SECONDS)
        if until > now + _BURST_SECONDS:
            await asyncio.sleep(until - now - _BURST_SECONDS)
