"""Tells a tournament's entrants their places, and its watchers all of it."""

from collections.abc import Iterator

from protocol.codec import encode
from protocol.tournaments import Tournament, TournamentPlace
from server.races.parts import EventParts
from server.runtime.topic import Delivery, Topic
from server.sessions.session import Session
from server.tournaments import reports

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

    def report(self, *, every_round: bool = True) -> Tournament:
        return reports.tournament(self.snapshot, self._parts.clock.now_ms(), every_round)

    def greet(self, session: Session) -> None:
        if place := self._told.get(session.number):
            session.send_bytes(self._encoded(place))

    def _for_watchers(self) -> Iterator[Delivery]:
        if self.watchers.subscribers:
            report = self.report(every_round=False)
            yield from self.watchers.to_subscribers(encode(report.to_frame()))

    def _for_entrants(self) -> Iterator[Delivery]:
        before, self._told = self._told, reports.places(self.snapshot)
        for account, place in self._told.items():
            if place != before.get(account):
                for session in self._parts.presence.sessions_of(account):
                    yield session, self._encoded(place)

    def _encoded(self, place: TournamentPlace) -> bytes:
        wait_ms = reports.left_ms(place.wait_ms, self._parts.clock.now_ms())
        return encode({**place.to_frame(), "wait_ms": wait_ms})
