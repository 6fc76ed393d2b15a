"""Getting a field together: a race that players join, or one that a manager starts."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeVar

from protocol.errors import Code, Refusal
from protocol.races import FEWEST_RACERS, MOST_RACERS, CreateRace, WhoIsHere
from protocol.solo import SoloChoice
from server.games.interface import Timeout
from server.races.parts import EventParts
from server.races.race import Race
from server.sessions.session import MANAGER
from store import accounts, races
from store.accounts import Account
from store.errors import StoreError
from store.races import RaceRecord

if TYPE_CHECKING:
    from server.races.director import RaceDirector

# How long an open race keeps the place of someone whose connection has dropped.
AWAY_SECONDS = 30.0

T = TypeVar("T")


class Entries:
    """A player is in at most one open race. Its host is whoever has been in it longest."""

    def __init__(self, parts: EventParts, director: "RaceDirector") -> None:
        self._parts = parts
        self._director = director
        self._entered: dict[int, Race] = {}
        parts.presence.on_departure.append(lambda _, account: self._wait_for(account.number))

    def resume(self, race: Race) -> None:
        for racer in race.racers.values():
            self._entered[racer.number or 0] = race
            self._wait_for(racer.number or 0)

    def entered_by(self, number: int) -> list[Race]:
        race = self._entered.get(number)
        return [race] if race and race.status == "open" else []

    async def open(self, host: Account, request: CreateRace) -> Race:
        await self._director.terms(request.game, SoloChoice(level=request.level))
        record = RaceRecord(request.game, request.level, request.seconds * 1000, "open")
        async with self._director.lock:
            self._require_free(host, request.game)
            stored = await self._move(host.number, races.create, record, [host.number])
            race = self._entered[host.number] = self._director.admit(*stored)
            self._director.feed.tell_soon(race)
            return race

    async def join(self, race: Race, player: Account) -> None:
        async with self._director.lock:
            if race.lanes_of(player.number) and not race.is_over:
                return
            if race.record.invited and not race.takes_late(player.number):
                raise Refusal(Code.FORBIDDEN, f"That race is for {race.record.group_name}.")
            if not race.takes_late(player.number):
                race.require("open")
            self._require_free(player, race.record.game)
            if len(race.racers) >= MOST_RACERS:
                raise Refusal(Code.FORBIDDEN, f"That race is full, with {MOST_RACERS} players.")
            lane = max(race.racers, default=0) + 1
            await self._move(player.number, races.enter, race.id, lane, player.number)
            self._director.add_racer(race, lane, player)
            if race.status == "open":
                self._entered[player.number] = race

    async def quit(self, race: Race, player: Account) -> None:
        async with self._director.lock:
            if race.status == "open":
                if race.lanes_of(player.number):
                    await self._quit(player.number)
            elif race.status == "countdown":
                if lanes := race.lanes_of(player.number):
                    await self._director.save(race, without=lanes)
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
        dealt = await self._director.dealt(race.record, _numbers(race))
        async with self._director.lock:
            race.require("open")
            numbers = _numbers(race)
            await self._director.save(race, self._missing_from(race), **asdict(dealt))
            for number in numbers:
                self._entered.pop(number, None)
            self._director.launch(race)

    async def who_is_here(self, invited: Sequence[int]) -> WhoIsHere:
        presence = self._parts.presence
        asked = [account for account in presence.accounts() if account.role != MANAGER]
        if invited:
            asked = await self._parts.database.read(accounts.not_banned, invited)
        free = {account.number for account in self._free_players(invited)}
        names: dict[str, list[str]] = {"here": [], "busy": [], "away": []}
        for account in sorted(asked, key=lambda each: each.name.casefold()):
            elsewhere = "busy" if account.number in presence.by_number else "away"
            names["here" if account.number in free else elsewhere].append(account.name)
        return WhoIsHere(**names)

    async def start_for_group(self, record: RaceRecord, choice: SoloChoice) -> Race:
        await self._director.terms(record.game, choice)
        free = self._free_players(record.invited or ())
        numbers = [each.number for each in free if self._can_show(each.number, record.game)]
        if not FEWEST_RACERS <= len(numbers) <= MOST_RACERS:
            raise Refusal(
                Code.ILLEGAL,
                f"A race takes {FEWEST_RACERS} to {MOST_RACERS} players. "
                f"Online and free now: {len(numbers)}.",
            )
        dealt = await self._director.dealt(record, numbers, choice)
        return await self._director.count_down(dealt, numbers)

    async def drop_if_barred(self, number: int) -> None:
        """A banned or deleted player does not keep a place in an open race."""
        async with self._director.lock:
            for race in self.entered_by(number):
                if all(race.racers[lane].banned for lane in race.lanes_of(number)):
                    await self._quit(number)

    def _free_players(self, invited: Sequence[int]) -> list[Account]:
        """Of those invited, or of all if none is. Managers are running the evening."""
        wanted, online = set(invited), self._parts.presence.accounts()
        asked = [a for a in online if (a.number in wanted if wanted else a.role != MANAGER)]
        return [account for account in asked if not self._director.is_busy(account.number)]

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

    def _require_free(self, player: Account, game: str) -> None:
        if self._director.is_busy(player.number):
            raise Refusal(Code.FORBIDDEN, "Finish your race or tournament game first.")
        self._parts.settings.require_game_open(game, player.number)
        if not self._can_show(player.number, game):
            raise Refusal(Code.FORBIDDEN, f"Races in {game} need a newer Parlour than yours.")

    def _can_show(self, number: int, game: str) -> bool:
        """Release 1.0.0 can't draw the race of a game that it knows only as a match."""
        sessions = self._parts.presence.sessions_of(number)
        return self._parts.rooms.game(game).contest == "race" or any(s.revision for s in sessions)

    async def _quit(self, number: int) -> None:
        await self._move(number, lambda connection: None)

    async def _move(self, number: int, store: Callable[..., T], *arguments: Any) -> T:
        """Leave any open race, in the same commit as `store`."""
        left = {
            race: [lane for lane, racer in race.racers.items() if racer.number in (number, None)]
            for race in self.entered_by(number)
        }

        def both(connection: Any) -> T:
            for race, lanes in left.items():
                races.leave(connection, race.id, lanes)
            return store(connection, *arguments)

        stored = await self._parts.database.write(both)
        self._entered.pop(number, None)
        for race, lanes in left.items():
            self._director.remove_racers(race, lanes)
        return stored

    def _wait_for(self, number: int) -> None:
        if number in self._entered:
            self._parts.tasks.start(self._drop_if_away(number))

    async def _drop_if_away(self, number: int) -> None:
        while number in self._entered and number not in self._parts.presence.by_number:
            await asyncio.sleep(AWAY_SECONDS)
            with suppress(StoreError):
                async with self._director.lock:
                    if number not in self._parts.presence.by_number:
                        await self._quit(number)


def _numbers(race: Race) -> list[int]:
    return [racer.number or 0 for racer in race.racers.values()]
