"""Slowing whoever guesses at passwords, PINs and codes, without locking anybody out.

Guesses queue in a lane and wait longer as failures mount, by name and by address. Nothing is
refused for past failures, so a prankster elsewhere costs the real owner one short wait. A device
that holds the account's token has a lane of its own, which only its own failures slow.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable

from protocol.errors import Code, Refusal
from server.runtime.clock import Clock

_FREE_FAILURES = 3
# A classroom behind one address mistypes a good deal.
_FREE_FAILURES_OF_AN_ADDRESS = 20
_FIRST_WAIT_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 4.0
_FORGET_AFTER_MS = 5 * 60 * 1000
_LONGEST_QUEUE = 8


class Throttle:
    def __init__(
        self, clock: Clock, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        # How many, and when the last was; the longest quiet comes first.
        self._failures: OrderedDict[Hashable, tuple[int, int]] = OrderedDict()
        self._lanes: dict[Hashable, tuple[asyncio.Lock, int]] = {}

    async def check(
        self,
        is_right: Callable[[], Awaitable[bool]],
        *,
        target: Hashable,
        address: str,
        device: Hashable = None,
    ) -> bool:
        """Whether the guess at `target` is right, after any wait it has earned."""
        allowances: dict[Hashable, int] = {("device", device): _FREE_FAILURES}
        lane: Hashable = ("device", device)
        if device is None:
            by_address = ("address", address)
            allowances = {
                ("target", target): _FREE_FAILURES,
                by_address: _FREE_FAILURES_OF_AN_ADDRESS,
            }
            spraying = self._count(by_address) >= _FREE_FAILURES_OF_AN_ADDRESS
            lane = by_address if spraying else (address, target)

        lock, queued = self._lanes.get(lane) or (asyncio.Lock(), 0)
        if queued >= _LONGEST_QUEUE and any(map(self._count, allowances)):
            raise Refusal(Code.RATE_LIMITED, "Too many wrong tries. Wait a moment and try again.")
        self._lanes[lane] = lock, queued + 1
        try:
            async with lock:
                excess = max(self._count(key) - free for key, free in allowances.items())
                if excess >= 0:
                    wait = _FIRST_WAIT_SECONDS * 2 ** min(excess, 10)
                    await self._sleep(min(wait, _LONGEST_WAIT_SECONDS))
                if await is_right():
                    return True
                for key in allowances:
                    self._failures[key] = self._count(key) + 1, self._clock.now_ms()
                    self._failures.move_to_end(key)
                return False
        finally:
            if (queued := self._lanes.pop(lane)[1] - 1) > 0:
                self._lanes[lane] = lock, queued

    def _count(self, key: Hashable) -> int:
        forgotten = self._clock.now_ms() - _FORGET_AFTER_MS
        while self._failures and next(iter(self._failures.values()))[1] < forgotten:
            self._failures.popitem(last=False)
        return self._failures.get(key, (0, 0))[0]
