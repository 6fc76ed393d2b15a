"""One browser's visit: a client process, and the keys and drawing that pass between them.

This is the only module that touches private parts of textual-serve.
"""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import textual_serve
from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from client.guests.memory import REMEMBER, VISIT_VARIABLE, Memory
from client.net.address import Endpoint

LIBRARY_FILES = Path(textual_serve.__file__).with_name("static")
_MAX_COLUMNS, _MAX_ROWS = 320, 100
_LEAVING_SECONDS = 3
# Far more than fingers and a mouse produce, and too little to fill a client's queue.
_BYTES_PER_SECOND = 8000
_HOST_VARIABLES = ("PARLOUR_", "TEXTUAL", "NO_COLOR", "LINES")

log = logging.getLogger(__name__)


class Visit(AppService):
    """`remember` is called whenever the client's memory changes."""

    def __init__(
        self,
        browser: web.WebSocketResponse,
        endpoint: Endpoint,
        memory: Memory,
        remember: Callable[[Memory], None],
    ) -> None:
        super().__init__(
            "client.guests.app",
            write_bytes=browser.send_bytes,
            write_str=browser.send_str,
            close=self._hang_up,
            download_manager=DownloadManager(),
        )
        self._browser = browser
        self._told = {"endpoint": asdict(endpoint), "memory": asdict(memory)}
        self._remember = remember
        self._over = asyncio.Event()

    async def serve(self, width: object, height: object) -> None:
        """Until the browser leaves, the client ends or `end` is called."""
        await self.start(*_size(width, height))
        assert self._process and self._task
        waits = [asyncio.create_task(self._pass_keys()), asyncio.create_task(self._over.wait())]
        try:
            await asyncio.wait([self._task, *waits], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in waits:
                task.cancel()
            self._over.set()
            self.stdin.close()
            await asyncio.wait([self._task], timeout=_LEAVING_SECONDS)
            with suppress(ProcessLookupError):
                self._process.kill()
            self._task.cancel()
            await asyncio.gather(self._task, *waits, return_exceptions=True)

    def end(self) -> None:
        self._over.set()

    async def on_data(self, payload: bytes) -> None:
        # With the browser gone, the client's last output is still read: it may hold a token.
        if not self._over.is_set():
            with suppress(ConnectionError):
                await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        """Nothing else is passed on: a guest is offered no download and no link."""
        meta = json.loads(data)
        if meta["type"] == REMEMBER:
            try:
                self._remember(Memory.of(meta))
            except OSError as error:
                log.error("a guest could not be remembered: %s", error)

    async def _hang_up(self) -> None:
        self.end()

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        # Unlike the library's, with no shell between: killing the process must end the client.
        given = self._build_environment(width, height)
        environment = {
            k: value for k, value in given.items() if not k.startswith(_HOST_VARIABLES)
        } | {
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            "TEXTUAL_FPS": "30",
            # Should a screen ever reach for a setting or a token, it finds none.
            "PARLOUR_HOME": os.devnull,
            VISIT_VARIABLE: json.dumps(self._told),
        }
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", self.command),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment,
        )
        self._stdin = self._process.stdin
        return self._process

    async def _pass_keys(self) -> None:
        async for message in self._browser:
            if message.type is not WSMsgType.TEXT:
                return
            try:
                envelope = json.loads(message.data)
            except (ValueError, RecursionError):
                return
            match envelope:
                case ["stdin", str(keys)]:
                    await self.send_bytes(keys.encode("utf-8", "ignore"))
                case ["resize", {"width": width, "height": height}]:
                    await self.set_terminal_size(*_size(width, height))
                case ["focus"]:
                    await self.focus()
                case ["blur"]:
                    await self.blur()
            await asyncio.sleep(len(message.data) / _BYTES_PER_SECOND)


def _size(width: object, height: object) -> tuple[int, int]:
    try:
        columns, rows = int(str(width)), int(str(height))
    except ValueError:
        return 80, 24
    return min(max(columns, 1), _MAX_COLUMNS), min(max(rows, 1), _MAX_ROWS)
