"""All the tournaments: creating them, finding them, and passing on what happens around them."""

import asyncio
from collections import deque
from contextlib import suppress
from weakref import WeakValueDictionary

from protocol.errors import Code, Refusal
from protocol.tournaments import MAX_NAME, Terms
from server.accounts.names import checked_label
from server.config import TournamentsSection
from server.errors import found
from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.rooms.events import TOURNAMENT, EventRef
from server.rooms.room import Room
from server.sessions.session import Session
from server.tournaments.current import CurrentEvents
from server.tournaments.formats import FORMATS, format_of
from server.tournaments.runner import Runner
from server.tournaments.state import State
from store import tournaments
from store.errors import StoreError
from store.tournaments import Entrant, Record

_PAST_KEPT = 4
# Against that of a reply from memory.
_COST_OF_LOADING = 5


class TournamentDirector:
    """A past tournament is in memory only while someone is looking at it, or lately was."""

    def __init__(
        self, parts: EventParts, races: RaceDirector, defaults: TournamentsSection
    ) -> None:
        self.parts = parts
        self.races = races
        self._defaults = defaults
        self._runners: WeakValueDictionary[int, Runner] = WeakValueDictionary()
        self._recent: deque[Runner] = deque(maxlen=_PAST_KEPT)
        self.current = CurrentEvents(parts, races, self._runners)
        self._watching: dict[Session, Runner] = {}
        self._loading = asyncio.Lock()
        parts.rooms.listeners.append(self._room_changed)
        races.feed.listeners.append(lambda race: self._wake(race.event))
        races.on_refresh.append(self._account_changed)
        parts.presence.on_arrival.append(self._arrived)
        parts.presence.on_departure.append(lambda session, _: self.leave(session))

    async def resume(self) -> None:
        """Pick up what was running when the server last stopped."""
        numbers = set(await self.parts.database.read(tournaments.unfinished))
        # The server may have died between storing a tournament's end and closing its games.
        events = [room.event for room in self.parts.rooms.loaded.values()]
        events += [race.event for race in self.races.live.values()]
        numbers.update(each.id for each in events if each and each.kind == TOURNAMENT)
        for tournament in sorted(numbers):
            await self.get(tournament)
        await self.parts.tasks.see_through(self._store_missing_places)

    async def _store_missing_places(self) -> None:
        for tournament in await self.parts.database.read(tournaments.without_places):
            # Any commit of a finished tournament stores its places.
            await (await self.get(tournament)).change(lambda state: state, even_if_over=True)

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
        terms = terms.model_copy(update={"format": chosen, "level": level})
        terms = terms.model_copy(update=format_of(terms).settled())
        waits = self._defaults.model_dump(include={"break_seconds", "no_show_seconds"})
        unset = {name: wait for name, wait in waits.items() if getattr(terms, name) is None}
        return terms.model_copy(update=unset)

    async def create(self, manager: str, name: str, terms: Terms, seeds: list[Entrant]) -> Runner:
        name, terms = checked_label(name, "a tournament", MAX_NAME), await self.settle(terms)
        format = format_of(terms)
        if len(seeds) > format.capacity:
            raise Refusal(Code.FORBIDDEN, f"That format takes at most {format.capacity} players.")
        async with self._loading:
            made = tournaments.create, name, terms.model_dump(), seeds
            runner = self._admit(self._runner_for(await self.parts.database.write(*made)))
        entry = runner.audit_entry(manager, f"created it ({format.summary()})")
        await self.parts.audit.note(*entry)
        with suppress(StoreError):
            await runner.refresh()
        return runner

    def watchers(self, tournament: int) -> list[Session]:
        return [s for s, runner in self._watching.items() if runner.state.id == tournament]

    async def get(self, tournament: int) -> Runner:
        if runner := self._runners.get(tournament):
            return runner
        async with self._loading:
            return self._runners.get(tournament) or await self._load(tournament)

    async def read(self, session: Session, tournament: int) -> Runner:
        """For a player's request, whose cost grows with the tournament."""
        factor = 1 if tournament in self._runners else _COST_OF_LOADING
        runner = await self.get(tournament)
        rows = 10 + 3 * len(runner.state.entrants) + len(runner.state.pairings) // 2
        await self.parts.pace.read(session, factor * rows)
        return runner

    def watch(self, session: Session, runner: Runner) -> None:
        self.leave(session)
        if session.signed_in:
            self._watching[session] = runner
            runner.feed.watchers.subscribers.add(session)

    def leave(self, session: Session) -> None:
        if runner := self._watching.pop(session, None):
            runner.feed.watchers.subscribers.discard(session)

    async def _load(self, tournament: int) -> Runner:
        record = await self.parts.database.read(tournaments.load, tournament)
        runner = self._runner_for(found(record, "tournament"))
        await runner.recover()
        await asyncio.to_thread(lambda: runner.feed.snapshot.standings)
        return self._admit(runner)

    def _runner_for(self, record: Record) -> Runner:
        return Runner(self.parts, self.races, State(**vars(record)), self.current.touch)

    def _admit(self, runner: Runner) -> Runner:
        self._runners[runner.state.id] = runner
        self._recent.append(runner)
        runner.wake()
        self.current.touch()
        return runner

    def _room_changed(self, room: Room) -> None:
        if room.status == "finished":
            self._wake(room.event)

    def _wake(self, event: EventRef | None) -> None:
        if event and event.kind == TOURNAMENT and (runner := self._runners.get(event.id)):
            runner.wake()

    async def _account_changed(self, number: int) -> None:
        for runner in list(self._runners.values()):
            if runner.state.entrant_of(number):
                await runner.follow_accounts()

    def _arrived(self, session: Session) -> None:
        for runner in list(self._runners.values()):
            if not runner.state.over and runner.state.entrant_of(session.number):
                runner.notice_arrival(session.number)
                runner.feed.greet(session)
