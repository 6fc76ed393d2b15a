"""One race as it stands: who is in it, and in what order."""

import asyncio
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgpack

from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.races import LEADERS
from server.games.dealing import Deal
from server.games.interface import Progress
from server.rooms.events import RACE, EventRef, parse_event
from server.rooms.room import Room
from server.rooms.seating import DELETED_NAME
from server.runtime.clock import Clock
from store.races import UNFINISHED, Entry, RaceRecord

_NOT_STARTED = Progress(done=0, out_of=0, score=0, finished=False, time_ms=0, order=())


class Place(NamedTuple):
    """A `protocol.races.Standing`, and whether that racer did anything at all.

    `marks` says, for each word or puzzle, whether they had it right. It is filled in at the end.
    """

    rank: int
    number: int | None
    name: str
    done: int
    out_of: int
    score: int
    finished: bool
    time_ms: int
    took_part: bool
    marks: Sequence[bool | None] = ()

    def standing(self) -> dict[str, Any]:
        return dict(zip(self._fields[:-2], self, strict=False))

    def result(self) -> dict[str, Any]:
        """What is stored: the number and name stay with the account."""
        return {k: value for k, value in self._asdict().items() if k not in ("number", "name")}


@dataclass(slots=True)
class Racer:
    number: int | None
    name: str
    room: Room | None = None
    progress: Progress = _NOT_STARTED
    banned: bool = False


class Race:
    def __init__(
        self, race_id: int, record: RaceRecord, entries: Sequence[Entry], clock: Clock
    ) -> None:
        self.id = race_id
        self.record = record
        self.event = parse_event(record.event) or EventRef(RACE, race_id)
        # By lane. The first is the host of an open race.
        self.racers = {entry.lane: Racer(None, "") for entry in entries}
        self.take_accounts(entries)
        self.starts_at_ms = 0
        # Set when one of its rooms ends.
        self.changed = asyncio.Event()
        self._clock = clock
        self._final = sorted(
            (
                Place(number=e.number, name=e.name or DELETED_NAME, **e.result)
                for e in entries
                if e.result
            ),
            key=lambda place: place.rank,
        )

    @property
    def status(self) -> str:
        return self.record.status

    @property
    def is_over(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def host(self) -> Racer | None:
        return next(iter(self.racers.values()), None) if self.status == "open" else None

    @property
    def rooms(self) -> list[Room]:
        return [racer.room for racer in self.racers.values() if racer.room]

    def takes_late(self, number: int) -> bool:
        invited = self.record.invited
        return invited is not None and not self.is_over and (not invited or number in invited)

    def take_accounts(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if racer := self.racers.get(entry.lane):
                racer.number, racer.name = entry.number, entry.name or DELETED_NAME
                racer.banned = bool(entry.banned)

    def require(self, status: str) -> None:
        if self.status != status:
            now = "has started" if status == "open" else "has not started"
            raise Refusal(Code.ILLEGAL, f"That race {'is over' if self.is_over else now}.")

    def close(self, places: Iterable[Place]) -> None:
        """Keep the places, and let go of the rooms."""
        self._final = list(places)
        for racer in self.racers.values():
            racer.room = None
        self.changed.set()

    def has_acted(self, number: int) -> bool:
        return any(room.seat_of(number) is not None and room.has_acted(0) for room in self.rooms)

    def lanes_of(self, number: int) -> list[int]:
        return [lane for lane, racer in self.racers.items() if racer.number == number]

    def places(self) -> list[Place]:
        """Best first: live while it runs, final once it is finished, and none if cancelled."""
        return self._final if self.is_over else list(self.places_by_lane().values())

    def places_by_lane(self, last: Container[int] = ()) -> dict[int, Place]:
        """The lanes in `last` rank below all others."""
        places: dict[int, Place] = {}
        rank, ahead = 0, None
        counted = {lane: racer for lane, racer in self.racers.items() if not racer.banned}
        orders = {lane: (lane in last, racer.progress.order) for lane, racer in counted.items()}
        for lane in sorted(orders, key=orders.__getitem__):
            racer, so_far = counted[lane], counted[lane].progress
            if orders[lane] != ahead:
                rank, ahead = len(places) + 1, orders[lane]
            places[lane] = Place(
                rank, racer.number, racer.name, so_far.done, so_far.out_of, so_far.score,
                so_far.finished, so_far.time_ms, took_part=bool(so_far.done),
            )  # fmt: skip
        return places

    def left_ms(self) -> int:
        if self.status == "countdown":
            return max(0, self.starts_at_ms - self._clock.now_ms())
        playing = [room for room in self.rooms if room.status == "playing"]
        if not playing:
            return 0
        # After a restart the clocks differ a little, and the race waits for the slowest.
        return max(0, self.record.limit_ms - min(r.timers.stopwatch.elapsed_ms() for r in playing))

    def summary(self) -> dict[str, Any]:
        """As `protocol.races.RaceSummary` lays it out."""
        return {
            "race": self.id,
            "game": self.record.game,
            "level": self.record.level,
            "seconds": self.record.limit_ms // 1000,
            "status": self.status,
            "racers": len(self._final) or sum(not racer.banned for racer in self.racers.values()),
            "host": self.host.name if self.host else None,
            "group": self.record.group_name,
            "takes_latecomers": self.record.invited is not None and not self.is_over,
            "created_at": self.record.created_at,
        }

    def frame(self, places: Sequence[Place], *, everyone: bool = False) -> Frame:
        """A `race` message without `you`, which is all that differs between its readers."""
        return {
            "type": "race",
            **self.summary(),
            "event": str(self.event),
            "left_ms": self.left_ms(),
            "leaders": [place.standing() for place in (places if everyone else places[:LEADERS])],
            "cancelled": self.record.cancelled,
        }

    def frame_for(self, number: int, *, everyone: bool = False) -> Frame:
        places = self.places()
        own = next((place.standing() for place in places if place.number == number), None)
        return {**self.frame(places, everyone=everyone), "you": own}

    def items(self, number: int | None = None, *, with_names: bool = False) -> list[dict[str, Any]]:
        """As `protocol.races.RaceItem` lays them out, for the player of that number."""
        own = next((place.marks for place in self._final if number and place.number == number), ())
        items = []
        for index, label in enumerate(self.record.labels or ()):
            marks = [(place.name, place.marks[index]) for place in self._final if place.marks]
            missed = [name for name, right in marks if right is False]
            items.append(
                {
                    "label": label,
                    "right": sum(right is True for _, right in marks),
                    "wrong": len(missed),
                    "missed_by": missed if with_names else [],
                    "you_were_right": own[index] if own else None,
                }
            )
        return items

    def results(self) -> tuple[dict[int, Place], list[str]]:
        """Once every room has finished: the places by lane, and the words or puzzles."""
        places, labels = {}, []
        for lane, place in self.places_by_lane(self._idle_but_ahead()).items():
            room = self.racers[lane].room
            assert room is not None
            items = room.game.items(room.state)
            labels = [item.label for item in items]
            marks = [item.right for item in items]
            places[lane] = place._replace(took_part=room.has_acted(0), marks=marks)
        return places, labels

    def _idle_but_ahead(self) -> set[int]:
        """The lanes of those who would beat someone who tried, by doing nothing."""
        orders = {lane: racer.progress.order for lane, racer in self.racers.items()}
        tried = {lane for lane, each in self.racers.items() if each.room and each.room.has_acted(0)}
        worst = max((orders[lane] for lane in tried), default=())
        return {lane for lane in orders.keys() - tried if orders[lane] < worst}


def pack_deal(deal: Deal) -> bytes:
    return msgpack.packb([deal.setup, deal.summary, deal.content])


def unpack_deal(data: bytes) -> Deal:
    setup, summary, content = msgpack.unpackb(data, strict_map_key=False)
    return Deal(setup, summary, content=tuple(content), watchable=False)
