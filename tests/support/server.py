"""Real servers for tests: inside the test's own loop, or as the real command."""

import asyncio
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from functools import cache, lru_cache
from pathlib import Path

import psutil
import pytest

from protocol.local import server_folder
from server.accounts.hashing import hash_password
from server.accounts.names import checked_name
from server.config import Config
from server.games.content import ContentKind
from server.games.registry import GAMES
from server.net.listener import Listener
from server.net.tls import load_tls
from server.runtime.data_folder import read_card, store_path
from server.services import open_services
from store import accounts, files
from tests.support.wire import PATIENCE, Wire

PASSWORD = "correct horse"
SERVER_COMMAND = [sys.executable, "-P", "-m", "server"]


@cache
def _password_hash():
    return hash_password(PASSWORD)


@cache
def _new_store():
    with tempfile.TemporaryDirectory() as folder:
        files.upgrade(Path(folder, "new.db"))
        return Path(folder, "new.db").read_bytes()


def _skip_migrations():
    """Running them for each of a thousand servers would take minutes."""
    if not any(store_path().parent.glob("parlour.db*")):
        store_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        store_path().touch(mode=0o600)
        store_path().write_bytes(_new_store())


@lru_cache(maxsize=8)
def _loaded(load, *arguments):
    return load(*arguments)


class Threads(ThreadPoolExecutor):
    """Workers that start at once, and read the built-in files only for the first server."""

    def submit(self, function, /, *arguments):
        if function.__name__ == "load" and isinstance(function.__self__, ContentKind):
            return super().submit(_loaded, function, *arguments)
        return super().submit(function, *arguments)


class Host:
    """What both kinds of server offer a test."""

    def __init__(self):
        self.url = None
        self.port = 0
        self.tokens = {}
        self._wires = []

    async def connect(self, **options):
        self._wires.append(await Wire.open(self.url, **options))
        return self._wires[-1]

    async def player(self, name, **fields):
        """A signed-in connection. Asking for a name again signs in with its token."""
        wire = await self.connect()
        await wire.login(name, **{"token": self.tokens.get(name), **fields})
        self.tokens[name] = wire.welcome["token"]
        return wire

    async def manager(self, name="boss"):
        self.make_manager(name)
        return await self.player(name, password=PASSWORD)

    def make_manager(self, name="boss"):
        checked = checked_name(name)
        with files.opened(store_path()) as connection:
            if not accounts.find(connection, checked.key):
                accounts.create(connection, checked, "manager", password_hash=_password_hash())

    async def hang_up(self):
        await asyncio.gather(*(wire.close() for wire in self._wires))
        self._wires.clear()


class InProcess(Host):
    """Real sockets and a real store. By default workers are threads, which start faster."""

    def __init__(self, games=GAMES, make_executor=Threads, **sections):
        super().__init__()
        limits = {"messages_per_second": 0, "new_accounts_per_minute": 0}
        self.sections = {**sections, "limits": limits | sections.get("limits", {})}
        self._parts = games, make_executor
        self._running = AsyncExitStack()

    async def start(self):
        _skip_migrations()
        config = Config.model_validate(self.sections)
        opening = open_services(config, store_path(), *self._parts)
        self.services = await self._running.enter_async_context(opening)
        tls = config.server.tls and load_tls(config.server, self.services.identity, server_folder())
        self.listener = Listener(self.services, tls or None)
        self._running.push_async_callback(self.listener.close)
        await self.listener.start("127.0.0.1", self.port)
        self.port, self.url = self.listener.port, self.listener.url("127.0.0.1")
        return self

    async def stop(self):
        await self._running.aclose()
        await self.hang_up()

    async def restart(self):
        """On the same port and store."""
        await self.stop()
        await self.start()


class Subprocess(Host):
    """`parlour-server run`. Its standard error goes to the file `log`."""

    def __init__(self, log, *flags, own_console=False, **environment):
        super().__init__()
        self.log = log
        self.process = self.pid = None
        self.launcher = []
        self._flags = flags
        self._creation = subprocess.CREATE_NEW_CONSOLE if own_console else 0
        self._environment = {
            "PARLOUR_LIMITS__MESSAGES_PER_SECOND": "0",
            "PARLOUR_LIMITS__NEW_ACCOUNTS_PER_MINUTE": "0",
            **environment,
        }

    async def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.launcher, *SERVER_COMMAND, "run", "--port", str(self.port), *self._flags],
                env=os.environ | self._environment,
                stdout=subprocess.PIPE,
                stderr=log,
                creationflags=self._creation,
                encoding="utf-8",
            )
        self.pid = self.process.pid
        line = await asyncio.to_thread(self.process.stdout.readline)
        assert line.startswith("listening on "), self.log.read_text(encoding="utf-8")
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        # On Windows, a command is a launcher that starts Python.
        if sys.platform == "win32":
            self.pid = read_card().pid
        return self

    async def kill(self):
        """As `kill -9` does."""
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                psutil.Process(self.pid).kill()
        await self.wait()

    async def wait(self):
        status = await asyncio.to_thread(self.process.wait, PATIENCE)
        self.process.stdout.close()
        await self.hang_up()
        return status

    stop = kill


def command(*arguments, **environment):
    """Run `parlour-server` to its end."""
    return subprocess.run(
        [*SERVER_COMMAND, *map(str, arguments)],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


@pytest.fixture
async def start_server(home, caplog, monkeypatch):
    """`await start_server(rooms={"claim_seconds": 0})`, with sections of the configuration."""
    # Puzzles made ahead would nearly all go unused.
    monkeypatch.setattr("server.runtime.cache.STOCK_DEPTH", 0)
    async with AsyncExitStack() as started:

        async def start(**options):
            server = InProcess(**options)
            started.push_async_callback(server.stop)
            return await server.start()

        yield start
    faults = [record for record in caplog.get_records("call") if record.exc_info]
    assert not faults, "the server logged a traceback"


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture
async def spawn_server(home, tmp_path):
    """`await spawn_server("--tls", PARLOUR_ROOMS__CLAIM_SECONDS="0")`."""
    async with AsyncExitStack() as started:

        async def spawn(*flags, **environment):
            server = Subprocess(tmp_path / "server.log", *flags, **environment)
            started.push_async_callback(server.stop)
            return await server.start()

        yield spawn


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
