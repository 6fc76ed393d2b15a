"""How much of something one guest or address may use."""

import time


class Allowance:
    """Holds up to `burst`, and refills at `per_second`. It can be overspent."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._counted_at = time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left

    @property
    def is_whole(self) -> bool:
        return self.left >= self._burst

    @property
    def seconds_owed(self) -> float:
        """How long until it is no longer overspent."""
        return max(0.0, -self.left / self._per_second)

    def spend(self, amount: float) -> None:
        self._left = self.left - amount


class PerAddress:
    """How often each address may do something."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._terms = per_second, burst
        self._allowances: dict[str, Allowance] = {}

    def allows(self, address: str) -> bool:
        return address not in self._allowances or self._allowances[address].left >= 1

    def count(self, address: str) -> None:
        if address not in self._allowances:
            self._allowances = {
                known: each for known, each in self._allowances.items() if not each.is_whole
            }
            self._allowances[address] = Allowance(*self._terms)
        self._allowances[address].spend(1)
