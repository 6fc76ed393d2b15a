"""The gateway's worker processes: starting them, and replacing one that dies or hangs."""

import asyncio
import itertools
import logging
import os
import secrets
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from client.guests.channel import ALIVE_SECONDS, WORKER_VARIABLE, Channel

# Silent seconds are counted, not timed, so that a host's sleep is not taken for a hang.
SILENT_SECONDS = 15
_STARTING_SECONDS = 120
_RESTART_SECONDS = 1
_HOSTS_OWN = ("PARLOUR_", "TEXTUAL", "NO_COLOR", "ESCDELAY")

Receiver = Callable[[str, list[Any]], None]

log = logging.getLogger(__name__)


def usual_size() -> int:
    return min(max(os.cpu_count() or 2, 2), 4)


class Worker:
    """One process after another. Each client in one that is lost gets `ended`, as by a fault."""

    def __init__(self) -> None:
        self.clients: dict[int, Receiver] = {}
        self.pid: int | None = None
        self._channel: Channel | None = None
        self._waiting: list[tuple[Any, ...]] = []
        self._patience = 0

    def send(self, number: int, kind: str, *values: object) -> None:
        if self._channel:
            self._channel.send(number, kind, *values)
        elif kind != "keys":
            self._waiting.append((number, kind, *values))

    async def keep_running(self) -> None:
        while True:
            try:
                await self._run_process()
                log.error("a process that runs guests ended or hung; starting another")
            except OSError as error:
                log.error("a process that runs guests could not start: %s", error)
            lost, self.clients, self._waiting = self.clients, {}, []
            for receive in lost.values():
                receive("ended", [True])
            await asyncio.sleep(_RESTART_SECONDS)

    async def _run_process(self) -> None:
        secret = secrets.token_hex(16)
        arrived: asyncio.Future[Channel] = asyncio.get_running_loop().create_future()

        async def greet(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with suppress(OSError, EOFError):
                if secrets.compare_digest(await reader.readexactly(len(secret)), secret.encode()):
                    return arrived.set_result(Channel(reader, writer))
            return writer.close()

        async def listen() -> None:
            channel = await arrived
            listener.close()
            await self._listen(channel)

        listener = await asyncio.start_server(greet, "127.0.0.1", 0)
        try:
            process = await _spawn(f"{listener.sockets[0].getsockname()[1]} {secret}")
        except OSError:
            listener.close()
            raise
        self.pid, self._patience = process.pid, _STARTING_SECONDS
        waits = [asyncio.create_task(each) for each in (listen(), process.wait(), self._silence())]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            listener.close()
            for task in waits:
                task.cancel()
            if self._channel:
                self._channel.close()
            self._channel = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _listen(self, channel: Channel) -> None:
        self._channel = channel
        for message in self._waiting:
            channel.send(*message)
        self._waiting.clear()
        async for number, kind, *values in channel.messages():
            self._patience = SILENT_SECONDS
            receive = self.clients.get(number)
            if kind == "ended":
                self.clients.pop(number, None)
            try:
                if receive:
                    receive(kind, values)
            except Exception:  # One guest's fault must not cut off the others.
                log.exception("a guest's %s was not passed on", kind)

    async def _silence(self) -> None:
        while self._patience > 0:
            self._patience -= ALIVE_SECONDS
            await asyncio.sleep(ALIVE_SECONDS)


class Client:
    """The gateway's hold on one guest's client. `receive` gets its messages, up to `ended`."""

    _numbers = itertools.count(1)

    def __init__(self, workers: list[Worker], receive: Receiver) -> None:
        self._number = next(self._numbers)
        self._worker = min(workers, key=lambda worker: len(worker.clients))
        self._worker.clients[self._number] = receive

    def send(self, kind: str, *values: object) -> None:
        self._worker.send(self._number, kind, *values)


async def _spawn(directions: str) -> asyncio.subprocess.Process:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_HOSTS_OWN)}
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "client.guests.worker"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        creationflags=flags,
        env=kept
        | {
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            # Should a screen ever reach for a setting or a token, it finds none.
            "PARLOUR_HOME": os.devnull,
            WORKER_VARIABLE: directions,
        },
    )
