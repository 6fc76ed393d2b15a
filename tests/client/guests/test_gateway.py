"""The real processes, with guests that need neither Chromium nor OpenSSH."""

import asyncio
import hashlib
import json
import re
import socket
import struct
from urllib.parse import urlsplit

import aiohttp
import asyncssh
import psutil
import pytest

from protocol.local import server_folder
from server.runtime.data_folder import read_card
from tests.support.guests import ENTER, EXIT, connect_ssh
from tests.support.server import PASSWORD, command, is_gone
from tests.support.wire import eventually

OLD_COOKIE = "c" * 43


def devices():
    return [json.loads(path.read_bytes()) for path in server_folder().glob("guests/*.json")]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def reset_connections(port):
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", port)) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


async def status(url, **headers):
    async with aiohttp.ClientSession() as http, http.get(url, headers=headers) as response:
        return response.status


async def start_a_cube(guest):
    for choice in ("Play game", "Noughts and crosses", "  Novice", "Play O"):
        await guest.click(choice)
    await guest.sees("Your move")


async def test_guests_come_back_after_a_reload_a_dead_worker_and_a_restart(host_guests):
    hosted = await host_guests()
    for port in (urlsplit(hosted.url).port, hosted.ssh_port):
        reset_connections(port)

    # As release 1.0.0 kept a browser that was in a game.
    zoe = await hosted.server.player("Zoë")
    room = (await zoe.ask("create_room", game="cube", opponent="computer", level="novice"))["room"]
    old = {"name": "Zoë", "room": room, "tokens": {"zoë": zoe.welcome["token"]}}
    kept = server_folder() / "guests" / f"{hashlib.sha256(OLD_COOKIE.encode()).hexdigest()}.json"
    kept.parent.mkdir()
    kept.write_text(json.dumps(old | {"look": {"theme": "light", "ascii": False, "bell": True}}))
    first = await hosted.tab(OLD_COOKIE)
    await first.sees("Your move")
    assert first.said["page"]["colours"]["page"] == "#ffffff"
    await first.type("\x03?")
    await first.sees("Help:")

    await first.close()
    reloaded = await hosted.tab(OLD_COOKIE, first.tab)
    await reloaded.sees("Help:")
    second = await hosted.tab(OLD_COOKIE)
    await reloaded.ends()
    assert reloaded.said["end"] == "elsewhere"
    late = await hosted.tab(OLD_COOKIE, first.tab, again="")
    await late.ends()
    assert late.said["end"] == "elsewhere"

    key = asyncssh.generate_private_key("ssh-ed25519")
    ada = await hosted.shell("ada", key)
    fingerprint = ada.link.get_server_host_key().get_fingerprint()
    directions = (await zoe.ask("show_projection"))["directions"]
    assert directions["ssh_fingerprint"] == fingerprint
    assert directions["ssh_commands"] == [f"ssh -p {hosted.ssh_port} 127.0.0.1"]
    assert "ada" in await ada.sign_in()
    await start_a_cube(ada)

    for worker in hosted.processes("client.guests.worker"):
        worker.kill()
    for guest in (ada, second):
        guest.clear()
    for guest in (ada, second):
        await guest.sees("Your move")

    orphans = psutil.Process(hosted.server.process.pid).children(recursive=True)
    await hosted.server.kill()
    await ada.ends()
    assert b"\x1b[?1049lThe server is stopping." in ada.output
    await eventually(lambda: all(map(is_gone, orphans)), "the guests' processes' end")
    await hosted.server.start()
    assert read_card().ssh_fingerprint == fingerprint
    ada = await hosted.shell("ada", key)
    await ada.sign_in(then="Your move")
    assert "Traceback" not in hosted.server.log.read_text("utf-8")


async def test_a_sign_in_that_is_not_remembered_lasts_for_one_sitting(host_guests):
    hosted = await host_guests()
    boss = await hosted.server.manager()

    keyless = await hosted.shell("ada")
    pin = re.search(r"PIN is (\d+)", await keyless.sign_in(then="Your PIN is"))[1]
    await keyless.close()

    async def with_the_pin(guest, name=""):
        await guest.sign_in(name, then="Enter the PIN")
        await guest.type(pin + ENTER)
        await guest.sees("your own device?")
        await guest.type("n")
        await guest.sees("Play game")

    tab = await hosted.tab()
    await with_the_pin(tab, "ada")
    key = asyncssh.generate_private_key("ssh-ed25519")
    shell = await hosted.shell("ada", key)
    await with_the_pin(shell)

    # Every process and link is lost, and then the same tab and the same key return.
    await eventually(lambda: [bool(each["sittings"]) for each in devices()] == [True, True])
    for gateway in hosted.processes("client.guests"):
        gateway.kill()
        # A zombie's other threads may hold its ports a moment longer.
        await eventually(lambda gateway=gateway: not gateway.is_running())
    await tab.ends()
    await eventually(lambda: is_listening(hosted.ssh_port), "another gateway")
    reloaded = await hosted.tab(tab.cookie, tab.tab)
    await reloaded.sees("Play game")
    shell = await hosted.shell("ada", key)
    await shell.sign_in()

    shell.link.abort()
    shell = await hosted.shell("ada", key)
    await shell.sign_in()
    await shell.close()
    shell = await hosted.shell("ada", key)
    await with_the_pin(shell)
    await shell.type(EXIT + EXIT)
    await shell.ends()
    assert b"You have left" in shell.output
    await (await hosted.shell("ada", key)).sign_in(then="Enter the PIN")
    await reloaded.close()
    next_person = await hosted.tab(tab.cookie)
    assert "ada" not in await next_person.sees("Your name")
    await next_person.sign_in("ada", then="Enter the PIN")

    # Over SSH a password is safe to type.
    await (await hosted.server.player("bo")).ask("set_password", password=PASSWORD)
    await boss.ask("set_rules", shared_computers=True)
    bo = await hosted.shell("bo")
    await bo.sign_in(then="Enter the password")
    await bo.type(PASSWORD + ENTER)
    await bo.sees("Play game")


async def test_only_the_client_is_offered_and_only_while_there_is_a_place(host_guests):
    hosted = await host_guests(PARLOUR_WEB__GUESTS="1")
    url = hosted.url
    assert await status(url) == 200
    assert await status(url, Host="elsewhere.invalid") == 403
    assert await status(f"{url}/ws", Origin="http://elsewhere.invalid") == 403
    assert await status(f"{url}/ws") == 403
    assert await status(f"{url}/running.json") == 404

    async with connect_ssh(hosted.ssh_port, "ada") as link:
        for refused in (
            lambda: link.open_connection("127.0.0.1", hosted.server.port),
            lambda: link.forward_remote_port("127.0.0.1", 0, "127.0.0.1", hosted.server.port),
        ):
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await refused()
    for refused in (lambda link: link.run("echo hello"), lambda link: link.start_sftp_client()):
        async with connect_ssh(hosted.ssh_port, "ada") as link:
            with pytest.raises(asyncssh.ChannelOpenError):
                await refused(link)
    async with connect_ssh(hosted.ssh_port, "ada") as link:
        assert "needs a terminal" in (await link.run()).stderr

    hosted.server.make_manager()
    boss = await hosted.shell("boss", term="vt100")
    screen = await boss.sees("Your name")
    assert screen.isascii() and "Find a server" not in screen and "Host" not in screen
    await boss.type(ENTER)
    await boss.sees("Managers can't sign in")
    assert await status(url) == 503
    late = await hosted.shell("bo")
    await late.ends()
    assert b"Every place" in late.output


async def test_a_busy_ssh_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        ended = await asyncio.to_thread(
            command, "run", "--port", 0, "--ssh", PARLOUR_SSH__PORT=port
        )
    [line] = ended.stderr.splitlines()
    assert f"port {port} on 127.0.0.1 is already in use" in line and "ssh.port" in line
