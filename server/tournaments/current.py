"""What is on just now: each player's list of events, and the one that a projector follows."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from protocol import events as wire
from protocol.codec import encode
from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.races.race import Race
from server.rooms.events import EventRef
from server.runtime.topic import Delivery, Topic
from server.sessions.session import Session
from server.tournaments.runner import Runner
from store.tournaments import UNFINISHED

_LISTED = 5
# An event's end stays on the projector at least so long, unless another is being played.
_PODIUM_MS = 2 * 60 * 1000


class _Listed(NamedTuple):
    """`invited` is empty if anyone is."""

    event: EventRef
    name: str
    status: str
    entered: Container[int | None]
    invited: Container[int] = ()


class CurrentEvents:
    def __init__(
        self, parts: EventParts, races: RaceDirector, runners: Mapping[int, Runner]
    ) -> None:
        self._parts = parts
        self._races = races
        self._runners = runners
        self._topic = Topic(parts.tasks, self._news, 0.5)
        self._listed: list[_Listed] = []
        self._told: WeakKeyDictionary[Session, list[wire.CurrentEvent]] = WeakKeyDictionary()
        self._started: list[EventRef] = []
        self._last_played: EventRef | None = None
        self._last_played_ms = 0
        races.feed.listeners.append(lambda _: self.touch())
        parts.presence.on_arrival.append(self._greet)

    def touch(self) -> None:
        started = [r.state.ref for r in self._tournaments() if r.state.status != "open"]
        before, self._started = self._started, self._managers_races() + started
        if ended := [event for event in before if event not in self._started]:
            self._last_played, self._last_played_ms = ended[0], self._parts.clock.now_ms()
        self._topic.touch()

    def for_projector(self) -> EventRef | None:
        """What has games in play; or the podium of what just ended; or what is waited for."""
        states = [runner.state for runner in self._tournaments()]
        events = self._managers_races() + [state.ref for state in states if state.undecided]
        if self._last_played and self._parts.clock.now_ms() < self._last_played_ms + _PODIUM_MS:
            events.append(self._last_played)
        for status in ("playing", "open", "paused"):
            events += [state.ref for state in states if state.status == status]
        return next(iter(events), self._last_played)

    def _managers_races(self) -> list[EventRef]:
        """Players' own races don't take the screen."""
        return [race.event for race in self._own_races() if race.record.invited is not None]

    def _tournaments(self) -> list[Runner]:
        """Newest first."""
        unfinished = [r for r in self._runners.values() if r.state.status in UNFINISHED]
        return sorted(unfinished, key=lambda runner: -runner.state.id)

    def _own_races(self) -> list[Race]:
        return [race for race in reversed(self._races.live.values()) if not race.record.event]

    def _list(self) -> list[_Listed]:
        races = self._own_races()
        tournaments = [
            _Listed(state.ref, state.name, state.status, {each.account for each in state.active})
            for state in (runner.state for runner in self._tournaments())
        ]
        by_managers = [_race(race) for race in races if race.record.invited is not None]
        by_players = [_race(race) for race in races if race.status == "open"]
        return by_managers + tournaments[:_LISTED] + by_players[-_LISTED:]

    def _news(self) -> Iterator[Delivery]:
        before, self._listed = self._listed, self._list()
        if self._listed != before:
            online = self._parts.presence.by_number.values()
            for session in [session for sessions in online for session in sessions]:
                yield from self._for(session)

    def _greet(self, session: Session) -> None:
        self._told.pop(session, None)
        for _, data in self._for(session):
            session.send_bytes(data)

    def _for(self, session: Session) -> Iterator[Delivery]:
        if not session.revision or not session.signed_in:
            return
        number = session.number
        events = [
            wire.CurrentEvent(event=str(event), name=name, status=status, entered=number in entered)
            for event, name, status, entered, invited in self._listed
            if not invited or number in invited
        ][:_LISTED]
        if events != self._told.get(session, []):
            self._told[session] = events
            yield session, encode(wire.CurrentEvents(events=events).to_frame())


def _race(race: Race) -> _Listed:
    record, racers = race.record, {racer.number for racer in race.racers.values()}
    name = f"{record.game.capitalize()} race"
    return _Listed(race.event, name, race.status, racers, frozenset(record.invited or ()))
