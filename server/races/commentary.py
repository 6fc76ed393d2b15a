"""Telling racers and watchers how each race stands, at a cost in proportion to their number."""

from collections.abc import Callable

import msgpack

from protocol.codec import encode
from server.races.race import Race
from server.runtime.tasks import Coalesced
from server.sessions.presence import Presence
from server.sessions.session import Session

STANDINGS_SECONDS = 0.5

_NOBODY = msgpack.packb(None)


class Commentary:
    def __init__(self, presence: Presence) -> None:
        # Each is called whenever a race is told of.
        self.listeners: list[Callable[[Race], None]] = []
        self._presence = presence
        self._watching: dict[Session, int] = {}
        self._watchers: dict[int, set[Session]] = {}
        self._changed: set[Race] = set()
        self._news = Coalesced(self._tell_changed, STANDINGS_SECONDS)
        presence.on_departure.append(lambda session, _: self.leave(session))

    def watch(self, session: Session, race: Race) -> None:
        self.leave(session)
        if not race.is_over:
            self._watching[session] = race.id
            self._watchers.setdefault(race.id, set()).add(session)

    def leave(self, session: Session) -> None:
        race_id = self._watching.pop(session, None)
        if race_id is not None:
            self._watchers[race_id].discard(session)
            if not self._watchers[race_id]:
                del self._watchers[race_id]

    def tell_soon(self, race: Race) -> None:
        self._changed.add(race)
        self._news.touch()

    def tell(self, race: Race) -> None:
        self._changed.discard(race)
        places = race.places()
        # `you` is the map's last value, so each reader's row can follow one shared encoding.
        shared = encode({**race.frame(places), "you": None}).removesuffix(_NOBODY)
        rows = {place.number: place.standing() for place in places}
        told: set[Session] = set()
        for racer in race.racers.values():
            if racer.number and (sessions := self._presence.sessions_of(racer.number)):
                data = shared + msgpack.packb(rows.get(racer.number))
                told.update(sessions)
                for session in sessions:
                    session.send_bytes(data)
        data = shared + _NOBODY
        for session in self._watchers.get(race.id, set()) - told:
            session.send_bytes(data)
        for listener in self.listeners:
            listener(race)

    def _tell_changed(self) -> None:
        while self._changed:
            self.tell(self._changed.pop())
