"""One game and the people at it. Every change is checked, then committed, then published."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

from protocol.base import Action
from protocol.codec import Frame, encode
from protocol.errors import Code, Refusal
from protocol.rooms import Attendance, RoomSummary
from server.games.interface import SERVER, Forfeit, Game, Job, NotedRefusal, Timeout
from server.rooms import seating
from server.rooms.actions import ActionCodec
from server.rooms.attendance import Absences
from server.rooms.audience import Audience, Viewer
from server.rooms.events import parse_event
from server.rooms.parts import RoomParts
from server.rooms.play import Play
from server.rooms.storage import RoomStorage
from server.rooms.timers import Timers
from server.runtime.clock import Stopwatch
from store import journal
from store.accounts import Account
from store.errors import StoreError
from store.journal import ActionRow, RoomRecord, Seat

log = logging.getLogger(__name__)


class Room:
    """Handles one change at a time. If a commit fails it raises `StoreError`, unchanged."""

    def __init__(
        self,
        parts: RoomParts,
        room_id: int,
        game: Game[Any],
        codec: ActionCodec,
        record: RoomRecord,
        seats: Sequence[Seat],
        play: Play,
    ) -> None:
        self.parts = parts
        self.id = room_id
        self.game = game
        self.status = record.status
        self.summary = record.summary
        self.watchable = record.watchable
        self.code = record.code
        self.event = parse_event(record.event)
        self._event_text = record.event
        self.cancelled = record.cancelled
        self.seats = list(seats)
        self.shared = seating.is_shared(seats)
        self._against_computer = not self.event and any(seat.computer for seat in seats)
        self.audience = Audience()
        self.timers = Timers(Stopwatch(parts.clock, record.elapsed_ms))
        self._codec = codec
        self._play = play
        self._timed = record.timed
        self._storage = RoomStorage(parts.database, parts.allowance, room_id, record)
        self._players = seating.players_of(seats)
        self._absences = Absences(parts.clock, parts.claim_ms)
        self._players_present: set[Viewer] = set()
        self._lock = asyncio.Lock()

    @property
    def state(self) -> Any:
        return self._play.state

    @property
    def public(self) -> bool:
        return self.watchable and self.code is None

    @property
    def first_player(self) -> int | None:
        return seating.first_player(self.seats)

    def is_frozen(self) -> bool:
        frozen = self.parts.frozen
        return bool(frozen) and any(seat.account in frozen for seat in self.seats)

    def seat_of(self, number: int) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.account == number and seat.taken:
                return index
        return None

    def require_seat(self, number: int) -> int:
        seat = self.seat_of(number)
        if seat is None:
            raise Refusal(Code.FORBIDDEN, "You have no seat in that room.")
        return seat

    def has_acted(self, seat: int) -> bool:
        return self._play.seqs[seat] > 0

    def has_player_present(self) -> bool:
        """In their seat or among the spectators: either way, they can see the board."""
        return bool(self._players_present)

    def listing(self) -> RoomSummary:
        shown = {"room": self.id, "game": self.game.name, "status": self.status}
        return RoomSummary.model_validate(
            {**shown, "summary": self.summary, "players": self._players, "event": self._event_text}
        )

    def frame(self, seat: int | None) -> Frame:
        """A `state` message, built without validation because every move makes several."""
        play = self._play
        if self.shared and seat is not None:
            seat = self._side_to_move()
        return {
            "type": "state",
            "room": self.id,
            "game": self.game.name,
            "status": self.status,
            # Counted from what is stored, so that it goes on rising after a restart.
            "version": play.actions
            + len(self.seats)
            - self._players.count(None)
            + bool(self.cancelled),
            "seat": seat,
            "seq": 0 if seat is None else play.seqs[seat],
            "view": self.game.view(play.state, seat),
            "players": self._players,
            "elapsed_ms": self.timers.stopwatch.elapsed_ms(),
            "code": self.code,
            "event": self._event_text,
            "cancelled": self.cancelled,
        }

    def enter(self, viewer: Viewer, seat: int | None) -> Frame:
        """Start a connection's pushes. Send the state it returns before awaiting anything."""
        if self.audience.seats.get(viewer, SERVER) != seat:
            # First, because it refuses a connection that was signed out while its request waited.
            number = viewer.number
            # Bots never say goodbye to a finished game, and would keep every one in memory.
            for earlier in [room for room in viewer.rooms.values() if room.status == "finished"]:
                earlier.leave(viewer)
            viewer.rooms[self.id] = self
            self.audience.seats[viewer] = seat
            if seat in self.game.to_act(self.state):
                self.timers.release_clock()
            self._someone_came_or_went(viewer, number, arriving=True)
        frame = self.frame(seat)
        self.audience.note(seat, frame)
        return frame

    def leave(self, viewer: Viewer) -> None:
        if viewer.rooms.pop(self.id, None):
            del self.audience.seats[viewer]
            self._players_present.discard(viewer)
            if self.status != "finished":
                self._someone_came_or_went(viewer, viewer.number, arriving=False)

    async def join(self, viewer: Viewer, account: Account, *, with_code: bool = False) -> Frame:
        async with self._lock:
            if self.seat_of(account.number) is None:
                await self._take_seat(viewer, account, with_code)
            return self.enter(viewer, self.seat_of(account.number))

    async def act(self, viewer: Viewer, seq: int, fields: dict[str, Any]) -> Frame:
        async with self._lock:
            seat = self.require_seat(viewer.number)
            if self._timed:
                await self._expire()
            if seq != self._play.seqs[seat]:
                raise Refusal(Code.STALE, "The game has moved on.", self.enter(viewer, seat))
            action = self._codec.from_frame(fields)
            self._require_playing()
            self._require_allowed(viewer.number, action)
            if (advice := self.game.advice_in(self.state, action)) is not None:
                await self.parts.guard_advice(self, viewer.number, advice)
            try:
                await self._perform(self._side_to_move() if self.shared else seat, action, viewer)
            except NotedRefusal as refusal:
                await self._perform(SERVER, refusal.note)
                raise
            return self.enter(viewer, seat)

    async def claim(self, viewer: Viewer) -> Frame:
        async with self._lock:
            seat = self.require_seat(viewer.number)
            self.enter(viewer, seat)
            await self._expire()
            self._require_playing()
            self._require_unfrozen()
            absence = next(iter(self._absences.listing()), None)
            if absence is None:
                raise Refusal(Code.ILLEGAL, "Nobody has left this game.")
            if absence.claim_in_ms:
                seconds = -(-absence.claim_in_ms // 1000)
                raise Refusal(Code.ILLEGAL, f"They have {seconds} more seconds to come back.")
            await self._perform(SERVER, Forfeit(seat=absence.seat, reason="absent"), viewer)
            return self.enter(viewer, seat)

    async def enforce(self, action: Action) -> None:
        """Do one of the server's own actions, unless the game is over."""
        async with self._lock:
            await self._expire()
            if self.status == "playing":
                await self._perform(SERVER, action)

    async def answer(self, job: Job, action: Action) -> None:
        """Take a worker's answer, unless the game has moved on."""
        async with self._lock:
            await self._expire()
            if self.status == "playing" and self.game.job(self.state) == job:
                await self._perform(job.actor, action)

    async def expire(self) -> None:
        async with self._lock:
            await self._expire()

    async def cancel(self, reason: str, *, only_if_unstarted: bool = False) -> None:
        """End the room with no further result. `reason` is shown to its players."""
        async with self._lock:
            if self.status == "finished":
                return
            started = self.status == "playing" and (self.event or self.game.under_way(self.state))
            if only_if_unstarted and started:
                raise Refusal(Code.ILLEGAL, "That game has already started.")
            elapsed_ms = self.timers.stopwatch.elapsed_ms()
            await self._storage.cancel(self.seats, self._play, elapsed_ms, reason)
            self.cancelled = reason
            self._become("finished", None)

    async def reseat(self, number: int, account: Account | None) -> None:
        """Follow a player's rename, or with None their deletion. Nothing is stored here."""
        async with self._lock:
            for index, seat in enumerate(self.seats):
                if seat.account == number:
                    gone = Seat(taken=seat.taken)
                    self.seats[index] = (
                        seating.seat_for(account, taken=seat.taken) if account else gone
                    )
            self._become(self.status, None)

    async def _take_seat(self, viewer: Viewer, account: Account, with_code: bool) -> None:
        free = [index for index, seat in enumerate(self.seats) if not seat.taken]
        if self.status != "waiting":
            raise Refusal(Code.FORBIDDEN, self.cancelled or "That room has no free seat.")
        open_to = (account.number, None) if with_code or not self.code else (account.number,)
        index = next((index for index in free if self.seats[index].account in open_to), None)
        if index is None:
            raise Refusal(Code.FORBIDDEN, "That seat is kept for someone else.")
        status = "waiting" if len(free) > 1 else "playing"
        timed = status == "playing" and self.game.deadline(self.state) is not None
        await self.parts.database.write(
            journal.take_seat, self.id, index, account.number, status, timed
        )
        self.seats[index], self._timed = seating.seat_for(account), timed
        log.info("%r took a seat in room %d", account.name, self.id)
        try:
            self.enter(viewer, index)
        finally:
            self._become(status, viewer)

    async def _expire(self) -> None:
        running = self._timed and self.status == "playing"
        deadline = self.game.deadline(self.state) if running else None
        if deadline is not None and self.timers.stopwatch.elapsed_ms() >= deadline:
            await self._perform(SERVER, Timeout())

    async def _perform(self, actor: int, action: Action, origin: Viewer | None = None) -> None:
        game, before = self.game, self._play
        elapsed_ms = self.timers.stopwatch.elapsed_ms()
        after = before.after(game, actor, action, elapsed_ms, self.shared)
        finished = not game.to_act(after.state)
        timed = not finished and game.deadline(after.state) is not None

        row = ActionRow(self.id, after.actions, actor, elapsed_ms, self._codec.to_journal(action))
        # A game can always be ended.
        if origin and not finished:
            self._storage.charge(origin.number, row)
        try:
            if finished or timed != self._timed or after.results > before.results:
                results = game.results(after.state)
                await self._storage.append(
                    self.seats, row, results, before.results, finished, timed
                )
            else:
                await self.parts.database.append(row)
        except StoreError:
            self.timers.hold_clock(self)
            raise

        was_timed, self._play, self._timed = self._timed, after, timed
        self.timers.release_clock()
        if finished:
            self._become("finished", origin)
            return
        self.timers.follow(self)
        self.audience.publish(self.frame, but=origin, always=False)
        if self.event or timed != was_timed:
            self.parts.changed(self)

    def _become(self, status: str, origin: Viewer | None) -> None:
        if status == "finished" != self.status:
            names = [repr(player["name"]) for player in self._players if player]
            ending = "had to leave" if self.cancelled else "finished"
            log.info("%s %s room %d (%s)", " and ".join(names), ending, self.id, self.game.name)
        self.status = status
        self._players = seating.players_of(self.seats)
        self.timers.follow(self)
        self.audience.publish(self.frame, but=origin, always=True)
        self._update_absences()
        self.parts.changed(self)

    def _someone_came_or_went(self, viewer: Viewer, number: int, *, arriving: bool) -> None:
        if self.seat_of(number) is not None:
            if arriving:
                self._players_present.add(viewer)
            self.timers.follow(self)
            self.parts.changed(self)
            if self._update_absences():
                return
        if arriving and self.status == "playing" and self._absences.listing():
            asyncio.get_running_loop().call_soon(self._tell_attendance, viewer)

    def _update_absences(self) -> bool:
        if self.status != "playing" or self.shared:
            return False
        changed = self._absences.update(self.seats, set(self.audience.seats.values()))
        if changed:
            # Soon rather than now, so that a newcomer has the room's state first.
            asyncio.get_running_loop().call_soon(self._tell_attendance)
        return changed

    def _tell_attendance(self, only: Viewer | None = None) -> None:
        data = encode(Attendance(room=self.id, absent=self._absences.listing()).to_frame())
        for viewer in [only] if only else self.audience.seats:
            viewer.send_bytes(data)

    def _side_to_move(self) -> int:
        return next(iter(self.game.to_act(self.state)), 0)

    def _require_playing(self) -> None:
        if self.status == "waiting":
            raise Refusal(Code.ILLEGAL, "The game starts when an opponent joins.")
        if self.status == "finished":
            raise Refusal(Code.ILLEGAL, self.cancelled or "That game is over.")

    def _require_unfrozen(self) -> None:
        if self.is_frozen():
            raise Refusal(Code.FORBIDDEN, "A manager has stopped this game for a moment.")

    def _require_allowed(self, number: int, action: Action) -> None:
        self._require_unfrozen()
        if self._against_computer or action.assists:
            self.parts.require_help_open(number)
