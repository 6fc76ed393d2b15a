"""Time as games know it: monotonic, and without the hours a laptop spent asleep."""

import asyncio
import time
from collections.abc import Callable

_TICK_SECONDS = 0.5
# A longer silence means that the host slept or was stopped. On Windows the monotonic clock
# runs through sleep.
_LONGEST_GAP_SECONDS = 2.0


def today() -> str:
    """The host's date, as 2026-01-31."""
    return time.strftime("%Y-%m-%d")


class Clock:
    """Milliseconds for which the server has been awake."""

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self._source = source
        self._last_read = source()
        self._awake = 0.0

    def now_ms(self) -> int:
        now = self._source()
        gap = now - self._last_read
        self._awake += gap if gap < _LONGEST_GAP_SECONDS else _LONGEST_GAP_SECONDS
        self._last_read = now
        return int(self._awake * 1000)

    async def keep_ticking(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self.now_ms()


class Stopwatch:
    __slots__ = ("_banked_ms", "_clock", "_since_ms")

    def __init__(self, clock: Clock, elapsed_ms: int = 0) -> None:
        self._clock = clock
        self._banked_ms = elapsed_ms
        self._since_ms: int | None = None

    @property
    def running(self) -> bool:
        return self._since_ms is not None

    def elapsed_ms(self) -> int:
        if self._since_ms is None:
            return self._banked_ms
        return self._banked_ms + self._clock.now_ms() - self._since_ms

    def run(self, running: bool) -> None:
        if running == (self._since_ms is None):
            self._banked_ms = self.elapsed_ms()
            self._since_ms = self._clock.now_ms() if running else None
