"""What all rooms share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from server.rooms.allowance import Allowance
from server.runtime.clock import Clock
from server.runtime.tasks import Tasks
from server.runtime.workers import Pool
from store.database import Database

if TYPE_CHECKING:
    from server.rooms.room import Room


@dataclass(frozen=True)
class RoomParts:
    database: Database
    clock: Clock
    tasks: Tasks
    search: Pool
    claim_ms: int
    allowance: Allowance
    # The players whose games a manager has stopped for a moment.
    frozen: set[int]
    # Told when a room's status or players change, when it gains or loses a deadline, and of
    # every action in an event's room.
    changed: Callable[["Room"], None]
    # Raises `Refusal` if help is closed to this player just now.
    require_help_open: Callable[[int], None]
    # Raises `Refusal` if this advice would help the player in another room.
    guard_advice: Callable[["Room", int, Any], Awaitable[None]]
