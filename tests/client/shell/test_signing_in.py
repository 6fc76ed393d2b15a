import re
import sys

import pytest

from client.admin.menu import ManagerMenu
from client.connection import Connection
from client.keyring import FileKeyring, Keyring
from client.player import cli
from client.player.app import PlayerApp
from client.settings import Settings
from tests.support.screens import running, signed_in
from tests.support.scripted import certificate, error, scripted, welcome
from tests.support.server import PASSWORD


async def test_a_new_name_is_registered_and_a_known_one_welcomed_back(server):
    async with running(PlayerApp(server.url)) as user:
        await user.sees("Your name")
        await user.press("?")
        await user.sees("Help: Sign in")
        await user.press("escape", "Z", "enter")
        await user.sees("Welcome, Z! Your registration number is 1.")
        numbered = [line.strip() for line in user.lines() if line.strip()[:1].isdigit()]
        assert numbered[:4] == [
            "1  Play game",
            "2  Your statistics",
            "3  Display top 10",
            "4  Exit game",
        ]
        await user.click("Switch player")
        await user.sees("Your name")
        await user.press("z", "enter")
        await user.sees("Welcome back, Z.")
        assert Settings.load() == Settings(name="Z", servers=[server.url])


async def test_a_password_set_on_one_device_signs_in_on_another(server):
    async with signed_in(server.url) as user:
        await user.press("7")
        await user.click("Set password")
        for question in ("Choose a password", "again"):
            await user.sees(question)
            await user.press(*"a?cd", "enter")
        await user.sees("Your password is set.")

    async with running(PlayerApp(server.url, name="ada", keyring=Keyring())) as user:
        await user.sees("Enter the password for ada.")
        await user.press("x", "enter")
        await user.sees("is not right")
        await user.press(*"a?cd", "enter")
        await user.sees("Welcome back, ada.")


async def test_a_manager_reaches_the_managers_menu_but_not_as_a_guest(server):
    server.make_manager()
    async with signed_in(server.url, "boss", password=PASSWORD) as user:
        assert isinstance(user.screen, ManagerMenu)
    async with signed_in(server.url, "boss", password=PASSWORD, guest=True) as user:
        assert not isinstance(user.screen, ManagerMenu)


async def test_a_join_code_is_asked_for_and_a_dismissal_explained():
    async with scripted() as script:
        script.replies["login"] = [error("code_required"), welcome(keep_token=False)]
        async with running(PlayerApp(script.url, name="ada")) as user:
            await user.sees("Join code")
            await user.press("7", "enter")
            await user.sees("Welcome back")
            assert script.requests[-1]["code"] == "7"
            assert Settings.load().name == ""

            await script.push({"type": "announcement", "name": "Miss [b", "text": "Tea [/] now"})
            await user.sees("Tea [/] now")
            await script.push({"type": "dismissed", "message": "Time to go home."})
            await user.sees("Time to go home.")
            await user.sees("Your name")


async def test_keys_pressed_while_the_server_is_reached_do_not_change_the_name():
    async with scripted() as script, running(PlayerApp(script.url)) as user:
        await user.sees("Playing on")
        async with user.app._connecting:
            await user.press("a", "enter", "1")
        await user.sees("Welcome back")
        assert script.requests[0]["name"] == "a"


async def test_a_changed_key_is_trusted_only_on_purpose(tmp_path):
    async with scripted(certificate(tmp_path)) as script:
        FileKeyring().trust(script.url.removeprefix("wss://"), "0" * 64)
        async with running(PlayerApp(script.url, name="ada")) as user:
            await user.sees("Last time  0000 0000 0000 0000 0000 0000")
            await user.press("enter")
            await user.no_longer_sees("Last time  0000")
            await user.sees("has a different key")
            assert script.handshakes == []
            await user.press("enter")
            await user.sees("type trust")
            await user.press(*"trust", "enter")
            await user.sees("Welcome back")


def test_a_bad_address_is_one_line(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["parlour", "http://club"])
    with pytest.raises(SystemExit, match="parlour: 'http://club' is not an address"):
        cli.main()


async def test_a_pupil_is_remembered_only_on_her_own_device_until_she_signs_out(server):
    pupil = await server.player("Zoë Li")
    await pupil.ask("set_pin", pin="123456")

    async def comes_with_pin(answer):
        await user.sees("Enter the PIN for Zoë Li.")
        user.burst(*"123456", "enter")
        await user.sees("your own device?")
        await user.press(answer)
        await user.sees("Welcome back, Zoë Li.")

    async def leaves_and_returns(*keys):
        await user.press(*keys)
        await user.sees("Your name")
        user.burst(*"zoë li", "enter")

    async with running(PlayerApp(server.url, name="li zoe")) as user:
        await user.sees("Did you mean")
        await user.press("enter")
        await comes_with_pin("enter")
        sitting = user.app.player.token
        await leaves_and_returns("8")
        await comes_with_pin("y")
        assert await pupil.refused("login", name="Zoë Li", token=sitting) == "password_required"
        await leaves_and_returns("8")
        await user.sees("Welcome back")
        await leaves_and_returns("9", "y")
        await user.sees("Enter the PIN")


async def test_a_newcomer_at_a_shared_computer_gets_a_pin_and_exit_ends_the_sign_in(server):
    await (await server.manager()).ask("set_rules", shared_computers=True)
    async with running(PlayerApp(server.url, name="ada")) as user:
        pin = (await user.until(lambda: re.search(r"Your PIN is (\d{6})", user.text())))[1]
        await user.press("enter")
        await user.sees("Welcome, ada!")
        token = user.app.player.token
        user.burst("4", "y")
        await user.until(lambda: user.app.return_code == 0)
    wire = await server.connect()
    assert await wire.refused("login", name="ada", token=token) == "password_required"
    await wire.login("ada", password=pin)


async def test_a_deleted_player_is_not_registered_again_unasked(server):
    async with Connection(server.url) as connection:
        await connection.login("ada")
    boss = await server.manager()
    await boss.ask("delete_player", name="ada")
    async with running(PlayerApp(server.url, name="ada")) as user:
        await user.sees("no longer has your account")
        assert (await boss.ask("list_players", role="player"))["players"] == []
        await user.press("y")
        await user.sees("Welcome, ada!")
