"""Keeping the computer's advice in one room from being used in the player's other rooms."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from protocol.base import Action
from server.games.interface import Game
from server.rooms.room import Room
from server.runtime.tasks import Tasks
from store import journal
from store.database import Database

# By room, the action that marks it as assisted.
Marks = Mapping[int, Action]

_PLAYERS_KEPT = 2000
_ROOMS_READ = 10_000


class AdviceGuard:
    """It reads a player's unfinished games once, then keeps each as it was when last left."""

    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        loaded: Mapping[int, Room],
        get_room: Callable[[int], Awaitable[Room]],
    ) -> None:
        self._database = database
        self._tasks = tasks
        self._loaded = loaded
        self._get_room = get_room
        # By player and game, then by room.
        self._states: OrderedDict[tuple[int, str], dict[int, Any]] = OrderedDict()
        self._reading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def check(
        self, game: Game[Any], player: int, advice: Any, given_in: int | None = None
    ) -> Marks:
        """Raises `Refusal`. Pass the result to `mark` before the player gets the advice."""
        others = {
            room_id: room.state if (room := self._loaded.get(room_id)) else state
            for room_id, state in (await self._unfinished(game, player)).items()
            if room_id != given_in
        }
        return game.guard_advice(advice, others)

    async def mark(self, marks: Marks) -> None:
        for room_id, action in marks.items():
            await (await self._get_room(room_id)).enforce(action)

    async def before_action(self, room: Room, player: int, advice: Any) -> None:
        if marks := await self.check(room.game, player, advice, room.id):
            # Not awaited: this room is locked, and two rooms may each mark the other.
            self._tasks.start(self.mark(marks))

    def forget(self, player: int, game: str) -> None:
        self._states.pop((player, game), None)

    def note(self, room: Room) -> None:
        for seat in room.seats:
            states = self._states.get((seat.account or 0, room.game.name))
            if states is None:
                continue
            if seat.taken and room.status != "finished":
                states[room.id] = room.state
            else:
                states.pop(room.id, None)

    async def _unfinished(self, game: Game[Any], player: int) -> dict[int, Any]:
        key = player, game.name
        async with self._reading.setdefault(player, asyncio.Lock()):
            if key in self._states:
                self._states.move_to_end(key)
                return self._states[key]
            if len(self._states) >= _PLAYERS_KEPT:
                self._states.popitem(last=False)
            # Kept from the start, so that `note` records what changes during the reading.
            states = self._states[key] = {}
            try:
                listings = await self._database.read(
                    journal.listings_of,
                    player,
                    finished=False,
                    game=game.name,
                    before=None,
                    limit=_ROOMS_READ,
                )
                for listing in listings:
                    self.note(await self._get_room(listing.room))
            except BaseException:
                self._states.pop(key, None)
                raise
            return states
