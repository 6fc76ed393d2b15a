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
from server.rooms.events import TOURNAMENT, EventRef
from server.rooms.room import Room
from server.sessions.session import Session
from server.tournaments.formats import FORMATS
from server.tournaments.runner import Runner
from server.tournaments.state import State
from store import tournaments


class TournamentDirector:
    """A past tournament is in memory only while someone is looking at it."""

    def __init__(
        self, parts: EventParts, races: RaceDirector, defaults: TournamentsSection
    ) -> None:
        self.parts = parts
        self._races = races
        self._defaults = defaults
        self._runners: WeakValueDictionary[int, Runner] = WeakValueDictionary()
        self._watching: dict[Session, Runner] = {}
        self._loading = asyncio.Lock()
        parts.rooms.listeners.append(self._room_changed)
        races.feed.listeners.append(lambda race: self._wake(race.event))
        parts.presence.on_arrival.append(self._arrived)
        parts.presence.on_departure.append(lambda session, _: self.leave(session))

    async def resume(self) -> None:
        """Pick up what was running when the server last stopped."""
        numbers = set(await self.parts.database.read(tournaments.unfinished))
        # The server may have died between storing a tournament's end and closing its games.
        events = [room.event for room in self.parts.rooms.loaded.values()]
        events += [race.event for race in self._races.live.values()]
        numbers.update(each.id for each in events if each and each.kind == TOURNAMENT)
        for tournament in sorted(numbers):
            await self.get(tournament)

    async def settle(self, terms: Terms) -> Terms:
        """The terms with their defaults filled in. Raises `Refusal` if they can't be played."""
        game = self.parts.rooms.game(terms.game)
        offered = [str(name) for name, each in FORMATS.items() if each.contest == game.contest]
        if not offered:
            raise Refusal(Code.BAD_REQUEST, f"There are no tournaments in {terms.game}.")
        if (chosen := terms.format or offered[0]) not in offered:
            choice = " or ".join(offered)
            raise Refusal(Code.BAD_REQUEST, f"A {terms.game} tournament is played as {choice}.")
        level = await self.parts.level(game, terms.level) if game.contest == "race" else None
        rounds = terms.rounds if FORMATS[chosen].takes_rounds else None
        defaults = self._defaults.model_dump(include={"break_seconds", "no_show_seconds"})
        settled = {"format": chosen, "level": level, "rounds": rounds}
        return terms.model_copy(update=defaults | terms.model_dump(exclude_none=True) | settled)

    async def create(self, name: str, terms: Terms) -> Runner:
        name = tidy_name(printable(name))
        if not 0 < len(name) <= MAX_NAME:
            raise Refusal(Code.BAD_REQUEST, f"A tournament's name has 1 to {MAX_NAME} characters.")
        settled = (await self.settle(terms)).model_dump()
        async with self._loading:
            record = await self.parts.database.write(tournaments.create, name, settled)
            return self._admit(Runner(self.parts, self._races, State(**vars(record))))

    async def get(self, tournament: int) -> Runner:
        if runner := self._runners.get(tournament):
            return runner
        async with self._loading:
            return self._runners.get(tournament) or await self._load(tournament)

    def watch(self, session: Session, runner: Runner) -> None:
        self.leave(session)
        if session.signed_in:
            self._watching[session] = runner
            runner.feed.watchers.subscribers.add(session)

    def leave(self, session: Session) -> None:
        if runner := self._watching.pop(session, None):
            runner.feed.watchers.subscribers.discard(session)

    async def _load(self, tournament: int) -> Runner:
        record = found(await self.parts.database.read(tournaments.load, tournament), "tournament")
        runner = Runner(self.parts, self._races, State(**vars(record)))
        await runner.recover()
        return self._admit(runner)

    def _admit(self, runner: Runner) -> Runner:
        self._runners[runner.state.id] = runner
        if not runner.state.over:
            self.parts.tasks.start(runner.run())
        return runner

    def _room_changed(self, room: Room) -> None:
        if room.status == "finished":
            self._wake(room.event)

    def _wake(self, event: EventRef | None) -> None:
        if event and event.kind == TOURNAMENT and (runner := self._runners.get(event.id)):
            runner.wake()

    def _arrived(self, session: Session) -> None:
        for runner in list(self._runners.values()):
            if not runner.state.over and runner.state.entrant_of(session.number):
                runner.notice_arrival(session.number)
                runner.feed.greet(session)
