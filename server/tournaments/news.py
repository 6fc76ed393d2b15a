"""Tells a tournament's entrants their places, and its watchers all of it."""

import asyncio

from protocol.codec import encode
from protocol.tournaments import Tournament, TournamentPlace
from server.races.parts import EventParts
from server.runtime.tasks import Coalesced
from server.sessions.session import Session
from server.tournaments import reports
from server.tournaments.situation import Situation

_SOON_SECONDS = 0.25
# A large field with many watchers is told less often, rather than flood the network.
_BYTES_PER_SECOND = 2_000_000


class News:
    def __init__(self, parts: EventParts, situation: Situation) -> None:
        self.situation = situation
        self.watchers: set[Session] = set()
        self._parts = parts
        self._told: dict[int, TournamentPlace] = {}
        self._for_entrants = Coalesced(self._tell_entrants, _SOON_SECONDS)
        self._resting = self._stale = False

    def update(self, situation: Situation) -> None:
        before = self.situation
        if situation == before:
            return
        self.situation = situation
        # Looking at a past tournament is no news to those who played in it.
        if not before.event.over or situation.event != before.event:
            self._for_entrants.touch()
        self._stale = True
        if not self._resting:
            self._rest(_SOON_SECONDS)

    def report(self, *, every_round: bool) -> Tournament:
        now_ms = self._parts.clock.now_ms()
        return reports.tournament(self.situation, now_ms, every_round=every_round)

    def greet(self, session: Session) -> None:
        if place := self._told.get(session.number):
            session.send(self._timed(place))

    def _tell_entrants(self) -> None:
        # As of the clock's zero, so that a countdown's running is no change.
        before, self._told = self._told, reports.places(self.situation, 0)
        for account, place in self._told.items():
            if place != before.get(account):
                self._parts.presence.tell(account, self._timed(place))

    def _timed(self, place: TournamentPlace) -> TournamentPlace:
        if place.wait_ms is None:
            return place
        left_ms = max(place.wait_ms - self._parts.clock.now_ms(), 0)
        return place.model_copy(update={"wait_ms": left_ms})

    def _rest(self, seconds: float) -> None:
        self._resting = True
        asyncio.get_running_loop().call_later(seconds, self._tell_watchers)

    def _tell_watchers(self) -> None:
        stale, self._stale, self._resting = self._stale, False, False
        if stale and self.watchers:
            data = encode(self.report(every_round=False).to_frame())
            for session in self.watchers:
                session.send_bytes(data)
            self._rest(max(len(data) * len(self.watchers) / _BYTES_PER_SECOND, _SOON_SECONDS))
