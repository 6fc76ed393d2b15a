import asyncio
import signal
import socket
import ssl
import sys

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from protocol.local import ENTRY_HEADER, card_path, server_folder
from server.accounts.identity import key_hash_of, new_identity
from server.runtime.data_folder import read_card, store_path
from tests.support.server import PASSWORD, command, is_gone
from tests.support.wire import eventually

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and permissions")


def complaint_of(*arguments, **environment):
    ended = command(*arguments, **environment)
    assert ended.returncode != 0
    assert len(ended.stderr.splitlines()) == 1, ended.stderr
    return ended.stderr


async def key_shown_by(server):
    pem = await asyncio.to_thread(ssl.get_server_certificate, ("127.0.0.1", server.port))
    return key_hash_of(pem.encode())


@posix_only
async def test_kill_9_loses_no_move_no_key_and_leaves_no_worker(spawn_server):
    server = await spawn_server("--tls")
    key = await key_shown_by(server)
    assert key == read_card().key_hash
    ada = await server.player("ada")
    room = (await ada.ask("create_room", game="cube", opponent="computer"))["room"]
    await ada.act(room, "place", cell="Aa1")
    before = await ada.state(room, lambda state: state["view"]["to_move"] == "O")
    for private in (card_path(), store_path(), server_folder() / "identity.pem"):
        assert private.stat().st_mode & 0o077 == 0

    workers = psutil.Process(server.process.pid).children()
    assert workers
    await server.kill()
    await eventually(lambda: all(map(is_gone, workers)), "the workers' end")

    await server.start()
    assert await key_shown_by(server) == key
    ada = await server.player("ada")
    after = await ada.ask("join_room", room=room)
    assert [after[part] for part in ("view", "seq", "version")] == [
        before[part] for part in ("view", "seq", "version")
    ]

    server.log.write_text("")
    server.process.send_signal(signal.SIGINT)
    assert await ada.closed() == 1001
    assert await server.wait() == 0
    assert "Traceback" not in server.log.read_text()
    assert not card_path().exists()


async def test_a_host_takes_over_from_a_private_server_but_not_from_a_host(spawn_server):
    private = await spawn_server("--private")
    with pytest.raises(InvalidStatus, match="403"):
        await private.connect()
    entry = {ENTRY_HEADER: read_card().secret}
    ada = await (await private.connect(additional_headers=entry)).login("ada")

    host = await spawn_server()
    assert await private.wait() == 0
    assert not (await host.player("ada", token=ada.welcome["token"])).welcome["created"]
    assert f"in use by the server on {host.url}" in complaint_of("run", "--port", 0)

    assert "player's name" in complaint_of("add-manager", "ADA", PARLOUR_PASSWORD=PASSWORD)
    assert command("add-manager", "boss", PARLOUR_PASSWORD=PASSWORD).returncode == 0
    assert "already" in complaint_of("add-manager", "another", PARLOUR_PASSWORD=PASSWORD)
    assert (await host.player("boss", password=PASSWORD)).welcome["role"] == "manager"


def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port} on 127.0.0.1 is already in use" in complaint_of("run", "--port", port)


def test_a_missing_word_file_gets_one_line(tmp_path):
    missing = str(tmp_path / "novel.txt")
    assert "novel.txt" in complaint_of("run", "--port", 0, PARLOUR_CONTENT__WORD_FILE=missing)


async def test_a_configured_certificate_is_the_one_shown(start_server, tmp_path):
    other = new_identity()
    (tmp_path / "own.pem").write_text(other.pem)
    server = await start_server(server={"tls": True, "certificate": str(tmp_path / "own.pem")})
    assert await key_shown_by(server) == other.key_hash
