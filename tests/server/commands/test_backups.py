import asyncio
import shutil
from pathlib import Path

import pytest

from server.runtime.data_folder import store_path
from store import backups, files
from store.errors import StoreError
from tests.support.cube import seated
from tests.support.hangman import dealt_words, use_file
from tests.support.server import command
from tests.support.wire import eventually


async def test_a_backup_taken_during_play_brings_everything_back(server, home, tmp_path):
    room, ada, bo = await seated(server)
    await use_file(server, "lion\n")
    await ada.act(room, "place", cell="Aa1")
    key, backup = server.services.identity.key_hash, tmp_path / "friday.db"
    assert (await asyncio.to_thread(command, "backup", backup)).returncode == 0
    await bo.act(room, "place", cell="Dd4")
    await use_file(server, "wolf\n")
    await server.stop()

    restored = command("restore", backup)
    assert (restored.returncode, restored.stderr) == (0, "")
    (replaced,) = (store_path().parent / "backups").iterdir()
    assert str(replaced) in restored.stdout
    await server.start()
    ada = await server.player("ada")
    assert (await ada.ask("join_room", room=room))["view"]["board"] == "O" + "." * 63
    hangman = await ada.ask("create_room", game="hangman", level="easy")
    assert await dealt_words(server, hangman["room"]) == ["lion"]
    assert server.services.identity.key_hash == key


async def test_mistakes_lose_nothing(spawn_server, tmp_path):
    server = await spawn_server()
    await server.player("ada")
    (essay := tmp_path / "essay.txt").write_text("My only copy")
    assert "is not a Parlour backup" in command("backup", essay).stderr
    assert essay.read_text() == "My only copy"
    command("backup", backup := tmp_path / "friday.db")
    assert "stop it" in command("restore", backup).stderr
    await server.kill()
    backup.write_bytes(backup.read_bytes()[:20_000])
    assert "damaged or cut short" in command("restore", backup).stderr
    await server.start()
    assert not (await server.player("ada")).welcome["created"]


@pytest.mark.parametrize("left", ["empty", "missing"])
async def test_an_emptied_store_is_refused_untouched_and_can_be_restored(left, server, tmp_path):
    await server.player("ada")
    store, log = store_path(), Path(f"{store_path()}-wal")
    daily = backups.back_up_beside(store, "daily")
    shutil.copyfile(daily, friday := tmp_path / "friday.db")
    logged = log.read_bytes()
    await server.stop()
    log.write_bytes(logged)
    store.write_bytes(b"") if left == "empty" else store.unlink()

    with pytest.raises(StoreError, match=f"is {left}.*restore .*{daily.name}"):
        await server.start()
    assert daily.name in command("backup", friday).stderr
    assert (log.read_bytes(), friday.read_bytes()) == (logged, daily.read_bytes())

    assert "damaged store" in command("restore", daily).stdout
    await server.start()
    assert not (await server.player("ada")).welcome["created"]


async def test_a_backup_keeps_the_copy_that_it_replaces_whatever_its_name(server, tmp_path):
    friday = tmp_path / "Łódź" / "friday.db"
    friday.parent.mkdir()
    backups.back_up(store_path(), friday)
    first = friday.read_bytes()
    await server.player("ada")
    await server.stop()
    assert "friday-previous.db" in command("backup", friday).stdout
    assert (friday.parent / "friday-previous.db").read_bytes() == first != friday.read_bytes()
    assert f"Restored {friday}." in command("restore", friday, PYTHONIOENCODING="cp1252").stdout


async def test_a_server_backs_up_once_a_day_and_clears_leftovers(server, spawn_server):
    await server.player("ada")
    await server.stop()
    folder = backups.folder_of(store_path())
    folder.mkdir()
    old = [folder / f"2001-01-0{day}-090000-daily.db" for day in range(1, 10)]
    other = folder / "2000-01-01-090000-before-reset.db"
    (restoring := store_path().parent / "restoring-x").mkdir()
    for file in (*old, other, folder / "2002-01-01-090000-daily.db.partial", restoring / "copy.db"):
        file.touch()
    await spawn_server()
    await eventually(lambda: not old[2].exists() and not old[0].exists())
    backups.back_up_daily(store_path())
    today = backups.newest(store_path())
    assert set(folder.iterdir()) == {other, *old[3:], today}
    assert files.revision_of(today) and not restoring.exists()
