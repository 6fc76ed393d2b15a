import asyncio

from server.runtime.data_folder import store_path
from tests.support.cube import seated
from tests.support.hangman import dealt_words, use_file
from tests.support.server import command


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
