"""Runs races, from the countdown to the places. Every step can be taken again after a crash."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from protocol.codec import encode
from protocol.errors import Code, Refusal
from protocol.solo import SoloChoice
from server.errors import found
from server.games.dealing import SoloTerms
from server.games.interface import Forfeit, Timeout
from server.races import race_rooms
from server.races.entries import Entries
from server.races.feed import RaceFeed
from server.races.parts import EventParts
from server.races.race import Race, Racer, pack_deal
from server.rooms.events import EventRef
from server.rooms.room import Room
from server.rooms.seating import DELETED_NAME
from server.rooms.timers import RETRY_SECONDS
from server.sessions.session import Session
from store import races
from store.accounts import Account
from store.errors import StoreError
from store.races import RaceRecord

# A room's clock is stored only with its moves, so a crash would hand back a long think.
SAVE_CLOCKS_SECONDS = 5.0

log = logging.getLogger(__name__)


class RaceDirector:
    """`live` holds the races that are not over, oldest first. Change one only under `lock`."""

    def __init__(self, parts: EventParts, countdown_seconds: float) -> None:
        self.live: dict[int, Race] = {}
        self.lock = asyncio.Lock()
        self.on_refresh: list[Callable[[int], Awaitable[None]]] = []
        self.feed = RaceFeed(parts)
        self.entries = Entries(parts, self)
        self.parts = parts
        self._countdown_ms = round(countdown_seconds * 1000)
        self._by_room: dict[int, tuple[Race, Racer]] = {}
        self._racing: dict[int, set[Race]] = {}
        parts.rooms.listeners.append(self._room_changed)
        parts.presence.on_arrival.append(self._greet)

    async def resume(self) -> None:
        """Pick up what was running when the server last stopped."""
        for race_id in await self.parts.database.read(races.unfinished):
            race = self.live[race_id] = await self.get(race_id)
            if race.status == "open":
                self.entries.resume(race)
            else:
                self.launch(race)

    async def get(self, race_id: int) -> Race:
        if race_id in self.live:
            return self.live[race_id]
        stored = found(await self.parts.database.read(races.load, race_id), "race")
        return self.live.get(race_id) or Race(race_id, *stored, self.parts.clock)

    async def find(self, key: str) -> Race | None:
        async with self.lock:
            return await self._with_key(key)

    def is_racing(self, number: int) -> bool:
        """From a race's countdown until its last racer is done."""
        return number in self._racing

    def is_busy(self, number: int) -> bool:
        """Whether a player is in an event's game, or about to be."""
        about_to = any(
            race.status == "countdown" or not race.racers[lane].room
            for race in self._racing.get(number, ())
            for lane in race.lanes_of(number)
        )
        return about_to or bool(self.parts.rooms.event_rooms_of(number))

    async def terms(self, name: str, choice: SoloChoice) -> SoloTerms:
        """Refuses what can't be raced just now."""
        game, dealing = self.parts.rooms.game(name), self.parts.dealing
        offer = await game.solo_offer(dealing.context(game))
        if not (offer.race if offer else game.contest == "race"):
            raise Refusal(Code.BAD_REQUEST, f"There are no races in {name}.")
        self.parts.settings.require_game_open(name)
        if offer is None:
            return SoloTerms(await self.parts.level(game, choice.level))
        return await dealing.solo_terms(game, choice)

    async def dealt(
        self, record: RaceRecord, numbers: Iterable[int], choice: SoloChoice | None = None
    ) -> RaceRecord:
        """The race with a deal for those players, and ready for its countdown."""
        terms = await self.terms(record.game, choice or SoloChoice(level=record.level))
        game = self.parts.rooms.game(record.game)
        group = self.parts.settings.groups.find(record.group_name or "")
        context = self.parts.dealing.context(game, group=group)
        terms = replace(terms, players=tuple(numbers))
        deal = await game.deal_race(context, terms, record.limit_ms)
        level = terms.level or deal.summary
        return replace(record, status="countdown", level=level, deal=pack_deal(deal))

    async def start(
        self,
        game: str,
        level: str,
        limit_ms: int,
        players: Sequence[Account],
        *,
        key: str | None = None,
        event: EventRef | None = None,
    ) -> Race:
        """For a tournament, which takes its players out of other races once it has a deal.

        A used `key` returns that race.
        """
        if earlier := key and await self.find(key):
            return earlier
        numbers = [player.number for player in players]
        record = RaceRecord(game, level, limit_ms, "open", key, str(event) if event else None)
        record = await self.dealt(record, numbers)
        for number in numbers:
            await self.withdraw(number)
        return await self.count_down(record, numbers)

    async def count_down(self, record: RaceRecord, numbers: Sequence[int]) -> Race:
        """Store a dealt race and run it, leaving out whoever `is_busy`."""
        async with self.lock:
            free = [number for number in numbers if not self.is_busy(number)]
            race = self.admit(*await self.parts.database.write(races.create, record, free))
            self.launch(race)
            return race

    async def add_time(self, race: Race, ms: int) -> None:
        async with self.lock:
            race.require("playing")
            await self.save(race, limit_ms=race.record.limit_ms + ms)
            with suppress(StoreError):  # `_keep_time` tries again.
                await race_rooms.align_deadlines(race)
            self.feed.tell(race)

    async def call_time(self, race: Race) -> None:
        """End it now, with the places as they stand."""
        async with self.lock:
            race.require("playing")
            await self.save(race, invited=None, called=True)
            race.changed.set()

    async def cancel(self, race: Race, reason: str) -> None:
        """Does nothing if it is over. `reason` is shown to its racers."""
        async with self.lock:
            rooms = race.rooms
            try:
                await self._call_off(race, reason)
            except StoreError:
                # Once one room is cancelled, `_conclude` sees to the rest.
                if not any(room.cancelled for room in rooms):
                    raise

    async def withdraw(self, number: int, event: EventRef | None = None) -> None:
        """Take a player out of that event's race, or of every one, and let the others go on."""
        async with self.lock:
            for race in [r for r in self._racing.get(number, ()) if event in (None, r.event)]:
                lanes = race.lanes_of(number)
                if race.status == "countdown":
                    await self.save(race, without=lanes)
                    self.feed.tell(race)
                elif lanes and (room := race.racers[lanes[0]].room):
                    await room.enforce(Forfeit(seat=0, reason="ruling"))
                    self._release(race, lanes)
        await self._reread(number)

    async def refresh(self, number: int) -> None:
        """Follow a player's rename or deletion, here and in `on_refresh`."""
        self.feed.forget(number)
        await self._reread(number)
        for listener in self.on_refresh:
            await listener(number)

    async def _reread(self, number: int) -> None:
        for race in [race for race in self.live.values() if race.lanes_of(number)]:
            race.take_accounts(await self.parts.database.read(races.entries, race.id))
            self.feed.tell_soon(race)
        await self.entries.drop_if_barred(number)

    def admit(self, race_id: int, record: RaceRecord, entries: Sequence[races.Entry]) -> Race:
        race = self.live[race_id] = Race(race_id, record, entries, self.parts.clock)
        return race

    def add_racer(self, race: Race, lane: int, player: Account) -> None:
        """Once it is stored. A latecomer's room is opened by the race's own task."""
        race.racers[lane] = Racer(player.number, player.name)
        if race.status != "open":
            self._racing.setdefault(player.number, set()).add(race)
            race.changed.set()
        self.feed.tell_soon(race)

    def remove_racers(self, race: Race, lanes: Sequence[int]) -> None:
        """Once it is stored."""
        if race.status == "open" and len(lanes) == len(race.racers):
            race.record = replace(race.record, status="cancelled", cancelled="Everyone left.")
            self._retire(race)
            return
        self._release(race, lanes)
        for lane in lanes:
            del race.racers[lane]
        self.feed.tell_soon(race)

    async def save(self, race: Race, without: Sequence[int] = (), **changes: Any) -> None:
        record = replace(race.record, **changes)
        await self.parts.database.write(races.save, race.id, record, without)
        race.record = record
        if without:
            self.remove_racers(race, without)

    async def _call_off(self, race: Race, reason: str) -> None:
        if not race.is_over:
            # Rooms first: one cancelled room is enough to cancel the race again after a crash.
            await asyncio.gather(
                *(room.cancel(reason) for room in await race_rooms.find_all(self.parts, race))
            )
            await self.save(race, status="cancelled", cancelled=reason, deal=None)
            race.close(())
            self._retire(race)

    def launch(self, race: Race) -> None:
        """Take charge of a race that is stored as counting down or playing."""
        race.starts_at_ms = self.parts.clock.now_ms() + self._countdown_ms
        for racer in race.racers.values():
            if racer.number:
                self._racing.setdefault(racer.number, set()).add(race)
        log.info("race %d (%s, %d racers) is on", race.id, race.record.game, len(race.racers))
        self.feed.tell(race)
        self.parts.tasks.start(self._run(race))

    async def _run(self, race: Race) -> None:
        if race.status == "countdown":
            await asyncio.sleep(race.left_ms() / 1000)
        await self._persist(self._begin, race)
        ticking = self.parts.tasks.start(self._keep_time(race))
        while not race.is_over:
            race.changed.clear()
            await self._persist(self._conclude, race)
            await race.changed.wait()
        ticking.cancel()

    async def _keep_time(self, race: Race) -> None:
        while True:
            await asyncio.sleep(SAVE_CLOCKS_SECONDS)
            playing = [room for room in race.rooms if room.status == "playing"]
            await asyncio.gather(*(room.timers.save_clock(room) for room in playing))
            await self._persist(race_rooms.align_deadlines, race)
            self.feed.tell_soon(race)

    async def _persist(self, step: Callable[[Race], Awaitable[None]], race: Race) -> None:
        while True:
            try:
                async with self.lock:
                    if not race.is_over:
                        await step(race)
                return
            except (StoreError, Refusal) as error:
                log.warning("race %d: trying again: %s", race.id, error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _begin(self, race: Race) -> None:
        rooms = self.parts.rooms
        if race.status == "countdown":
            taken = [n for n, r in race.racers.items() if rooms.event_rooms_of(r.number or 0)]
            await self.save(race, without=taken, status="playing")
        await self._open_rooms(race)

    async def _open_rooms(self, race: Race) -> None:
        def follow(racer: Racer, room: Room) -> None:
            self._by_room[room.id] = race, racer
            self._room_changed(room)

        await race_rooms.open_missing(self.parts, race, follow)
        self.feed.tell(race)
        race_rooms.bring_in(self.parts, race)

    async def _conclude(self, race: Race) -> None:
        if len(race.rooms) < len(race.racers):
            await self._open_rooms(race)
        rooms = race.rooms
        for room in rooms:
            if room.seats[0].account is None:
                await room.enforce(Forfeit(seat=0, reason="absent"))
        if race.record.called:
            await asyncio.gather(*(room.enforce(Timeout()) for room in rooms))
        if reason := next((room.cancelled for room in rooms if room.cancelled), None):
            await self._call_off(race, reason)
        elif all(room.status == "finished" for room in rooms):
            race.take_accounts(await self.parts.database.read(races.entries, race.id))
            places, labels = race.results()
            record = replace(race.record, status="finished", deal=None, invited=None, labels=labels)
            results = {lane: place.result() for lane, place in places.items()}
            await self.parts.database.write(races.finish, race.id, record, results)
            race.record = record
            race.close(places.values())
            self._retire(race)

    async def _with_key(self, key: str) -> Race | None:
        race_id = await self.parts.database.read(races.with_key, key)
        return None if race_id is None else await self.get(race_id)

    def _retire(self, race: Race) -> None:
        log.info("race %d is %s", race.id, race.status)
        del self.live[race.id]
        self._by_room = {room: held for room, held in self._by_room.items() if held[0] is not race}
        self._racing = {n: rest for n, own in self._racing.items() if (rest := own - {race})}
        self.feed.tell(race)

    def _release(self, race: Race, lanes: Sequence[int]) -> None:
        for number in (race.racers[lane].number or 0 for lane in lanes):
            if rest := self._racing.pop(number, set()) - {race}:
                self._racing[number] = rest

    def _room_changed(self, room: Room) -> None:
        if room.id not in self._by_room:
            return
        race, racer = self._by_room[room.id]
        seat = room.seats[0]
        now = seat.account, seat.name or DELETED_NAME, room.game.progress(room.state)
        if now != (racer.number, racer.name, racer.progress):
            racer.number, racer.name, racer.progress = now
            self.feed.tell_soon(race)
        if room.status == "finished" or racer.number is None:
            race.changed.set()

    def _greet(self, session: Session) -> None:
        number = session.number
        current = [*self.entries.entered_by(number), *self._racing.get(number, ())]
        for race in current or (self.feed.unseen_results(number) if session.revision else ()):
            session.send_bytes(encode(race.frame_for(number)))
