"""A host's evening, through the installed commands, on whatever system this is."""

import asyncio
import os
import shutil
import socket
import struct
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import psutil
import pytest

from tests.support import server as servers
from tests.support.server import PASSWORD, command, is_gone
from tests.support.wire import PATIENCE, eventually

# Ctrl-C reaches a whole console, so it is pressed by a program that joins the server's.
PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def installed(name):
    program = shutil.which(name, path=sysconfig.get_path("scripts"))
    assert program, f"{name} is not installed"
    return program


@pytest.fixture(autouse=True)
def installed_server(monkeypatch):
    monkeypatch.setattr(servers, "SERVER_COMMAND", [installed("parlour-server")])


async def admin(*arguments):
    return await asyncio.to_thread(
        subprocess.check_output,
        [installed("parlour-admin"), *arguments],
        env=os.environ | {"PARLOUR_PASSWORD": PASSWORD},
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def reset_connections(port):
    for _ in range(30):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)


async def test_three_games_over_tls_outlive_resets_and_a_hard_kill(spawn_server):
    server = await spawn_server("--tls")
    server.make_manager()
    player = await server.player("Łukasz")
    cube = (await player.ask("create_room", game="cube", opponent="computer"))["room"]
    await player.act(cube, "place", cell="Aa1")
    await player.state(cube, lambda state: len(state["view"]["moves"]) == 2)
    hangman = (await player.ask("create_room", game="hangman"))["room"]
    await player.act(hangman, "guess", text="e")
    sudoku = await player.ask("create_room", game="sudoku", level="easy")
    row, column = divmod(sudoku["view"]["grid"].index("."), 9)
    await player.act(sudoku["room"], "mark", row=row + 1, column=column + 1, digit=1)

    await admin("announce", "$$5, 100%% *.* ~ $HOME %TEMP%")
    assert (await player.push("announcement"))["text"] == "$$5, 100%% *.* ~ $HOME %TEMP%"
    assert "Łukasz" in await admin("players")

    await asyncio.to_thread(reset_connections, server.port)
    await server.player("bo")

    workers = psutil.Process(server.pid).children()
    await server.kill()
    await eventually(lambda: all(map(is_gone, workers)), "the workers' end")
    await server.start()
    again = await server.player("Łukasz")
    for room, before in player.rooms.items():
        assert (await again.ask("join_room", room=room))["seq"] == before["seq"] == 1
    assert len(player.rooms) == 3 and workers
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "win32", reason="tests/server/commands has it for POSIX")
async def test_ctrl_c_in_a_console_stops_the_server_cleanly(spawn_server):
    server = await spawn_server(own_console=True)
    ada = await server.player("ada")
    await asyncio.to_thread(
        subprocess.check_call, [sys.executable, "-c", PRESS_CTRL_C, str(server.pid)]
    )
    assert await ada.closed() == 1001
    assert await server.wait() == 0
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.fixture
def share():
    if not (root := os.environ.get("TEST_SHARE")):
        pytest.skip("needs a network folder: set TEST_SHARE to one")
    with tempfile.TemporaryDirectory(dir=f"{root}{os.sep}", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


async def test_a_network_folder_takes_backups_and_the_data_folder(share, spawn_server, monkeypatch):
    server = await spawn_server()
    await server.player("ada")
    for _ in range(2):
        backed_up = await asyncio.to_thread(command, "backup", share / "friday.db")
        assert (backed_up.returncode, backed_up.stderr) == (0, "")
    await server.kill()

    monkeypatch.setenv("PARLOUR_HOME", str(share / "Łódź"))
    restored = command("restore", share / "friday.db")
    assert (restored.returncode, restored.stderr) == (0, "")
    await server.start()
    assert not (await server.player("ada")).welcome["created"]
    assert not list(share.rglob("*-wal"))
    await server.kill()
