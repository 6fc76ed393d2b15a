"""Tells a tournament's entrants their places, and its watchers all of it."""

from collections.abc import Iterable, Iterator

from protocol.codec import Frame, encode
from protocol.tournaments import TournamentPlace
from server.races.parts import EventParts
from server.runtime.topic import Delivery, Topic
from server.sessions.session import Session
from server.tournaments import reports
from store.tournaments import Pairing

_GATHER_SECONDS = 0.25
_BYTES_PER_SECOND = 2_000_000


class TournamentFeed:
    def __init__(self, parts: EventParts, snapshot: reports.Snapshot) -> None:
        self.snapshot = snapshot
        self.watchers = Topic(parts.tasks, self._for_watchers, _GATHER_SECONDS, _BYTES_PER_SECOND)
        self._entrants = Topic(parts.tasks, self._for_entrants, _GATHER_SECONDS)
        self._parts = parts
        self._told: dict[int, TournamentPlace] = {}

    def update(self, snapshot: reports.Snapshot) -> None:
        before = self.snapshot
        if snapshot != before:
            self.snapshot = snapshot
            self.watchers.touch()
            # Looking at a past tournament is no news to those who played in it.
            if not before.state.over or snapshot.state != before.state:
                self._entrants.touch()

    def report(self, pairings: Iterable[Pairing] | None = None) -> Frame:
        """With those pairings, or else with all."""
        shown = list(self.snapshot.state.pairings if pairings is None else pairings)
        return reports.tournament(self.snapshot, self._parts.clock.now_ms(), shown)

    def current(self) -> Frame:
        return self.report(reports.current_pairings(self.snapshot.state))

    def greet(self, session: Session) -> None:
        if place := self._told.get(session.number):
            session.send_bytes(self._encoded(place))

    def _for_watchers(self) -> Iterator[Delivery]:
        if self.watchers.subscribers:
            yield from self.watchers.to_subscribers(encode(self.current()))

    def _for_entrants(self) -> Iterator[Delivery]:
        before, self._told = self._told, reports.places(self.snapshot)
        for account, place in self._told.items():
            if place != before.get(account):
                for session in self._parts.presence.sessions_of(account):
                    yield session, self._encoded(place)

    def _encoded(self, place: TournamentPlace) -> bytes:
        wait_ms = reports.left_ms(place.wait_ms, self._parts.clock.now_ms())
        return encode({**place.to_frame(), "wait_ms": wait_ms})
