"""How much one player's games may add to the store."""

import time
from collections import Counter

from protocol.errors import Code, Refusal

MOST_ACTIONS_A_ROOM = 10_000
# What a row costs beyond its own data, with its indexes.
ROOM_BYTES, ACTION_BYTES, RESULT_BYTES = 400, 30, 120

_DAY_SECONDS = 24 * 60 * 60


class Allowance:
    """So many bytes a day for each player, counted in memory. With 0 there is no limit."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._used: Counter[int] = Counter()
        self._since = time.monotonic()

    def use(self, player: int, size: int) -> None:
        """A negative size gives it back."""
        self._used[player] = max(0, self._used[player] + size)

    def forget(self, player: int) -> None:
        del self._used[player]

    def require_left(self, player: int) -> None:
        if time.monotonic() - self._since > _DAY_SECONDS:
            self._used, self._since = Counter(), time.monotonic()
        if 0 < self._megabytes * 1_000_000 <= self._used[player]:
            message = f"Your games have stored {self._megabytes} MB in a day. Play on tomorrow."
            raise Refusal(Code.RATE_LIMITED, message)
