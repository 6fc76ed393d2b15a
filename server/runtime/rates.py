"""How often something may happen."""

import time
from collections import OrderedDict
from collections.abc import Hashable


class Rate:
    """A token bucket. A rate of 0 allows everything."""

    __slots__ = ("_burst", "_left", "_per_second", "last_asked")

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self.last_asked = time.monotonic()

    def allows(self) -> bool:
        """Counts one use, if it is allowed."""
        if not self._per_second:
            return True
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self.last_asked) * self._per_second)
        self.last_asked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def seconds_to_wait(self) -> float:
        """Counts one use, even if that leaves a debt, and says when it falls due."""
        if self.allows():
            return 0.0
        self._left -= 1
        return -self._left / self._per_second


class RatePerKey:
    """So many a minute for each address or player."""

    def __init__(self, per_minute: int, burst: int | None = None) -> None:
        self._burst = burst or per_minute
        self._per_minute = per_minute
        self._rates: OrderedDict[Hashable, Rate] = OrderedDict()

    def allows(self, key: Hashable) -> bool:
        return not self._per_minute or self.of(key).allows()

    def of(self, key: Hashable) -> Rate:
        # A bucket left alone for a minute is full again, and so the same as a new one.
        while self._rates and next(iter(self._rates.values())).last_asked < time.monotonic() - 60:
            self._rates.popitem(last=False)
        rate = self._rates.pop(key, None) or Rate(self._per_minute / 60, self._burst)
        self._rates[key] = rate
        return rate
