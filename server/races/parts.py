"""What races, and the tournaments above them, are given to work with."""

from dataclasses import dataclass
from typing import Any

from protocol.errors import Code, Refusal
from server.content.context import Dealing
from server.games.interface import Game
from server.moderation.audit import Audit
from server.rooms.registry import RoomRegistry
from server.runtime.clock import Clock
from server.runtime.tasks import Tasks
from server.sessions.pace import Pace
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
    pace: Pace
    audit: Audit

    async def level(self, game: Game[Any], wanted: str | None) -> str:
        """Refuses one that is not on offer. With none wanted, the middle one."""
        levels = await game.levels(self.dealing.context(game))
        offered = [info.level for info in levels if info.available]
        if not offered:
            raise Refusal(Code.UNAVAILABLE, "That game has nothing to deal just now.")
        if wanted is not None and wanted not in offered:
            raise Refusal(Code.BAD_REQUEST, f"The levels on offer are {', '.join(offered)}.")
        return wanted or offered[(len(offered) - 1) // 2]
