"""Telling racers and watchers how each race stands, at a cost in proportion to their number."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgpack

from protocol.codec import encode
from server.races.parts import EventParts
from server.races.race import Race
from server.runtime.topic import Delivery, Topic
from server.sessions.session import Session

_GATHER_SECONDS = 0.5
# For so long, a racer who signs in again is told how their race ended, unless they have left it.
_RESULT_KEPT_MS = 10 * 60 * 1000


class _Result(NamedTuple):
    race: Race
    until_ms: int


class RaceFeed:
    def __init__(self, parts: EventParts) -> None:
        # Each is called whenever a race is told of.
        self.listeners: list[Callable[[Race], None]] = []
        self._parts = parts
        self._topics: dict[Race, Topic] = {}
        self._watching_everyone: set[object] = set()
        self._results: dict[int, _Result] = {}
        parts.presence.on_departure.append(lambda session, _: self._unsubscribe(session))

    def watch(self, session: Session, race: Race, *, everyone: bool) -> None:
        self._unsubscribe(session)
        if not race.is_over and session.signed_in:
            self._topic(race).subscribers.add(session)
            if everyone:
                self._watching_everyone.add(session)

    def leave(self, session: Session) -> None:
        self._unsubscribe(session)
        self.forget(session.number)

    def forget(self, number: int) -> None:
        self._results.pop(number, None)

    def unseen_results(self, number: int) -> list[Race]:
        result = self._results.get(number)
        return [result.race] if result and self._parts.clock.now_ms() < result.until_ms else []

    def tell_soon(self, race: Race) -> None:
        if not race.is_over:
            self._topic(race).touch()

    def tell(self, race: Race) -> None:
        self._topic(race).send_now()
        if race.is_over:
            del self._topics[race]
            now_ms = self._parts.clock.now_ms()
            self._results = {n: each for n, each in self._results.items() if now_ms < each.until_ms}
            for place in race.places():
                if place.number and not race.record.event:
                    self._results[place.number] = _Result(race, now_ms + _RESULT_KEPT_MS)

    def _unsubscribe(self, session: Session) -> None:
        self._watching_everyone.discard(session)
        for topic in self._topics.values():
            topic.subscribers.discard(session)

    def _topic(self, race: Race) -> Topic:
        if race not in self._topics:
            self._topics[race] = Topic(self._parts.tasks, lambda: self._news(race), _GATHER_SECONDS)
        return self._topics[race]

    def _news(self, race: Race) -> Iterator[Delivery]:
        for listener in self.listeners:
            listener(race)
        places = race.places()
        rows = {place.number: place.standing() for place in places}
        readers = dict.fromkeys(self._topics[race].subscribers)
        for number in filter(None, (racer.number for racer in race.racers.values())):
            readers |= dict.fromkeys(self._parts.presence.sessions_of(number), rows.get(number))
        shared: dict[bool, bytes] = {}
        for reader, row in readers.items():
            everyone = reader in self._watching_everyone
            if everyone not in shared:
                # `you` is the map's last value, so each reader's row can follow one encoding.
                frame = {**race.frame(places, everyone=everyone), "you": None}
                shared[everyone] = encode(frame).removesuffix(msgpack.packb(None))
            yield reader, shared[everyone] + msgpack.packb(row)
