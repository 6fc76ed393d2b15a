"""Writing the audit log. No entry may hold a password, a PIN or a code."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from server.runtime.tasks import Tasks
from store import audit
from store.database import Database

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Audit:
    database: Database
    tasks: Tasks

    async def note(self, manager: str, what: str) -> None:
        """For a change that is committed, and stands even if its entry can't be stored yet."""
        log.info("%s %s", manager, what)
        await self.tasks.see_through(lambda: self.database.write(audit.note, manager, what))

    async def note_first(self, manager: str, what: str) -> None:
        """For an act that stores nothing else. If this fails, the act must not be done."""
        await self.database.write(audit.note, manager, what)
        log.info("%s %s", manager, what)

    async def commit(self, manager: str, what: str, change: Callable[..., T], *arguments: Any) -> T:
        """Store a change together with its entry. One that returns None gets no entry."""
        outcome = await self.database.write(audit.with_note, manager, what, change, *arguments)
        if outcome is not None:
            log.info("%s %s", manager, what)
        return outcome
