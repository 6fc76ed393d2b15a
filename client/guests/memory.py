"""What a browser's cookie or an SSH key stands for: the little that a device would keep."""

import asyncio
import hashlib
import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, Self
from weakref import WeakValueDictionary

from client.files import write_private
from protocol.text import name_key

KEPT_SECONDS = 90 * 24 * 3600

Table = Literal["tokens", "sittings"]

log = logging.getLogger(__name__)


@dataclass
class Memory:
    """`name` is who signed in last, and `room` is where they are.

    Tokens are filed by `name_key`. Those in `sittings` are of sign-ins that are not remembered:
    they only bridge a reload or a dropped link, and in a browser only for the same `tab`.
    """

    name: str = ""
    room: int = 0
    tab: str = field(default="", repr=False)
    tokens: dict[str, str] = field(default_factory=dict, repr=False)
    sittings: dict[str, str] = field(default_factory=dict, repr=False)
    look: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, saved: dict[str, Any]) -> Self:
        return cls(**{each.name: saved[each.name] for each in fields(cls) if each.name in saved})

    def has_token_for(self, name: str) -> bool:
        return name_key(name) in self.tokens or name_key(name) in self.sittings

    def replace_token(self, table: Table, key: str, old: str | None, new: str | None) -> None:
        """Only if `old` is still there: another window on this device may have filed its own."""
        tokens: dict[str, str] = getattr(self, table)
        if tokens.get(key) == old:
            tokens.pop(key, None)
            if new:
                tokens[key] = new


class Memories:
    """A file for each device that has a name, so that a restart of the server loses nobody."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._in_use: WeakValueDictionary[str, Memory] = WeakValueDictionary()
        self._unwritten: dict[str, dict[str, Any]] = {}
        # One thread, so that reads and writes keep their order.
        self._disk = ThreadPoolExecutor(1)
        self._disk.submit(self._forget_the_old)

    async def recall(self, device: str) -> Memory:
        """Every visit from one device gets the same object."""
        if memory := self._in_use.get(device):
            return memory
        memory = await asyncio.wrap_future(self._disk.submit(self._read, device))
        return self._in_use.setdefault(device, memory)

    def keep(self, device: str, memory: Memory) -> None:
        self._unwritten[device] = asdict(memory)
        self._disk.submit(self._write, device)

    def close(self) -> None:
        """Waits for what is not yet written."""
        self._disk.shutdown()

    def _read(self, device: str) -> Memory:
        try:
            return Memory.of(json.loads(self._path(device).read_bytes()))
        except (OSError, ValueError, TypeError):
            return Memory()

    def _write(self, device: str) -> None:
        if (saved := self._unwritten.pop(device, None)) is None:
            return
        try:
            if saved["tokens"] or saved["sittings"]:
                write_private(self._path(device), json.dumps(saved))
            else:
                self._path(device).unlink(missing_ok=True)
        except OSError as error:
            log.error("a guest could not be remembered: %s", error)

    def _forget_the_old(self) -> None:
        for path in self._folder.glob("*.json"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                    path.unlink()

    def _path(self, device: str) -> Path:
        return self._folder / f"{hashlib.sha256(device.encode()).hexdigest()}.json"
