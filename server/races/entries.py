"""Getting a field together: a race that players join, or one for everyone online."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from protocol.errors import Code, Refusal
from protocol.races import FEWEST_RACERS, MOST_RACERS, CreateRace
from server.games.interface import Timeout
from server.races.parts import EventParts
from server.races.race import Race, Racer
from server.sessions.session import MANAGER
from store import races
from store.accounts import Account
from store.errors import StoreError
from store.races import RaceRecord

if TYPE_CHECKING:
    from server.races.director import RaceDirector

# How long an open race keeps the place of someone whose connection has dropped.
AWAY_SECONDS = 30.0


class Entries:
    """A player is in at most one open race. Its host is whoever has been in it longest."""

    def __init__(self, parts: EventParts, director: "RaceDirector") -> None:
        self._parts = parts
        self._director = director
        self._entered: dict[int, Race] = {}
        parts.presence.on_departure.append(lambda _, account: self._miss(account.number))

    def resume(self, race: Race) -> None:
        for racer in race.racers.values():
            self._entered[racer.number or 0] = race
            self._miss(racer.number or 0)

    def entered_by(self, number: int) -> list[Race]:
        race = self._entered.get(number)
        return [race] if race and race.status == "open" else []

    async def open(self, host: Account, request: CreateRace) -> Race:
        game = self._director.raceable(request.game)
        level = await self._parts.level(game, request.level)
        record = RaceRecord(game.name, level, request.seconds * 1000, "open")
        async with self._director.lock:
            self._require_free(host)
            await self._quit(host.number)
            race = self._entered[host.number] = await self._director.create(record, [host.number])
            self._director.feed.tell_soon(race)
            return race

    async def join(self, race: Race, player: Account) -> None:
        async with self._director.lock:
            if race.lanes_of(player.number) and not race.is_over:
                return
            race.require("open")
            self._require_free(player)
            if len(race.racers) >= MOST_RACERS:
                raise Refusal(Code.FORBIDDEN, f"That race is full, with {MOST_RACERS} players.")
            await self._quit(player.number)
            lane = max(race.racers) + 1
            await self._parts.database.write(races.enter, race.id, lane, player.number)
            race.racers[lane] = Racer(player.number, player.name)
            self._entered[player.number] = race
            self._director.feed.tell_soon(race)

    async def quit(self, race: Race, player: Account) -> None:
        async with self._director.lock:
            if race.status == "open":
                if race.lanes_of(player.number):
                    await self._quit(player.number)
            elif race.status == "countdown":
                await self._director.save(race, without=race.lanes_of(player.number))
                self._director.feed.tell_soon(race)
            else:
                for room in race.rooms:
                    if room.seat_of(player.number) is not None:
                        await room.enforce(Timeout())

    async def start(self, race: Race, starter: Account) -> None:
        """With those who are still online, and not in another event's game."""
        race.require("open")
        if starter.role != MANAGER and (not race.host or race.host.number != starter.number):
            raise Refusal(Code.FORBIDDEN, "Only its host can start that race.")
        self._missing_from(race)
        deal = await self._director.deal(race.record.game, race.record.level, race.record.limit_ms)
        async with self._director.lock:
            race.require("open")
            numbers = [racer.number or 0 for racer in race.racers.values()]
            await self._director.save(race, self._missing_from(race), status="countdown", deal=deal)
            for number in numbers:
                self._entered.pop(number, None)
            self._director.launch(race)

    async def race_everyone(self, request: CreateRace) -> Race:
        """Managers are left out: they are running the evening."""
        self._director.raceable(request.game)
        online = self._parts.presence.accounts()
        field = [a for a in online if a.role != MANAGER and not self._director.is_busy(a.number)]
        if not FEWEST_RACERS <= len(field) <= MOST_RACERS:
            raise Refusal(
                Code.ILLEGAL,
                f"A race takes {FEWEST_RACERS} to {MOST_RACERS} players. "
                f"Online and free now: {len(field)}.",
            )
        return await self._director.start(
            request.game, request.level, request.seconds * 1000, field
        )

    def _missing_from(self, race: Race) -> list[int]:
        """The lanes of those who can't start now. Refuses if too few are left."""
        missing = [
            lane
            for lane, racer in race.racers.items()
            if racer.number not in self._parts.presence.by_number
            or self._director.is_busy(racer.number)
        ]
        if len(race.racers) - len(missing) < FEWEST_RACERS:
            raise Refusal(Code.ILLEGAL, "A race needs two players who are here. Wait for another.")
        return missing

    def _require_free(self, player: Account) -> None:
        if self._director.is_busy(player.number):
            raise Refusal(Code.FORBIDDEN, "Finish your race or tournament game first.")

    async def _quit(self, number: int) -> None:
        for race in self.entered_by(number):
            lanes = [lane for lane, racer in race.racers.items() if (racer.number or 0) == number]
            if len(lanes) == len(race.racers):
                await self._director.call_off(race, "Everyone left.")
            else:
                await self._director.save(race, without=lanes)
                self._director.feed.tell_soon(race)
        self._entered.pop(number, None)

    def _miss(self, number: int) -> None:
        if number in self._entered:
            self._parts.tasks.start(self._drop_if_away(number))

    async def _drop_if_away(self, number: int) -> None:
        while number in self._entered and number not in self._parts.presence.by_number:
            await asyncio.sleep(AWAY_SECONDS)
            with suppress(StoreError):
                async with self._director.lock:
                    if number not in self._parts.presence.by_number:
                        await self._quit(number)
