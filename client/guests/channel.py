"""The loopback connection between the gateway and a worker.

A message is a list: a visit's number, a kind, and that kind's values.

    to a worker    start(Opening), keys(bytes), resize(columns, rows), redraw, stop
    from a worker  draw(bytes), page(dict), signed_in(name), remember(dict),
                   token(table, name key, old, new), ended(by a fault)

Number 0 is the worker itself, which first sends its secret, and then `alive` every second.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import msgpack

# Where a worker finds the gateway's port and its own secret.
WORKER_VARIABLE = "PARLOUR_WORKER"
ALIVE_SECONDS = 1

Colours = Literal["true", "256", "16", "none"]


@dataclass(frozen=True)
class Equipment:
    """What a guest came with. A `device` is a browser's cookie, or an SSH key."""

    browser: bool
    touch: bool = False
    has_device: bool = True
    colours: Colours = "true"
    unicode: bool = True


@dataclass(frozen=True)
class Opening:
    """What a client starts from. With `resume` it signs in as `name`, else it only suggests it."""

    endpoint: dict[str, Any]
    equipment: dict[str, Any]
    memory: dict[str, Any]
    size: tuple[int, int]
    name: str
    resume: bool


class Channel:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def send(self, number: int, kind: str, *values: object) -> None:
        """Never waits: both ends always read, and each guest's share is bounded."""
        if not self._writer.is_closing():
            self._writer.write(msgpack.packb([number, kind, *values], unicode_errors="replace"))

    async def messages(self) -> AsyncIterator[list[Any]]:
        unpacker = msgpack.Unpacker()
        with suppress(OSError):
            while data := await self._reader.read(2**16):
                unpacker.feed(data)
                for message in unpacker:
                    yield message

    def close(self) -> None:
        self._writer.close()
