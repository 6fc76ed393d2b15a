import errno
import json
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from protocol.local import ENTRY_HEADER, card_path
from server.runtime.data_folder import store_path
from tests.faults import scenes
from tests.faults.processes import limited, log_of, needs_linux, stopped, workers_of
from tests.support import server as servers
from tests.support.cube import O_WINS, seated, take_turns
from tests.support.server import PASSWORD
from tests.support.wire import eventually

pytestmark = needs_linux

# The mount is seen only by the command that follows, and goes when that ends.
MOUNT = 'mount -t tmpfs -o size=16m tmpfs "$PARLOUR_HOME" && exec "$@"'
ON_A_SMALL_DISK = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", MOUNT, "sh"]


@contextmanager
def disk_filled(server):
    ballast = Path(f"/proc/{server.process.pid}/root{store_path().parent}/ballast")
    with pytest.raises(OSError) as failure:
        ballast.write_bytes(bytes(17 * 1024 * 1024))
    assert failure.value.errno == errno.ENOSPC
    yield
    ballast.unlink()


def growth_forbidden(server):
    size = Path(f"{store_path()}-wal").stat().st_size
    return limited(server.process.pid, "RLIMIT_FSIZE", size)


@pytest.fixture
def full(home, monkeypatch):
    """`with full(server)`: a really full disk, or where none can be mounted a limit on files."""
    home.mkdir()
    probe = [*ON_A_SMALL_DISK, "true"]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
        return growth_forbidden
    monkeypatch.setattr(servers, "SERVER_COMMAND", [*ON_A_SMALL_DISK, *servers.SERVER_COMMAND])
    return disk_filled


async def test_nothing_is_acknowledged_until_there_is_room(full, spawn_server):
    server = await spawn_server()
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:-1])
    before = await scenes.after_moves(ada, room, 6)
    waiting = (await ada.ask("create_room", game="cube"))["room"]
    newcomer = await server.connect()

    with full(server):
        for wire, action in (ada, {"type": "place", "cell": "Dd4"}), (bo, {"type": "resign"}):
            refusal = await wire.send("act", room=room, seq=3, action=action)
            assert refusal["code"] == "unavailable"
            assert "could not save" in refusal["message"] and "disk" in refusal["message"]
        assert await ada.refused("create_room", game="cube") == "unavailable"
        assert await bo.refused("join_room", room=waiting) == "unavailable"
        assert await newcomer.refused("login", name="cy") == "unavailable"
        returning = await server.player("bo")
        assert returning.welcome["rooms"] == [room]
        assert (await returning.ask("join_room", room=room))["view"] == before["view"]
        assert (await ada.ask("top_ten", game="cube"))["rows"] == []
        assert bo.rooms[room]["version"] == before["version"]

    assert (await ada.act(room, "place", cell="Dd4"))["view"]["moves"] == O_WINS
    await bo.state(room, lambda state: state["view"]["winner"] == "O")
    [tally] = (await ada.ask("statistics", game="cube"))["tallies"]
    assert tally["games"] == 1
    assert (await bo.ask("join_room", room=waiting))["status"] == "playing"
    assert (await newcomer.login("cy")).welcome["created"]
    assert "Traceback" not in log_of(server)


async def test_the_computer_and_a_falling_flag_wait_for_room(full, spawn_server):
    server = await spawn_server()
    ada, bo = await server.player("ada"), await server.player("bo")
    solo = await scenes.against_the_computer(ada)
    [worker] = workers_of(server)

    with ExitStack() as disk:
        with stopped(worker):
            await scenes.place_anywhere(ada, solo)
            timed = await scenes.with_clock_running(ada, bo, seconds=2)
            disk.enter_context(full(server))
        await eventually(lambda: f"room {solo}: trying its job again" in log_of(server))

        async def flag_is_down():
            # A stale action stores nothing itself, so it fails only if the flag's fall does.
            return await bo.refused("act", room=timed, seq=99, action={}) == "unavailable"

        await eventually(flag_is_down)
        assert len(ada.rooms[solo]["view"]["moves"]) == 3
        assert ada.rooms[timed]["status"] == bo.rooms[timed]["status"] == "playing"

    await scenes.after_moves(ada, solo, 4)
    view = (await bo.state(timed, lambda state: state["status"] == "finished"))["view"]
    assert (view["ending"], view["winner"]) == ("time", "X")
    assert len((await bo.ask("list_results", game="cube"))["results"]) == 1
    assert "Traceback" not in log_of(server)


async def test_a_manager_who_is_told_that_nothing_changed_has_changed_nothing(full, spawn_server):
    server = await spawn_server()
    wire = await server.connect(additional_headers={ENTRY_HEADER: secret_of(server)})
    await wire.ask("add_first_manager", name="boss", password=PASSWORD)
    boss = await wire.login("boss", password=PASSWORD)
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:2])

    with full(server):
        for request in ("kick_player", "delete_player", "ban_player", "mute_player", "new_pin"):
            assert await boss.refused(request, name="ada") == "unavailable"
        assert await boss.refused("rename_player", name="ada", new_name="eve") == "unavailable"
        assert await boss.refused("announce", text="Pizza!") == "unavailable"
        state = await ada.ask("join_room", room=room)

    assert (state["status"], state["players"][0]["name"]) == ("playing", "ada")
    assert not {"dismissed", "announcement"} & {push["type"] for push in ada.pushes}
    await ada.ask("say", text="Still here")


def secret_of(server):
    card = Path(f"/proc/{server.process.pid}/root{card_path()}")
    return json.loads(card.read_bytes())["secret"]
