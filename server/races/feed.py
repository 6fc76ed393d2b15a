"""Telling racers and watchers how each race stands, at a cost in proportion to their number."""

from collections.abc import Callable, Iterator

import msgpack

from protocol.codec import encode
from server.races.parts import EventParts
from server.races.race import Race
from server.runtime.topic import Delivery, Topic
from server.sessions.session import Session

_GATHER_SECONDS = 0.5


class RaceFeed:
    def __init__(self, parts: EventParts) -> None:
        # Each is called whenever a race is told of.
        self.listeners: list[Callable[[Race], None]] = []
        self._parts = parts
        self._topics: dict[Race, Topic] = {}
        parts.presence.on_departure.append(lambda session, _: self.leave(session))

    def watch(self, session: Session, race: Race) -> None:
        self.leave(session)
        if not race.is_over:
            self._topic(race).subscribers.add(session)

    def leave(self, session: Session) -> None:
        for topic in self._topics.values():
            topic.subscribers.discard(session)

    def tell_soon(self, race: Race) -> None:
        if not race.is_over:
            self._topic(race).touch()

    def tell(self, race: Race) -> None:
        self._topic(race).send_now()
        if race.is_over:
            del self._topics[race]

    def _topic(self, race: Race) -> Topic:
        if race not in self._topics:
            self._topics[race] = Topic(self._parts.tasks, lambda: self._news(race), _GATHER_SECONDS)
        return self._topics[race]

    def _news(self, race: Race) -> Iterator[Delivery]:
        for listener in self.listeners:
            listener(race)
        places = race.places()
        # `you` is the map's last value, so each reader's row can follow one shared encoding.
        shared = encode({**race.frame(places), "you": None}).removesuffix(msgpack.packb(None))
        rows = {place.number: place.standing() for place in places}
        readers = dict.fromkeys(self._topics[race].subscribers)
        for number in filter(None, (racer.number for racer in race.racers.values())):
            readers |= dict.fromkeys(self._parts.presence.sessions_of(number), rows.get(number))
        for reader, row in readers.items():
            yield reader, shared + msgpack.packb(row)
