"""The breaks and deadlines of a tournament that is running."""

from collections.abc import Hashable

from server.runtime.clock import Clock


class Waits:
    """A wait begins when it is first asked about, and is forgotten by a pass that does not ask.

    None is stored, so after a pause or a restart each begins again and nobody is charged for it.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ends_ms: dict[Hashable, int] = {}
        self._asked: set[Hashable] = set()
        self._patient_until_ms = 0

    def be_patient(self, seconds: float) -> None:
        """Miss nobody for this long."""
        self._patient_until_ms = self._clock.now_ms() + round(1000 * seconds)

    def pending(self, name: Hashable, seconds: float | None) -> int | None:
        """When, on the server's clock, the wait ends; or None if it has."""
        return self._pending(name, seconds, 0)

    def pending_for_player(self, name: Hashable, seconds: float | None) -> int | None:
        return self._pending(name, seconds, self._patient_until_ms)

    def cut_short(self, name: Hashable) -> None:
        self._ends_ms[name] = 0

    def end_pass(self) -> None:
        self._ends_ms = {name: self._ends_ms[name] for name in self._asked}
        self._asked = set()

    def seconds_to_next(self, at_most: float) -> float:
        now = self._clock.now_ms()
        return min([at_most, *((end - now) / 1000 for end in self._ends_ms.values() if end > now)])

    def _pending(self, name: Hashable, seconds: float | None, earliest_ms: int) -> int | None:
        now = self._clock.now_ms()
        self._asked.add(name)
        end = self._ends_ms.setdefault(name, max(now + round(1000 * (seconds or 0)), earliest_ms))
        return end if now < end else None
