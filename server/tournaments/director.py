"""All the tournaments: creating them, finding them, and passing on what happens around them."""

import asyncio
from weakref import WeakValueDictionary

from protocol.errors import Code, Refusal
from protocol.text import printable, tidy_name
from protocol.tournaments import MAX_NAME, Terms
from server.config import TournamentsSection
from server.errors import found
from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.rooms.room import Room
from server.sessions.session import Session
from server.tournaments import planning
from server.tournaments.event import Event
from server.tournaments.runner import Runner
from store import tournaments


class TournamentDirector:
    """A past tournament is in memory only while someone is looking at it."""

    def __init__(
        self, parts: EventParts, races: RaceDirector, defaults: TournamentsSection
    ) -> None:
        self._parts = parts
        self._races = races
        self._defaults = defaults
        self._runners: WeakValueDictionary[int, Runner] = WeakValueDictionary()
        self._watching: dict[Session, Runner] = {}
        self._loading = asyncio.Lock()
        parts.rooms.listeners.append(self._room_changed)
        races.commentary.listeners.append(lambda race: self._wake(race.event))
        parts.presence.on_arrival.append(self._arrived)
        parts.presence.on_departure.append(lambda session, _: self.leave(session))

    async def resume(self) -> None:
        """Pick up what was running when the server last stopped."""
        numbers = set(await self._parts.database.read(tournaments.unfinished))
        # The server may have died between storing a tournament's end and closing its games.
        tags = [room.event for room in self._parts.rooms.loaded.values()]
        tags += [race.event for race in self._races.live.values()]
        numbers.update(filter(None, map(_tournament_of, tags)))
        for tournament in sorted(numbers):
            await self.get(tournament)

    async def settle(self, terms: Terms) -> Terms:
        """The terms with their defaults filled in. Raises `Refusal` if they can't be played."""
        game, defaults = self._parts.rooms.game(terms.game), self._defaults
        levels = await game.levels(self._parts.dealing.context(game))
        return planning.settled(
            terms, game.contest, levels, defaults.break_seconds, defaults.no_show_seconds
        )

    async def create(self, name: str, terms: Terms) -> Runner:
        name = tidy_name(printable(name))
        if not 0 < len(name) <= MAX_NAME:
            raise Refusal(Code.BAD_REQUEST, f"A tournament's name has 1 to {MAX_NAME} characters.")
        settled = (await self.settle(terms)).model_dump()
        async with self._loading:
            record = await self._parts.database.write(tournaments.create, name, settled)
            return self._admit(Runner(self._parts, self._races, Event.of(record)))

    async def get(self, tournament: int) -> Runner:
        if runner := self._runners.get(tournament):
            return runner
        async with self._loading:
            return self._runners.get(tournament) or await self._load(tournament)

    def watch(self, session: Session, runner: Runner) -> None:
        self.leave(session)
        if session.signed_in:
            self._watching[session] = runner
            runner.news.watchers.add(session)

    def leave(self, session: Session) -> None:
        if runner := self._watching.pop(session, None):
            runner.news.watchers.discard(session)

    async def _load(self, tournament: int) -> Runner:
        record = await self._parts.database.read(tournaments.load, tournament)
        runner = Runner(self._parts, self._races, Event.of(found(record, "tournament")))
        await runner.recover()
        return self._admit(runner)

    def _admit(self, runner: Runner) -> Runner:
        self._runners[runner.event.id] = runner
        if not runner.event.over:
            self._parts.tasks.start(runner.run())
        return runner

    def _room_changed(self, room: Room) -> None:
        if room.status == "finished":
            self._wake(room.event)

    def _wake(self, tag: str | None) -> None:
        if runner := self._runners.get(_tournament_of(tag) or 0):
            runner.wake()

    def _arrived(self, session: Session) -> None:
        for runner in list(self._runners.values()):
            if not runner.event.over and runner.event.entrant_of(session.number):
                runner.notice_arrival(session.number)
                runner.news.greet(session)


def _tournament_of(tag: str | None) -> int | None:
    kind, _, number = (tag or "").partition(":")
    return int(number) if kind == "tournament" else None
