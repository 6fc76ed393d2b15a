"""What a browser's cookie stands for: the little that a device of its own would keep."""

import hashlib
import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from client.files import write_private
from protocol.local import server_folder

KEPT_SECONDS = 90 * 24 * 3600
# A client is given its memory in this environment variable, and reports it in this kind of packet.
VISIT_VARIABLE = "PARLOUR_VISIT"
REMEMBER = "remember"


@dataclass
class Memory:
    """`name` is who is signed in and `room` where they are. `tokens` are by `name_key`."""

    name: str = ""
    room: int = 0
    tokens: dict[str, str] = field(default_factory=dict, repr=False)
    look: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, saved: dict[str, Any]) -> Self:
        return cls(**{each.name: saved[each.name] for each in fields(cls) if each.name in saved})


class Memories:
    """A file for each browser that has a name, so that a restart of the server loses nobody."""

    def __init__(self) -> None:
        self._folder = server_folder() / "guests"

    def recall(self, cookie: str) -> Memory:
        try:
            return Memory.of(json.loads(self._path(cookie).read_bytes()))
        except (OSError, ValueError, TypeError):
            return Memory()

    def keep(self, cookie: str, memory: Memory) -> None:
        if memory.tokens:
            write_private(self._path(cookie), json.dumps(asdict(memory)))
        else:
            self._path(cookie).unlink(missing_ok=True)

    def forget_the_old(self) -> None:
        for path in self._folder.glob("*.json"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                    path.unlink()

    def _path(self, cookie: str) -> Path:
        return self._folder / f"{hashlib.sha256(cookie.encode()).hexdigest()}.json"
