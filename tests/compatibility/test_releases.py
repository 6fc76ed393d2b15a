"""What each release stored and offered still works. A failure here is mended in the code."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest

from client.connection import Connection
from client.keyring import FileKeyring
from client.settings import Settings
from protocol.local import data_folder, server_folder, settings_folder
from server.runtime.data_folder import store_path
from store import files, ledger
from tests.compatibility import guests
from tests.compatibility.conversation import from_lines, losses, replay
from tests.compatibility.names import public_names
from tests.compatibility.record import FIXTURES, SETTINGS


@pytest.fixture(params=sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    """Its folder, with its store and token file put where this version looks for them."""
    store_path().parent.mkdir(parents=True)
    shutil.copyfile(request.param / "parlour.db", store_path())
    shutil.copyfile(request.param / "tokens.json", data_folder() / "tokens.json")
    return request.param


def having(name):
    """For a test of a file that only the later releases recorded."""
    folders = sorted(path.parent for path in FIXTURES.glob(f"*/{name}"))
    return pytest.mark.parametrize("release", folders, ids=[f.name for f in folders], indirect=True)


def rows_by_table():
    with closing(sqlite3.connect(store_path())) as raw:
        tables = raw.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(raw.execute(f"SELECT * FROM {name}")) for (name,) in tables}


def test_its_store_opens_whole_and_agrees_with_its_ledger(release):
    stored = rows_by_table()
    assert [table for table, rows in stored.items() if not rows] == []
    files.upgrade(store_path())
    upgraded = rows_by_table()
    assert [table for table in stored if len(upgraded[table]) < len(stored[table])] == []
    with files.opened(store_path()) as connection:
        ledger.recount(connection)
    assert rows_by_table() == upgraded


async def test_its_conversation_gets_the_same_answers(release, start_server):
    steps = from_lines((release / "conversation.jsonl").read_text(encoding="utf-8"))
    await replay(await start_server(**SETTINGS), steps)


async def test_its_token_file_signs_in_and_pins_the_same_key(release, start_server):
    server = await start_server(**SETTINGS)
    (place,) = json.loads((release / "tokens.json").read_bytes())["pins"]
    assert FileKeyring().pin(place, "another key") == server.services.identity.key_hash
    async with Connection(server.url) as connection:
        welcome = await connection.login("ada")
    assert (welcome.number, welcome.created) == (1, False)


@having("client.json")
def test_its_client_settings_hold(release):
    settings_folder().mkdir(exist_ok=True)
    shutil.copyfile(release / "client.json", settings_folder() / "client.json")
    saved = json.loads((release / "client.json").read_bytes())
    assert losses(saved, asdict(Settings.load())) == []


@having("guests")
async def test_its_guests_are_known_and_meet_the_same_ssh_key(release, tmp_path):
    # Not with their dates, since a device is forgotten after some months.
    shutil.copytree(release / "guests", server_folder() / "guests", copy_function=shutil.copyfile)
    async with guests.arriving(tmp_path / "server.log", "kit") as (tab, shell):
        fingerprint = (release / "ssh-fingerprint.txt").read_text().strip()
        assert guests.host_fingerprint(shell) == fingerprint
        await tab.sees("Welcome back, jo")
        await shell.sign_in(then="Welcome back, kit")


async def test_its_saved_game_loads(release, server):
    saved = (release / "saved-game.txt").read_bytes()
    view = (await (await server.player("di")).ask("load_game", data=saved))["view"]
    assert (view["level"], view["to_move"]) == ("novice", "O")
    assert " ".join(view["moves"]) == saved.decode().partition("\n1. ")[2].splitlines()[0]


def test_its_commands_keys_messages_and_python_names_are_all_here(release):
    assert set((release / "names.txt").read_text().splitlines()) - public_names() == set()


def test_a_lost_or_changed_field_is_noticed_and_a_new_one_is_not():
    then = {"seq": 1, "view": {"line": ["Aa1"]}, "message": "No."}
    assert losses(then, {**then, "new": 1, "message": "Sorry, no."}) == []
    for change in ({"seq": True}, {"view": {}}, {"view": {"line": []}}, {"message": None}):
        assert len(losses(then, then | change)) == 1
