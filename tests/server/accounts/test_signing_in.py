import asyncio
import logging

import pytest

from server.accounts.names import checked_name
from server.runtime.data_folder import store_path
from server.settings import SERVER_RULES, ServerRules
from store import accounts
from tests.support.server import PASSWORD

TOKEN = "a-token-made-by-the-client"


@pytest.fixture
async def server(start_server):
    return await start_server(games=[])


async def test_a_new_name_is_registered_and_then_welcomed_back(server):
    first = (await server.player("  Ada   Lovelace ")).welcome
    assert (first["name"], first["created"], first["role"]) == ("Ada Lovelace", True, "player")
    await server.restart()
    back = await (await server.connect()).ask("login", name="ADA LOVELACE", token=first["token"])
    assert (back["number"], back["created"], back["token"]) == (
        first["number"],
        False,
        first["token"],
    )


async def test_nobody_else_can_take_the_name(server):
    await server.player("ada")
    others = (await server.player("bo")).welcome["token"]
    wire = await server.connect()
    for proof in ({}, {"token": others}, {"password": "a guess"}):
        assert await wire.refused("login", name="Ada", **proof) == "name_taken"


async def test_a_device_follows_a_rename_even_if_the_old_name_is_taken_again(server):
    ada = (await server.player("ada")).welcome
    await server.services.database.write(accounts.rename, ada["number"], checked_name("Ada L"))
    for _ in ("while the old name is free", "once another has it"):
        back = await (await server.connect()).ask("login", name="ada", token=ada["token"])
        assert (back["number"], back["name"]) == (ada["number"], "Ada L")
        await (await server.connect()).login("ada", token=TOKEN)


async def test_a_lost_reply_locks_nobody_out(server):
    wires = [await server.connect(), await server.connect()]
    replies = await asyncio.gather(*(wire.ask("login", name="ada", token=TOKEN) for wire in wires))
    assert sorted(reply["created"] for reply in replies) == [False, True]
    assert await wires[0].refused("login", name="bo", token="short") == "bad_request"


async def test_a_password_signs_in_elsewhere_and_both_devices_stay(server):
    home = await server.player("ada")
    assert await home.refused("set_password", password="x") == "bad_request"
    await home.ask("set_password", password="café crème")
    assert await home.refused("set_password", password="another") == "password_required"
    away = await server.connect()
    assert await away.refused("login", name="ada") == "password_required"
    assert await away.refused("login", name="ada", password="wrong") == "wrong_password"
    await away.login("ada", password="cafe\u0301 cre\u0300me")
    for device in (home, away):
        await (await server.connect()).login("ada", token=device.welcome["token"])


async def test_a_manager_needs_the_password_on_every_connection(server):
    boss = await server.manager()
    assert boss.welcome["role"] == "manager"
    wire = await server.connect()
    assert (
        await wire.refused("login", name="boss", token=boss.welcome["token"]) == "password_required"
    )


async def test_a_managers_typo_registers_nobody(server):
    wire = await server.connect()
    assert await wire.refused("login", name="bos", password=PASSWORD, manager=True) == "forbidden"
    assert (await server.player("bos")).welcome["created"]


async def test_a_manager_removed_during_the_password_check_gets_no_rights(server, monkeypatch):
    boss = (await server.manager()).welcome

    async def demote(*_, **__):
        await server.services.database.write(accounts.change, boss["number"], role="player")

    monkeypatch.setattr(server.services.authenticator, "require_password", demote)
    assert (await server.player("boss", password=PASSWORD)).welcome["role"] == "player"


async def test_switching_player_on_one_connection(server):
    wire = await server.player("ada")
    await wire.login("bo")
    assert [account.name for account in server.services.presence.accounts()] == ["bo"]
    await wire.ask("logout")
    assert await wire.refused("list_rooms") == "login_required"


async def test_no_secret_is_stored_or_logged(server, caplog):
    caplog.set_level(logging.DEBUG, logger="server")
    await server.player("ada", token=TOKEN, password=PASSWORD)
    await (await server.connect()).refused("login", name=7, password=PASSWORD)
    await server.stop()
    for secret in (TOKEN, PASSWORD):
        assert secret.encode() not in store_path().read_bytes()
        assert secret not in caplog.text


async def test_registration_by_code_and_closed(server):
    change = server.services.settings.change
    await server.player("ada")
    await change(SERVER_RULES, ServerRules, registration="code", join_code="Maple")
    wire = await server.connect()
    assert await wire.refused("login", name="bo") == "code_required"
    assert await wire.refused("login", name="bo", code="oak") == "wrong_code"
    await wire.login("bo", code=" maple")
    await change(SERVER_RULES, ServerRules, registration="closed")
    assert await wire.refused("login", name="cy", code="Maple") == "forbidden"
    assert not (await server.player("ada")).welcome["created"]


async def test_new_names_from_one_address_are_limited(start_server):
    server = await start_server(games=[], limits={"new_accounts_per_minute": 1})
    wire = await server.player("ada")
    assert await wire.refused("login", name="bo") == "rate_limited"
    await server.player("ada")


async def test_a_look_alike_is_refused(server):
    wire = await server.player("ada")
    assert await wire.refused("login", name="\u0430da") == "name_taken"
