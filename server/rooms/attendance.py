"""Which players are missing from a game between people, and since when."""

from collections.abc import Collection, Sequence

from protocol.rooms import Absence
from server.runtime.clock import Clock
from store.journal import Seat


class Absences:
    __slots__ = ("_claim_ms", "_clock", "_gone_since_ms")

    def __init__(self, clock: Clock, claim_ms: int) -> None:
        self._clock = clock
        self._claim_ms = claim_ms
        self._gone_since_ms: dict[int, int] = {}

    def update(self, seats: Sequence[Seat], present: Collection[int | None]) -> bool:
        """Note who is there. True if that differs from the last time."""
        people = [index for index, seat in enumerate(seats) if not seat.computer]
        gone = {index for index in people if index not in present} if len(people) > 1 else set()
        if gone == self._gone_since_ms.keys():
            return False
        now = self._clock.now_ms()
        self._gone_since_ms = {seat: self._gone_since_ms.get(seat, now) for seat in gone}
        return True

    def listing(self) -> list[Absence]:
        now = self._clock.now_ms()
        return [
            Absence(seat=seat, claim_in_ms=max(0, since + self._claim_ms - now))
            for seat, since in sorted(self._gone_since_ms.items())
        ]
