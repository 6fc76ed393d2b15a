"""What happens in a room unasked: its clock, its deadline, and its game's jobs."""

import asyncio
import logging
from typing import TYPE_CHECKING

from protocol.errors import Refusal
from server.games.interface import Job
from server.runtime.clock import Stopwatch
from store import journal
from store.errors import StoreError

if TYPE_CHECKING:
    from server.rooms.room import Room

# After a restart or a failed commit, the clock waits this long for the player to get back to it.
GRACE_SECONDS = 20.0
RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Timers:
    """It is handed its room on each call, so that only a pending timer or job holds the room."""

    __slots__ = ("_deadline_ms", "_deadline_timer", "_grace", "_job", "_working", "stopwatch")

    def __init__(self, stopwatch: Stopwatch) -> None:
        self.stopwatch = stopwatch
        self._deadline_timer: asyncio.TimerHandle | None = None
        self._deadline_ms: int | None = None
        self._grace: asyncio.TimerHandle | None = None
        self._job: Job | None = None
        self._working: asyncio.Task[None] | None = None

    def follow(self, room: "Room") -> None:
        """Bring everything in line with the room as it now is."""
        playing = room.status == "playing"
        game, state = room.game, room.state
        deadline = game.deadline(state) if playing else None
        attended = playing and (deadline is not None or room.has_player_present())
        if playing and not attended and self.stopwatch.running:
            room.parts.tasks.start(self.save_clock(room))
        self.stopwatch.run(attended and self._grace is None and not room.is_frozen())
        self._set_deadline(room, deadline if self.stopwatch.running else None)
        self._set_job(room, game.job(state) if playing else None)

    def hold_clock(self, room: "Room") -> None:
        """Charge nobody for the server's trouble."""
        self.release_clock()
        self._grace = asyncio.get_running_loop().call_later(GRACE_SECONDS, self._end_grace, room)
        self.follow(room)

    def release_clock(self) -> None:
        if self._grace:
            self._grace.cancel()
            self._grace = None

    async def save_clock(self, room: "Room") -> bool:
        try:
            await room.parts.database.write(
                journal.save_clock, room.id, self.stopwatch.elapsed_ms()
            )
        except StoreError as error:
            log.warning("room %d: its clock was not saved: %s", room.id, error)
            return False
        return True

    def stop(self, room: "Room") -> None:
        self.release_clock()
        self._set_deadline(room, None)
        self.stopwatch.run(False)

    def _end_grace(self, room: "Room") -> None:
        room.parts.tasks.start(self._resume_if_storing(room, self._grace))

    async def _resume_if_storing(self, room: "Room", grace: asyncio.TimerHandle | None) -> None:
        stored = await self.save_clock(room)
        if self._grace is not grace:
            return
        if stored:
            self.release_clock()
            self.follow(room)
        else:
            self.hold_clock(room)

    def _set_deadline(self, room: "Room", deadline: int | None) -> None:
        if deadline == self._deadline_ms:
            return
        if self._deadline_timer:
            self._deadline_timer.cancel()
        self._deadline_timer, self._deadline_ms = None, deadline
        if deadline is not None:
            seconds = (deadline - self.stopwatch.elapsed_ms() + 1) / 1000
            self._deadline_timer = asyncio.get_running_loop().call_later(
                seconds, self._deadline_reached, room
            )

    def _deadline_reached(self, room: "Room") -> None:
        self._deadline_timer = self._deadline_ms = None
        room.parts.tasks.start(self._expire(room))

    async def _expire(self, room: "Room") -> None:
        while True:
            try:
                await room.expire()
                break
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
        # The timer fires early if the host slept, and is then set again.
        self.follow(room)

    def _set_job(self, room: "Room", job: Job | None) -> None:
        if job == self._job:
            return
        if self._working:
            self._working.cancel()
        self._job = job
        self._working = room.parts.tasks.start(self._work(room, job)) if job else None

    async def _work(self, room: "Room", job: Job) -> None:
        # In an event the computer's clock runs, so its move waits for nobody's other games.
        urgent = room.event is not None
        owner = None if urgent else room.first_player
        search = room.parts.search
        while True:
            try:
                action = await search.run(job.function, *job.arguments, owner=owner, urgent=urgent)
                # Shielded: this task is cancelled when the game moves on, a commit never is.
                await asyncio.shield(room.answer(job, action))
                return
            except (StoreError, Refusal) as error:
                log.warning("room %d: trying its job again: %s", room.id, error)
                await asyncio.sleep(RETRY_SECONDS)
