"""How far pupils are with set work, as read from their rooms."""

import time
from collections import OrderedDict, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from protocol.assignments import PupilWork, Status
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.sessions.presence import Presence
from store import assignments
from store.accounts import Account
from store.assignments import Attempt, Record
from store.database import Database

RIGHT, WRONG, UNPLAYED = "y", "n", "-"

_ROOMS_REMEMBERED = 20_000
_LATEST_OF_A_PUPIL = 100
_MARKS = {True: RIGHT, False: WRONG, None: UNPLAYED}


class Work(NamedTuple):
    """One pupil's rooms for one assignment, by part."""

    record: Record
    rooms: Mapping[int, Attempt]

    @classmethod
    def of(cls, record: Record, attempts: Sequence[Attempt]) -> "Work":
        """After accounts are merged a part may have two rooms. The first finished one counts."""
        rooms: dict[int, Attempt] = {}
        for attempt in sorted(attempts, key=lambda attempt: not attempt.finished):
            if not attempt.cancelled:
                rooms.setdefault(attempt.part, attempt)
        return cls(record, rooms)

    @property
    def next_part(self) -> int | None:
        finished = {part for part, attempt in self.rooms.items() if attempt.finished}
        return next((part for part in range(self.record.parts) if part not in finished), None)

    @property
    def status(self) -> Status:
        if not self.rooms:
            return "not-started"
        return "done" if self.next_part is None else "started"

    @property
    def room_in_play(self) -> int | None:
        part = self.next_part
        return self.rooms[part].room if part is not None and part in self.rooms else None


class WorkProgress:
    def __init__(self, database: Database, rooms: RoomRegistry, presence: Presence) -> None:
        self._database = database
        self._rooms = rooms
        self._presence = presence
        # By room, so that a live grid does not replay every pupil's games each time.
        self._marks: OrderedDict[int, str] = OrderedDict()
        rooms.listeners.append(self._forget_marks)

    async def work_of(self, record: Record, players: Sequence[int]) -> dict[int, Work]:
        prefix = assignments.key_prefix(record.id)
        by_player = defaultdict(list)
        for attempt in await self._database.read(assignments.attempts, prefix):
            by_player[attempt.account].append(attempt)
        return {player: Work.of(record, by_player[player]) for player in players}

    async def unfinished_work_of(self, player: int, group_ids: Sequence[int]) -> list[Work]:
        read, by_assignment = self._database.read, defaultdict(list)
        records = await read(assignments.of_groups, group_ids, None, _LATEST_OF_A_PUPIL)
        if records:
            for attempt in await read(assignments.attempts, assignments.KEY_PREFIX, player):
                by_assignment[attempt.assignment].append(attempt)
        everything = (Work.of(record, by_assignment[record.id]) for record in records)
        return [work for work in everything if work.status != "done"]

    async def items_done(self, work: Work) -> int:
        return _count_played("".join((await self._marks_by_part(work)).values()))

    async def grid(
        self, record: Record, pupils: Sequence[Account]
    ) -> tuple[list[str], list[PupilWork]]:
        """What the items are called, and a row for each pupil."""
        read, numbers = self._database.read, [pupil.number for pupil in pupils]
        labels = await read(assignments.labels_of, record.id)
        work = await self.work_of(record, numbers)
        last_played = await read(assignments.last_played, record, numbers) if record.due else {}
        rows = []
        for pupil in pupils:
            own = work[pupil.number]
            by_part = await self._marks_by_part(own)
            marks = "".join(
                by_part.get(part, UNPLAYED * len(items)) for part, items in enumerate(labels)
            )
            ended = last_played.get(pupil.number, 0) if own.status == "done" else time.time()
            rows.append(
                PupilWork(
                    number=pupil.number,
                    name=pupil.name,
                    status=own.status,
                    done=_count_played(marks),
                    right=marks.count(RIGHT),
                    marks=marks,
                    late=record.due is not None and str(date.fromtimestamp(ended)) > record.due,
                    online=pupil.number in self._presence.by_number,
                )
            )
        return [label for part in labels for label in part], rows

    async def _marks_by_part(self, work: Work) -> dict[int, str]:
        """For the parts that have been opened."""
        return {part: await self._marks_in(attempt.room) for part, attempt in work.rooms.items()}

    async def _marks_in(self, room_id: int) -> str:
        if room_id in self._marks and room_id not in self._rooms.loaded:
            return self._marks[room_id]
        room = await self._rooms.get(room_id)
        marks = "".join(_MARKS[item.right] for item in room.game.items(room.state))
        self._marks[room_id] = marks
        if len(self._marks) > _ROOMS_REMEMBERED:
            self._marks.popitem(last=False)
        return marks

    def _forget_marks(self, room: Room) -> None:
        self._marks.pop(room.id, None)


def _count_played(marks: str) -> int:
    return len(marks) - marks.count(UNPLAYED)
