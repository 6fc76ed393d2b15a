"""These announce and search, so `test_lan.py` runs each inside a fresh network namespace."""

import asyncio
import subprocess
import sys

import psutil
import pytest

from client.connection import Connection
from client.net.lan_server import hosted_card
from client.player.app import PlayerApp
from client.player.main_menu import MainMenu
from protocol.cube import CreateCube, Place
from protocol.rooms import JoinRoom
from tests.lan.network import OtherMachine, ip, is_isolated
from tests.support.cube import O_WINS
from tests.support.screens import running, signed_in
from tests.support.server import Subprocess
from tests.support.wire import eventually

FIND = [sys.executable, "-c", "from client.player.cli import main; main()", "--find"]


@pytest.fixture
def other():
    if not is_isolated():
        pytest.skip("only test_lan.py may run this, in a namespace")
    ip("link", "set", "lo", "up")
    machine = OtherMachine()
    yield machine
    machine.close()


@pytest.fixture
async def host(other, tmp_path):
    """`parlour-server run --lan` on the other machine, at the end of cable 1."""
    other.plug_in(1)
    settings = {"PARLOUR_HOME": str(tmp_path / "host"), "PARLOUR_SERVER__NAME": "Club [b]"}
    server = Subprocess(tmp_path / "host.log", "--lan", **settings)
    server.port, server.launcher = 7444, other.enter
    await server.start()
    yield server
    await server.kill()
    assert "Traceback" not in server.log.read_text()


async def found(*on):
    async def search():
        ended = await asyncio.to_thread(subprocess.run, [*on, *FIND], capture_output=True)
        return ended.stdout.decode()

    return await eventually(search, "an answer to the search")


async def test_find_join_and_play_through_a_cut_cable(other, host):
    assert await found() == "wss://10.0.1.1:7444 Club [b]\n"
    async with Connection("10.0.1.1") as ada, Connection(other.plug_in(2)) as bo:
        await ada.login("ada")
        await bo.login("bo")
        room = (await ada.request(CreateCube())).room
        await bo.request(JoinRoom(room=room))
        await ada.act(room, Place(cell=O_WINS[0]))

        # Ada misses Bo's move, and sends her own into the cut cable.
        other.set_cable(1, "down")
        await bo.act(room, Place(cell=O_WINS[1]))
        unanswered = asyncio.create_task(ada.act(room, Place(cell=O_WINS[2])))
        await eventually(lambda: not ada.online, "Ada's noticing")
        other.set_cable(1, "up")
        await unanswered

        for ply, cell in enumerate(O_WINS[3:], 3):
            last = await (bo if ply % 2 else ada).act(room, Place(cell=cell))
        assert (last.view["winner"], last.view["moves"], last.seq) == ("O", O_WINS, 4)

    # Her token follows the host's key to its other address.
    async with Connection("10.0.2.1") as ada:
        assert not (await ada.login("ada")).created


async def test_find_a_server_on_screen(host):
    async with running(PlayerApp("ws://127.0.0.1:1")) as user:
        await user.sees("Find a server")
        await user.press("f2")
        await user.click("Club [b]")
        await user.sees("Fingerprint")
        await user.press(*"ada", "enter")
        await user.reaches(MainMenu)
    assert "ada" in host.log.read_text()


async def test_hosting_from_the_menu_keeps_the_players_and_outlives_the_client(other):
    other.plug_in(1)
    try:
        async with signed_in(None) as user:
            await user.click("Host")
            await user.click("Start hosting")
            await user.sees("The first manager")
            await user.press(*"kim", "enter", *"1234", "enter", *"1234", "enter")
            await user.sees("kim is now a manager")
            await user.sees("parlour 10.0.1.2")
        assert (await found(*other.enter)).startswith("wss://10.0.1.2:7444 ")
        async with Connection("10.0.1.2") as ada:
            assert not (await ada.login("ada")).created
        async with signed_in(None) as user:
            await user.click("Host")
            await user.click("Stop hosting")
            await user.click("Stop (y)")
            await user.sees("Hosting has stopped.")
        assert hosted_card() is None
    finally:
        for child in psutil.Process().children():
            if "server" in child.cmdline():
                child.kill()
