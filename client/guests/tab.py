"""One page's WebSocket. Drawing goes out as binary messages; all else is a JSON list.

from the page  ["stdin", keys], ["resize", {width, height}], ["ping", anything]
to the page    ["page", {...}], ["pong", ""], ["end", reason, words]
"""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from aiohttp import WSMsgType, web

from client.guests.visit import MOST_BYTES_WAITING, Ending, Visit

_HEARTBEAT_SECONDS = 10
_CLOSING_SECONDS = 2
_MAX_MESSAGE_BYTES = 2**16


class Tab:
    def __init__(self, request: web.Request) -> None:
        self.socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=_MAX_MESSAGE_BYTES,
            timeout=_CLOSING_SECONDS,
        )
        self._request = request
        self._outbox: asyncio.Queue[bytes | str | None] = asyncio.Queue()
        self._bytes_waiting = 0

    async def __aenter__(self) -> Self:
        await self.socket.prepare(self._request)
        self._sending = asyncio.create_task(self._send_all())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._outbox.put_nowait(None)
        await asyncio.wait([self._sending], timeout=_CLOSING_SECONDS)
        if not self._sending.done():
            self._sending.cancel()
            self._cut()

    async def show(self, visit: Visit, columns: int, rows: int) -> None:
        """Until the page goes or the visit ends."""
        visit.attach(self, columns, rows)
        try:
            async for message in self.socket:
                if visit.terminal is not self or message.type is not WSMsgType.TEXT:
                    return
                self._obey(visit, message.data)
        except (ValueError, RecursionError, ConnectionError):
            return
        finally:
            visit.detach(self)

    def _obey(self, visit: Visit, text: str) -> None:
        match json.loads(text):
            case ["stdin", str(keys)]:
                visit.type(keys.encode("utf-8", "ignore"))
            case ["resize", dict(size)]:
                visit.resize(*size_of(size))
            case ["ping", _]:
                self._post(json.dumps(["pong", ""]))

    def draw(self, data: bytes) -> None:
        self._post(data)

    def describe(self, page: dict[str, Any]) -> None:
        self._post(json.dumps(["page", page]))

    def end(self, ending: Ending) -> None:
        self._post(json.dumps(["end", ending.name.lower(), ending.value]))
        self._outbox.put_nowait(None)

    def _post(self, message: bytes | str) -> None:
        if self._bytes_waiting > MOST_BYTES_WAITING:
            self._cut()
        else:
            self._bytes_waiting += len(message)
            self._outbox.put_nowait(message)

    def _cut(self) -> None:
        if transport := self._request.transport:
            transport.abort()

    async def _send_all(self) -> None:
        with suppress(ConnectionError):
            while (message := await self._outbox.get()) is not None:
                self._bytes_waiting -= len(message)
                if isinstance(message, str):
                    await self.socket.send_str(message)
                else:
                    await self.socket.send_bytes(message)
            await self.socket.close()


def size_of(given: Mapping[str, object]) -> tuple[int, int]:
    try:
        return int(str(given.get("width"))), int(str(given.get("height")))
    except ValueError:
        return 80, 24
