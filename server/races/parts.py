"""What races, and the tournaments above them, are given to work with."""

from dataclasses import dataclass

from server.content.context import Dealing
from server.rooms.registry import RoomRegistry
from server.runtime.clock import Clock
from server.runtime.tasks import Tasks
from server.sessions.presence import Presence
from server.settings import Settings
from store.database import Database


@dataclass(frozen=True)
class EventParts:
    database: Database
    rooms: RoomRegistry
    dealing: Dealing
    settings: Settings
    presence: Presence
    clock: Clock
    tasks: Tasks
