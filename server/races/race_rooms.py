"""The solo room that each racer plays in. Its key finds it again after a crash."""

import asyncio
from collections.abc import Callable
from functools import partial

from server.games.interface import AddTime
from server.races.parts import EventParts
from server.races.race import Race, Racer, unpack_deal
from server.rooms.room import Room
from server.runtime.clock import Stopwatch
from store.errors import Conflict
from store.journal import Seat


async def open_missing(
    parts: EventParts, race: Race, opened: Callable[[Racer, Room], None]
) -> None:
    """A latecomer's clock starts at the time that the others have had."""
    assert race.record.deal is not None
    game, deal = parts.rooms.game(race.record.game), unpack_deal(race.record.deal)
    unseated = {lane: racer for lane, racer in race.racers.items() if not racer.room}
    elapsed_ms = max((room.timers.stopwatch.elapsed_ms() for room in race.rooms), default=0)

    async def seat(lane: int, racer: Racer) -> None:
        open_for = partial(parts.rooms.open, game, deal, key=_key(race, lane), event=race.event)
        try:
            racer.room = await open_for([Seat(racer.number, racer.name, taken=True)])
        except Conflict:
            # The account was deleted during the countdown.
            racer.room = await open_for([Seat(taken=True)])
        opened(racer, racer.room)

    opening = [seat(lane, racer) for lane, racer in unseated.items()]
    for failure in await asyncio.gather(*opening, return_exceptions=True):
        if failure:
            raise failure
    # First, since the others may be past the limit that was dealt.
    await align_deadlines(race)
    for room in (racer.room for racer in unseated.values() if racer.room and elapsed_ms):
        room.timers.stop(room)
        room.timers.stopwatch = Stopwatch(parts.clock, elapsed_ms)
        room.timers.follow(room)
        await room.timers.save_clock(room)


def bring_in(parts: EventParts, race: Race) -> None:
    for racer in race.racers.values():
        if racer.number and racer.room and racer.room.status == "playing":
            sessions = parts.presence.sessions_of(racer.number)
            parts.rooms.bring_in(racer.room, [s for s in sessions if racer.room.id not in s.rooms])


async def align_deadlines(race: Race) -> None:
    """The race's limit is stored first, and its rooms catch up with it."""
    await asyncio.gather(
        *(
            room.enforce(AddTime(seat=0, ms=race.record.limit_ms - deadline))
            for room in race.rooms
            if (deadline := room.game.deadline(room.state)) and deadline < race.record.limit_ms
        )
    )


async def find_all(parts: EventParts, race: Race) -> list[Room]:
    """Also those that a race just resumed has not yet claimed."""
    rooms = race.rooms
    for lane, racer in race.racers.items():
        if race.status == "playing" and not racer.room:
            rooms += await parts.rooms.find(key=_key(race, lane))
    return rooms


def _key(race: Race, lane: int) -> str:
    return f"race:{race.id}:{lane}"
