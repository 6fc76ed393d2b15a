"""The places for guests, which browsers and SSH share: who gets one, and who gives way."""

import time
from collections import Counter
from functools import partial

from client.guests.allowance import PerAddress
from client.guests.channel import Equipment
from client.guests.memory import Memories, Memory
from client.guests.orders import Orders
from client.guests.pool import Worker
from client.guests.visit import Ending, Visit

# A whole room may share an address, so one address may fill every place. It only has to give back
# what it holds beyond this share, and only when someone from elsewhere finds no place.
ADDRESS_SHARE = 0.8
# How long a newcomer has to sign in before a full server may give their place to a neighbour.
SIGN_IN_SECONDS = 20
_VISITS_PER_SECOND = 1
_LEAST_VISITS_AT_ONCE = 30


class NoPlace(Exception):
    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.value)
        self.ending = ending


class Places:
    def __init__(self, orders: Orders, workers: list[Worker], memories: Memories) -> None:
        self.memories = memories
        self._orders, self._workers = orders, workers
        self._visits: dict[Visit, str | None] = {}
        self._begun = PerAddress(_VISITS_PER_SECOND, max(2 * orders.guests, _LEAST_VISITS_AT_ONCE))

    def visit_from(self, device: str) -> Visit | None:
        return next((visit for visit, its in self._visits.items() if its == device), None)

    def require_one(self, address: str) -> Visit | None:
        """Raises `NoPlace`. Returns the visit that would have to give way, if any."""
        if not self._begun.allows(address):
            raise NoPlace(Ending.TOO_OFTEN)
        if len(self._visits) < self._orders.guests:
            return None
        if visit := first_to_give_way(list(self._visits), address):
            return visit
        raise NoPlace(Ending.FULL)

    def take(self, address: str, equipment: Equipment, device: str | None, memory: Memory) -> Visit:
        """A visit that has yet to begin. Raises `NoPlace`."""
        if other := self.require_one(address):
            other.end(Ending.GAVE_WAY)
        self._begun.count(address)
        visit = Visit(
            self._workers,
            address,
            self._orders.endpoint(address, browser=equipment.browser),
            equipment,
            memory,
            partial(self.memories.keep, device, memory) if device else lambda: None,
            self._free,
        )
        self._visits[visit] = device
        return visit

    def close(self) -> None:
        for visit in list(self._visits):
            visit.end(Ending.STOPPING)

    def _free(self, visit: Visit) -> None:
        del self._visits[visit]


def first_to_give_way(visits: list[Visit], newcomer: str) -> Visit | None:
    """Of the visits that fill every place, for a newcomer at that address."""
    biggest, held = Counter(visit.address for visit in visits).most_common(1)[0]
    over_its_share = held > max(1, ADDRESS_SHARE * len(visits))
    if over_its_share:
        visits = [visit for visit in visits if visit.address == biggest]
    if gone := [visit for visit in visits if visit.terminal is None]:
        return min(gone, key=lambda visit: visit.last_key_at)

    nameless = [visit for visit in visits if not visit.name]
    count = Counter(visit.address for visit in nameless)
    slow = time.monotonic() - SIGN_IN_SECONDS
    if spare := [
        visit
        for visit in nameless
        if visit.nameless_since < slow or count[visit.address] > count[newcomer]
    ]:
        return min(spare, key=lambda visit: (-count[visit.address], visit.nameless_since))
    if over_its_share and biggest != newcomer:
        return min(visits, key=lambda visit: (bool(visit.memory.room), visit.last_key_at))
    return None
