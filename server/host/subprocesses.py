"""The two programs that run beside a server: the web front, and the first manager's prompt."""

import asyncio
import json
import logging
import os
import subprocess
import sys
from asyncio.subprocess import Process
from contextlib import suppress
from dataclasses import asdict, replace

from protocol.local import WebOrders
from server.errors import CannotStart
from server.net.listener import why_not_listening

_RESTART_SECONDS = 2
_LEAVING_SECONDS = 5

log = logging.getLogger(__name__)


class WebFront:
    """Serves the player's client to browsers. It ends when its standard input closes."""

    def __init__(self, orders: WebOrders) -> None:
        self._orders = orders
        self._process: Process | None = None

    async def start(self) -> int:
        """The port it listens on. Raises `CannotStart`."""
        # Out of Ctrl-C's reach, since the server decides when guests leave.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
        self._process = process = await asyncio.create_subprocess_exec(
            *_python("client.guests"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=sys.platform != "win32",
            creationflags=flags,
        )
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(asdict(self._orders)).encode() + b"\n")
        match json.loads(await process.stdout.readline() or "{}"):
            case {"port": int(port)}:
                self._orders = replace(self._orders, port=port)
                return port
            case {"errno": int(number)}:
                error = OSError(number, os.strerror(number))
                why = why_not_listening(error, self._orders.host, self._orders.port)
                raise CannotStart(f"can't serve browsers: {why} (web.port)")
        raise CannotStart("the program that serves browsers did not start")

    async def keep_running(self) -> None:
        while self._process:
            await self._process.wait()
            log.error("the program that serves browsers ended; starting another")
            await asyncio.sleep(_RESTART_SECONDS)
            try:
                await self.start()
            except (CannotStart, OSError) as error:
                log.error("%s", error)

    async def close(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
            await _wait_or_kill(self._process)


def has_the_terminal() -> bool:
    """False for a job in the background, which would be suspended if it asked a question."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    if sys.platform != "win32":
        with suppress(OSError):
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


async def offer_first_manager() -> None:
    """In a process, since a thread that waits for a line can't be stopped."""
    process = await asyncio.create_subprocess_exec(*_python("server.commands.first_manager"))
    try:
        await process.wait()
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await _wait_or_kill(process)


def _python(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


async def _wait_or_kill(process: Process) -> None:
    try:
        await asyncio.wait_for(process.wait(), _LEAVING_SECONDS)
    except TimeoutError:
        process.kill()
        await process.wait()
