import asyncio
import json
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from client.connection import Connection
from client.errors import Unreachable
from client.net.own_server import own_endpoint
from protocol.local import card_path
from protocol.rooms import CreateRoom, ListRooms
from tests.support.scripted import scripted
from tests.support.wire import eventually


def card():
    return json.loads(card_path().read_bytes())


@pytest.fixture
def end_own_server():
    yield
    with suppress(FileNotFoundError, psutil.NoSuchProcess):
        psutil.Process(card()["pid"]).kill()


async def test_clients_share_one_server_and_follow_it_when_a_host_takes_over(
    end_own_server, spawn_server, tmp_path, monkeypatch
):
    (tmp_path / "server").mkdir()
    (tmp_path / "server" / "__init__.py").write_text("raise SystemExit('impostor')", "utf-8")
    monkeypatch.chdir(tmp_path)
    async with Connection() as ada, Connection() as bo:
        assert card()["private"]
        assert [(await c.login(name)).number for c, name in [(ada, "ada"), (bo, "bo")]] == [1, 2]
        room = (await ada.request(CreateRoom(game="cube"))).room

        private = card()["url"]
        host = await spawn_server("--tls")
        await eventually(lambda: ada._link.endpoint.url != private and ada.online)
        assert [each.room for each in (await ada.request(ListRooms())).rooms] == [room]

        async with Connection(f"localhost:{host.port}") as by_address:
            assert (await by_address.login("ada")).number == 1


async def test_a_server_that_cannot_start_says_why(monkeypatch):
    monkeypatch.setenv("PARLOUR_LIMITS__MESSAGES_PER_SECOND", "plenty")
    with pytest.raises(Unreachable, match=r"could not start.*(?i:messages_per_second)"):
        await Connection().open()


@pytest.mark.skipif(sys.platform == "win32", reason="the process is not looked for there")
async def test_whoever_took_a_dead_servers_port_is_not_shown_its_secret():
    gone = subprocess.Popen([sys.executable, "-S", "-c", ""])
    await asyncio.to_thread(gone.wait)
    async with scripted() as squatter:
        card_path().parent.mkdir(parents=True)
        stale = {"url": squatter.url, "key_hash": "ab", "tls_key_hash": None, "secret": "hush"}
        card_path().write_text(json.dumps(stale | {"private": True, "pid": gone.pid}), "utf-8")
        assert own_endpoint() is None
        async with Connection(squatter.url):
            assert "hush" not in str(squatter.handshakes[0])
