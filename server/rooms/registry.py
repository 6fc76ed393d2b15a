"""All the rooms: opening them, and bringing stored ones back."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import msgpack

from protocol.codec import encode
from protocol.errors import Code, Refusal
from server.content.library import Library
from server.errors import found
from server.games.dealing import Deal
from server.games.interface import Game
from server.rooms import seating
from server.rooms.actions import ActionCodec
from server.rooms.advice import AdviceGuard
from server.rooms.allowance import ROOM_BYTES, Allowance
from server.rooms.audience import Viewer, can_show
from server.rooms.events import EventRef
from server.rooms.parts import RoomParts
from server.rooms.play import Play, replay
from server.rooms.room import Room
from server.runtime.clock import Clock
from server.runtime.tasks import Tasks
from server.runtime.workers import Pool
from store import journal
from store.database import Database
from store.errors import Conflict
from store.journal import ActionRow, RoomRecord, Seat

_LONG_JOURNAL = 100
_LONG_JOURNALS_KEPT = 256

log = logging.getLogger(__name__)


class RoomRegistry:
    """A room is in memory only while a connection, a timer or a job holds it.

    The latest that were slow to replay stay too.
    """

    def __init__(
        self,
        games: Iterable[Game[Any]],
        database: Database,
        library: Library,
        clock: Clock,
        tasks: Tasks,
        search: Pool,
        claim_ms: int,
        stored_megabytes: int = 20,
    ) -> None:
        self.games = {game.name: game for game in games}
        self.loaded: WeakValueDictionary[int, Room] = WeakValueDictionary()
        self.advice = AdviceGuard(database, tasks, self.loaded, self.get)
        # Each is called as `RoomParts.changed` describes, and must not keep a room needlessly.
        self.listeners: list[Callable[[Room], None]] = [self.advice.note]
        self._codecs = {name: ActionCodec(game) for name, game in self.games.items()}
        self._database = database
        self._library = library
        self._loading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._event_rooms: dict[int, set[Room]] = {}
        # Threads, since a state may refer to a whole book, which would be slow to copy.
        self._replays = Pool(2, ThreadPoolExecutor)
        self._slow_to_replay: deque[Room] = deque(maxlen=_LONG_JOURNALS_KEPT)
        self._parts = RoomParts(
            database,
            clock,
            tasks,
            search,
            claim_ms,
            Allowance(stored_megabytes),
            set(),
            self._changed,
            self.require_help_open,
            self.advice.before_action,
        )

    def game(self, name: str) -> Game[Any]:
        if name not in self.games:
            raise Refusal(Code.BAD_REQUEST, f"The games here are {', '.join(self.games)}.")
        return self.games[name]

    async def get(self, room_id: int) -> Room:
        if room := self.loaded.get(room_id):
            return room
        async with self._loading.setdefault(room_id, asyncio.Lock()):
            return self.loaded.get(room_id) or await self._load(room_id)

    async def find(self, *, unfinished: bool = False, **columns: str | bool) -> list[Room]:
        """Oldest first, by `key`, `code`, `event` or `game`."""
        ids = await self._database.read(journal.find, unfinished=unfinished, **columns)
        return [await self.get(room_id) for room_id in ids]

    async def open(
        self,
        game: Game[Any],
        deal: Deal,
        seats: Sequence[Seat],
        *,
        key: str | None = None,
        code: str | None = None,
        event: EventRef | None = None,
        creator: journal.Creator | None = None,
    ) -> Room:
        """A new room; or, if `key` has been used before, that room."""
        status = "playing" if all(seat.taken for seat in seats) else "waiting"
        setup = msgpack.packb(deal.setup)
        play = await self._replay(game, setup, deal.content, seats, ())
        timed = status == "playing" and game.deadline(play.state) is not None
        record = RoomRecord(
            game.name, status, deal.summary, setup, deal.content, deal.watchable, timed,
            key=key, code=code, event=str(event) if event else None,
        )  # fmt: skip
        if creator:
            self._parts.allowance.require_left(creator.account)
        try:
            room_id = await self._database.write(journal.create, record, seats, creator)
        except Conflict:
            if key is not None and (earlier := await self.find(key=key)):
                return earlier[0]
            raise
        if creator:
            self._parts.allowance.use(creator.account, ROOM_BYTES + len(setup))
        return self._admit(room_id, game, record, seats, play)

    def forget(self, player: int) -> None:
        """A deleted player, whose number may be given to another."""
        self._parts.allowance.forget(player)
        for game in self.games:
            self.advice.forget(player, game)

    @property
    def frozen(self) -> Set[int]:
        return self._parts.frozen

    def freeze(self, players: Iterable[int]) -> None:
        """Stop the clocks of these players' rooms, and refuse their moves. Others go on again."""
        frozen = self._parts.frozen
        changed = frozen ^ set(players)
        frozen ^= changed
        for room in list(self.loaded.values()):
            if room.status == "playing" and any(seat.account in changed for seat in room.seats):
                room.timers.follow(room)
                room.audience.publish(room.frame, but=None, always=True)

    def bring_in(self, room: Room, viewers: Iterable[Viewer]) -> None:
        """Put players' connections in their room, with a `state` push."""
        for viewer in viewers:
            if can_show(viewer, room.game, len(room.seats)):
                viewer.send_bytes(encode(room.enter(viewer, room.seat_of(viewer.number))))

    def event_rooms_of(self, number: int) -> list[Room]:
        """The race and tournament games that a player is in the middle of."""
        return sorted(self._event_rooms.get(number, ()), key=lambda room: room.id)

    def require_help_open(self, number: int) -> None:
        if number in self._event_rooms:
            raise Refusal(
                Code.FORBIDDEN,
                "Computer games, hints and reviews are closed during your race or tournament game.",
            )

    async def resume_timed_rooms(self) -> None:
        """Those whose clocks run with nobody there. The rest come back when asked for."""
        for room_id in await self._database.read(journal.find, unfinished=True, timed=True):
            try:
                await self.get(room_id)
            except Exception:
                log.exception("room %d could not be replayed", room_id)

    async def close(self) -> None:
        self._replays.close()
        running = [room for room in self.loaded.values() if room.timers.stopwatch.running]
        for room in list(self.loaded.values()):
            room.timers.stop(room)
        await asyncio.gather(*(room.timers.save_clock(room) for room in running))

    async def _load(self, room_id: int) -> Room:
        record, seats, actions = found(await self._database.read(journal.load, room_id), "room")
        game = self.game(record.game)
        play = await self._replay(game, record.setup, record.content, seats, actions)
        if actions and actions[-1].elapsed_ms > record.elapsed_ms:
            record = replace(record, elapsed_ms=actions[-1].elapsed_ms)
        room = self._admit(room_id, game, record, seats, play)
        if record.timed:
            room.timers.hold_clock(room)
        if len(actions) > _LONG_JOURNAL:
            self._slow_to_replay.append(room)
        return room

    async def _replay(
        self,
        game: Game[Any],
        setup: bytes,
        hashes: Sequence[str],
        seats: Sequence[Seat],
        actions: Sequence[ActionRow],
    ) -> Play:
        content: Mapping[str, Any] = {digest: await self._library.load(digest) for digest in hashes}
        codec, shared = self._codecs[game.name], seating.is_shared(seats)
        arguments = game, codec, setup, content, len(seats), shared, actions
        if not actions:
            return replay(*arguments)
        return await self._replays.run(replay, *arguments, owner=seating.first_player(seats))

    def _admit(
        self, room_id: int, game: Game[Any], record: RoomRecord, seats: Sequence[Seat], play: Play
    ) -> Room:
        # A request for a new room can be answered from the store before its opener gets here.
        if room := self.loaded.get(room_id):
            return room
        room = Room(self._parts, room_id, game, self._codecs[game.name], record, seats, play)
        self.loaded[room_id] = room
        room.timers.follow(room)
        if room.status != "finished":
            self._changed(room)
        return room

    def _changed(self, room: Room) -> None:
        for number in (seat.account for seat in room.seats if room.event and seat.account):
            rooms = self._event_rooms.setdefault(number, set())
            (rooms.add if room.status == "playing" else rooms.discard)(room)
            if not rooms:
                del self._event_rooms[number]
        for listener in self.listeners:
            try:
                listener(room)
            except Exception:
                # The change is committed, and its player must still be told so.
                log.exception("a listener failed on room %d", room.id)
