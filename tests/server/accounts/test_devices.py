"""Which sign-ins last, and signing in from a slip."""

import pytest
from sqlalchemy import func, select, update

from server.accounts.names import checked_name
from server.accounts.sign_in import Authenticator
from server.settings import SERVER_RULES, ServerRules
from store import accounts
from store.loose_names import loose_key

PIN = "123456"
MARIA = "María Dąbek-Łoś"


@pytest.fixture
async def server(start_server):
    server = await start_server(games=[])
    pin_hash = await server.services.authenticator.hash_password(PIN)
    write = server.services.database.write
    await write(accounts.create, checked_name(MARIA), "player", pin_hash=pin_hash)
    return server


async def login(server, name=MARIA, **fields):
    return await (await server.connect()).login(name, **{"revision": 1, **fields})


async def works(server, wire):
    again = await server.connect()
    reply = await again.send("login", name=wire.welcome["name"], token=wire.welcome["token"])
    await again.close()
    return reply["type"] == "welcome"


async def let_time_pass(server):
    older = update(accounts.tokens).values(used_at=accounts.tokens.c.used_at - 16 * 60)
    await server.services.database.write(lambda connection: connection.execute(older))


async def test_a_pin_is_remembered_only_on_the_players_own_device(server):
    borrowed, own = await login(server, password=PIN), await login(server, password=PIN)
    assert (own.welcome["keep_token"], own.welcome["may_remember"]) == (False, True)
    await own.ask("remember_device")
    for wire in (borrowed, own):
        await wire.ask("logout")
    assert [await works(server, wire) for wire in (borrowed, own)] == [False, True]


async def test_an_older_client_which_cannot_ask_is_remembered_as_it_was(server):
    assert (await login(server, password=PIN, revision=0)).welcome["keep_token"]


async def test_a_sitting_outlasts_a_restart_but_not_a_long_absence(server):
    sitting = await login(server, password=PIN)
    await let_time_pass(server)
    await server.services.devices.renew()
    await server.restart()
    assert not (await login(server, token=sitting.welcome["token"])).welcome["keep_token"]
    await let_time_pass(server)
    assert not await works(server, sitting)


async def test_signing_out_ends_this_device_alone_and_never_the_only_way_in(server):
    home = await login(server, "ada")
    assert await home.refused("logout", forget=True) == "forbidden"
    for _ in ("set", "sent again"):
        await home.ask("set_pin", pin="654321")
    assert await home.refused("set_pin", pin="111111") == "wrong_password"
    phone = await login(server, "ada", password="654321", remember=True)
    other_window = await login(server, "ada", token=home.welcome["token"])
    await home.ask("logout", forget=True)
    await other_window.push("dismissed")
    assert [await works(server, wire) for wire in (home, phone)] == [False, True]


async def test_shared_computers_forget_all_who_have_another_way_in(server):
    pupil, name_only = await login(server, password=PIN, remember=True), await login(server, "ada")
    await server.services.settings.change(SERVER_RULES, ServerRules, shared_computers=True)
    await server.services.database.write(accounts.forget_devices)
    assert not await works(server, pupil)
    assert (await login(server, "ada", token=name_only.welcome["token"])).welcome["keep_token"]

    pupil, newcomer = await login(server, password=PIN, remember=True), await login(server, "bo")
    assert not pupil.welcome["keep_token"]
    assert not newcomer.welcome["keep_token"]
    assert await pupil.refused("remember_device") == "forbidden"
    await let_time_pass(server)
    assert await works(server, newcomer)


async def test_tokens_do_not_pile_up_or_push_out_a_remembered_one(server):
    own = await login(server, password=PIN, remember=True)

    def sign_in_often(connection):
        for n in range(2 * accounts.MOST_TOKENS):
            accounts.add_token(connection, 1, bytes([n]), remembered=False)
        return connection.scalar(select(func.count()).select_from(accounts.tokens))

    assert await server.services.database.write(sign_in_often) == accounts.MOST_TOKENS
    assert await works(server, own)


async def test_the_number_and_pin_are_enough(server):
    wire = await server.connect()
    assert (await wire.send("login", name="1"))["message"] == "Enter the PIN for number 1."
    assert await wire.refused("login", name="1", password="000000") == "wrong_password"
    assert (await wire.ask("login", name=" 01", password=PIN))["name"] == MARIA
    assert await wire.refused("login", name="77", revision=1) == "not_found"
    assert (await wire.ask("login", name="77"))["created"]


async def test_a_mistyped_or_vanished_name_is_registered_only_on_purpose(server):
    wire = await server.connect()
    assert await wire.refused("login", name="dabek los, maria") == "similar_name"
    assert (await wire.ask("list_similar_names", name="Maria Dabek Los"))["names"] == [MARIA]
    assert await wire.refused("login", name="gone", new=False) == "not_found"
    assert (await wire.ask("login", name="Maria Dabek Los", new=True))["created"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Søren O’Neill", "oneill soren"),
        ("İpek Işık", "ipek isik"),
        ("Nguyễn Đức", "Duc Nguyen"),
        ("Adams, Ruby", "Ruby Adams"),
        ("Jörg Weiß", "jorg weiss"),
    ],
)
def test_names_that_are_taken_for_each_other(name, typed):
    assert loose_key(name) == loose_key(typed)
    assert loose_key(name) != loose_key(typed + "a")


async def test_a_name_of_endless_accents_is_refused_before_it_is_composed(server, monkeypatch):
    monkeypatch.setattr("server.accounts.names.name_key", None)
    wire = await server.connect()
    assert await wire.refused("login", name="a" + "\u0301\u0316" * 999) == "bad_name"


@pytest.mark.parametrize("over_ssh", [True, False])
async def test_a_guest_gives_a_password_only_over_ssh_and_is_never_a_manager(
    server, monkeypatch, over_ssh
):
    await login(server, "ada", password="marmalade")
    server.make_manager()
    admit = Authenticator.admit

    def as_guest(self, session, login):
        session.guest, session.over_ssh = True, over_ssh
        return admit(self, session, login)

    monkeypatch.setattr(Authenticator, "admit", as_guest)
    wire = await server.connect()
    assert await wire.refused("login", name="boss") == "forbidden"
    assert (await wire.send("login", name="ada", password="marmalade"))["type"] == (
        "welcome" if over_ssh else "error"
    )
    await wire.login(MARIA, password=PIN)
    reply = await wire.send("set_password", password="quince")
    assert reply["type"] == ("ok" if over_ssh else "error")


async def test_no_remembered_token_opens_an_account_with_a_secret_on_shared_computers(server):
    ada, bo = await server.player("ada", password="her secret"), await server.player("bo")
    # As release 1.0.0 switched it on, with the tokens left alone.
    await server.services.settings.change(SERVER_RULES, ServerRules, shared_computers=True)
    await bo.ask("set_password", password="his secret")
    wire = await server.connect()
    assert (
        await wire.refused("login", name="ada", token=ada.welcome["token"]) == "password_required"
    )
    sitting = await wire.ask("login", name="bo", token=bo.welcome["token"])
    assert not sitting["keep_token"]
