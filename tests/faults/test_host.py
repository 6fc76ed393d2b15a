"""What a host's machine can do to a server: kill its workers, starve it, sleep, change the time."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from websockets.exceptions import InvalidHandshake

from server.runtime.data_folder import read_card
from tests.faults import scenes
from tests.faults.processes import (
    cpu_ticks,
    is_running,
    limited,
    log_of,
    needs_linux,
    stopped,
    workers_of,
)
from tests.support import server as servers
from tests.support.cube import seated
from tests.support.wire import PATIENCE, eventually

YEAR = 365 * 24 * 60 * 60


@needs_linux
async def test_a_worker_killed_in_mid_search_still_owes_its_move(spawn_server):
    server = await spawn_server()
    ada = await server.player("ada")
    await scenes.against_the_computer(ada)
    [worker] = workers_of(server)
    idle = cpu_ticks(worker)

    room = (await ada.ask("create_room", game="cube", opponent="computer", level="expert"))["room"]
    await ada.act(room, "place", cell="Ab1")
    await eventually(lambda: cpu_ticks(worker) > idle + 1 or ada.rooms[room]["version"] > 3)
    with stopped(worker):
        # Should the search have ended already, the worker dies with the next one in hand.
        if (await ada.ask("join_room", room=room))["view"]["to_move"] == "O":
            await scenes.place_anywhere(ada, room)
        os.kill(worker, signal.SIGKILL)

    await ada.state(room, lambda state: state["view"]["to_move"] == "O")
    assert "Traceback" not in log_of(server)

    orphans = workers_of(server)
    await server.kill()
    await eventually(lambda: not any(map(is_running, orphans)), "the workers' end")


@needs_linux
async def test_play_goes_on_with_no_file_descriptor_to_spare(spawn_server):
    server = await spawn_server()
    room, ada, bo = await seated(server)
    solo = (await ada.ask("create_room", game="cube", opponent="computer", level="novice"))["room"]

    with limited(server.process.pid, "RLIMIT_NOFILE", lowest_free_descriptor(server)):
        with pytest.raises((OSError, InvalidHandshake)):
            await server.connect(open_timeout=2)
        await ada.act(room, "place", cell="Aa1")
        await bo.act(room, "place", cell="Dd4")
        await bo.act(room, "resign")
        assert (await ada.ask("statistics", game="cube"))["rating"] > 1500
        # No worker can be started either.
        await scenes.place_anywhere(ada, solo)
        assert await ada.refused("create_room", game="hangman") == "unavailable"

    await server.player("cy")
    assert "Traceback" not in log_of(server)
    await scenes.after_moves(ada, solo, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_hosts_sleep_is_charged_to_nobody(spawn_server):
    server = await spawn_server()
    ada, bo = await server.player("ada"), await server.player("bo")
    room = await scenes.with_clock_running(ada, bo, seconds=600)
    started = time.monotonic()
    before = (await ada.ask("join_room", room=room))["elapsed_ms"]
    with stopped(server.process.pid):
        await asyncio.sleep(4)
    after = (await scenes.place_anywhere(ada, room))["elapsed_ms"]
    # The server notices a sleep once it has lasted two seconds.
    assert after - before < 1000 * (time.monotonic() - started) - 1500


async def test_a_jump_of_the_system_clock_moves_no_game_clock(spawn_server, tmp_path, monkeypatch):
    error = tmp_path / "seconds"
    error.write_text("0", encoding="utf-8")
    launcher = Path(__file__).with_name("wrong_clock.py")
    monkeypatch.setattr(servers, "SERVER_COMMAND", [sys.executable, "-P", launcher, error])
    server = await spawn_server(PARLOUR_LIMITS__MESSAGES_PER_SECOND="100")
    ada, bo = await server.player("ada"), await server.player("bo")

    for jump in (YEAR, -YEAR):
        started = time.monotonic()
        room = await scenes.with_clock_running(ada, bo, seconds=600)
        error.write_text(str(jump), encoding="utf-8")
        left_ms = (await scenes.place_anywhere(ada, room))["view"]["clock"]["left_ms"][0]
        await bo.act(room, "resign")
        result = (await ada.ask("list_results", game="cube"))["results"][0]
        passed_ms = 1000 * (time.monotonic() - started) + 1

        assert result["room"] == room
        assert result["at"] == pytest.approx(time.time() + jump, abs=3600)
        assert 0 <= 600_000 - left_ms <= result["time_ms"] <= passed_ms
    assert "Traceback" not in log_of(server)


def lowest_free_descriptor(server):
    taken = {int(entry.name) for entry in Path(f"/proc/{server.process.pid}/fd").iterdir()}
    return min(set(range(len(taken) + 1)) - taken)


def paused_terminal():
    """Both ends of one, and what pauses it. Where there are no terminals, a pipe that is full."""
    if sys.platform == "win32":
        return *os.pipe(), lambda: None
    import termios

    near, far = os.openpty()
    return near, far, lambda: termios.tcflow(far, termios.TCOOFF)


async def test_a_paused_terminal_holds_up_neither_games_nor_stopping():
    near, far, pause = paused_terminal()
    pause()
    process = subprocess.Popen(
        [*servers.SERVER_COMMAND, "run", "--port", "0", "--tls"],
        env=os.environ | {"PARLOUR_LIMITS__MESSAGES_PER_SECOND": "0"},
        stdin=subprocess.DEVNULL,
        stdout=far,
        stderr=far,
    )
    server = servers.Host()
    try:
        server.url = (await eventually(read_card, "the server's card")).url
        room, ada, bo = await seated(server)
        cy = await server.player("cy")
        # Each is logged, and together they are more than a pipe holds.
        for _ in range(150):
            await cy.ask("logout")
            await cy.login("cy", token=server.tokens["cy"])
        await ada.act(room, "place", cell="Aa1")
        await bo.act(room, "place", cell="Dd4")
        process.terminate()
        await asyncio.to_thread(process.wait, PATIENCE)
    finally:
        process.kill()
        await server.hang_up()
        os.close(near)
        os.close(far)
