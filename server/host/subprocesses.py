"""The programs that run beside a server: the guests' gateway, and the first manager's prompt."""

import asyncio
import json
import logging
import os
import subprocess
import sys
from asyncio.subprocess import Process
from contextlib import suppress
from typing import Any

from server.errors import CannotStart
from server.net.listener import why_not_listening

_ORDERS_VARIABLE = "PARLOUR_GATEWAY"
_SERVICES = {"web": "browsers", "ssh": "SSH"}
_RESTART_SECONDS = 1
_LEAVING_SECONDS = 5

log = logging.getLogger(__name__)


class Gateway:
    """Serves the player's client to guests. `orders` are those of `client.guests.orders`."""

    def __init__(self, orders: dict[str, Any]) -> None:
        self.web_port: int | None = None
        self.ssh_port: int | None = None
        self.ssh_fingerprint = ""
        self._orders = orders
        self._process: Process | None = None

    async def start(self) -> None:
        """Raises `CannotStart`."""
        # Out of Ctrl-C's reach, since the server decides when guests leave.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
        self._process = process = await asyncio.create_subprocess_exec(
            *_python("client.guests"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {_ORDERS_VARIABLE: json.dumps(self._orders)},
            start_new_session=sys.platform != "win32",
            creationflags=flags,
        )
        assert process.stdout
        reply = json.loads(await process.stdout.readline() or "{}")
        if not reply:
            raise CannotStart("the program that serves guests did not start")
        if service := reply.get("service"):
            error = OSError(reply["errno"], os.strerror(reply["errno"]))
            port = self._orders["ssh_port" if service == "ssh" else "port"]
            why = why_not_listening(error, self._orders["host"], port)
            raise CannotStart(f"can't serve {_SERVICES[service]}: {why} ({service}.port)")
        self.web_port, self.ssh_port = reply.get("web"), reply.get("ssh")
        self.ssh_fingerprint = reply.get("fingerprint", "")
        # A replacement takes the same ports, even if these were chosen freely.
        self._orders |= {"port": self.web_port or 0, "ssh_port": self.ssh_port}

    async def keep_running(self) -> None:
        while self._process:
            await self._process.wait()
            log.error("the program that serves guests ended; starting another")
            await asyncio.sleep(_RESTART_SECONDS)
            try:
                await self.start()
            except (CannotStart, OSError) as error:
                log.error("%s", error)

    async def close(self) -> None:
        """It ends when its standard input closes."""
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
