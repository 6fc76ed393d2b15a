"""One race as it stands: who is in it, and in what order."""

import asyncio
from collections.abc import Iterable, Sequence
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
    """A `protocol.races.Standing`, and whether that racer did anything at all."""

    rank: int
    number: int | None
    name: str
    done: int
    out_of: int
    score: int
    finished: bool
    time_ms: int
    took_part: bool

    def standing(self) -> dict[str, Any]:
        return dict(zip(self._fields[:-1], self, strict=False))

    def result(self) -> dict[str, Any]:
        """What is stored: the number and name stay with the account."""
        return {k: value for k, value in self._asdict().items() if k not in ("number", "name")}


@dataclass(slots=True)
class Racer:
    number: int | None
    name: str
    room: Room | None = None
    progress: Progress = _NOT_STARTED

    @property
    def has_acted(self) -> bool:
        return self.room is not None and self.room.has_acted(0)


class Race:
    def __init__(
        self, race_id: int, record: RaceRecord, entries: Sequence[Entry], clock: Clock
    ) -> None:
        self.id = race_id
        self.record = record
        self.event = parse_event(record.event) or EventRef(RACE, race_id)
        # By lane. The first is the host of an open race.
        self.racers = {e.lane: Racer(e.number, e.name or DELETED_NAME) for e in entries}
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

    def lanes_of(self, number: int) -> list[int]:
        return [lane for lane, racer in self.racers.items() if racer.number == number]

    def places(self) -> list[Place]:
        """Best first: live while it runs, final once it is finished, and none if cancelled."""
        return self._final if self.is_over else list(self.places_by_lane().values())

    def places_by_lane(self) -> dict[int, Place]:
        places: dict[int, Place] = {}
        rank, ahead = 0, None
        for lane, racer in sorted(self.racers.items(), key=lambda item: item[1].progress.order):
            so_far = racer.progress
            if so_far.order != ahead:
                rank, ahead = len(places) + 1, so_far.order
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
            "racers": len(self.racers),
            "host": self.host.name if self.host else None,
        }

    def frame(self, places: Sequence[Place]) -> Frame:
        """A `race` message without `you`, which is all that differs between its readers."""
        return {
            "type": "race",
            **self.summary(),
            "event": str(self.event),
            "left_ms": self.left_ms(),
            "leaders": [place.standing() for place in places[:LEADERS]],
            "cancelled": self.record.cancelled,
        }

    def frame_for(self, number: int) -> Frame:
        places = self.places()
        own = next((place.standing() for place in places if place.number == number), None)
        return {**self.frame(places), "you": own}


def pack_deal(deal: Deal) -> bytes:
    return msgpack.packb([deal.setup, deal.summary, deal.content])


def unpack_deal(data: bytes) -> Deal:
    setup, summary, content = msgpack.unpackb(data, strict_map_key=False)
    return Deal(setup, summary, content=tuple(content), watchable=False)
