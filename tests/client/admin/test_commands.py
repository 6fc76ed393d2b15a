import asyncio

import pytest

from client.admin.cli import main
from client.connection import Connection
from client.managing import script
from client.managing.requests import pages
from client.managing.uploads import check_file
from protocol.errors import Refusal
from protocol.managing import ListAuditLog, ListPlayers
from server.accounts.names import checked_name
from store import accounts, audit
from tests.support.managing import ANIMALS, in_use, png
from tests.support.server import PASSWORD

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


async def test_every_failure_is_one_line(admin, server, tmp_path):
    await server.player("ada", password=PASSWORD)
    (pdf := tmp_path / "book.txt").write_bytes(b"%PDF-1.4")
    assert "not right" in await admin.fails("players", password="wrong")
    assert "PARLOUR_PASSWORD" in await admin.fails("players", password="")
    assert "no manager of that name" in await admin.fails("players", name="ada")
    assert "no manager of that name" in await admin.fails("players", name="bos")
    assert "--name" in await admin.fails("players", name="")
    assert "No such command" in await admin.fails("explode")
    assert "need a terminal" in await admin.fails()
    assert "minimum" in await admin.fails("set-level", "easy", "--min", "0")
    assert "above the maximum" in await admin.fails("set-level", "easy", "--min", "9")
    assert "missing.txt" in await admin.fails("set-words", tmp_path / "missing.txt")
    assert "folder" in await admin.fails("set-words", tmp_path)
    assert "book.txt: The file is a PDF" in await admin.fails("set-words", pdf)
    assert "\x1b" not in await admin.fails("kick", "\x1b[2J\nx")
    assert [player["name"] for player in await admin.lists("players")] == ["ada", "boss"]


async def test_what_cannot_be_undone_needs_yes(admin, server):
    await server.player("ada")
    assert "--yes" in await admin.fails("delete-player", "ada")
    assert "--yes" in await admin.fails("reset", "scores")
    assert await admin.lists("audit-log") == []
    await admin.says("delete-player", "ada", "--yes")
    assert "before-reset" in await admin.says("reset", "scores", "--game", "cube", "--yes")
    assert len(await admin.lists("audit-log")) == 2


async def test_files_and_levels(admin, server, tmp_path):
    boss = await server.manager()
    (words := tmp_path / "zoo.txt").write_bytes(ANIMALS)
    (picture := tmp_path / "lion.png").write_bytes(png())
    assert "6 playable words" in await admin.says("set-words", words, "--preview")
    assert await in_use(boss) == ["built-in"]
    await admin.says("set-words", words)
    await admin.says("add-pictures", picture)
    await admin.says("set-level", "medium", "--min", "7", "--max", "0")
    medium = (await admin.lists("levels"))["levels"][1]
    assert (medium["minimum"], medium["maximum"], medium["words"]) == (7, None, 3)

    await admin.says("put-file-aside", "lion")
    await admin.says("use-file", "built-in")
    assert (await in_use(boss), await in_use(boss, "pictures")) == (["built-in"], [])
    words.write_bytes(b"apple\n")
    await admin.says("set-words", words)
    first_id = (await admin.fails("use-file", "zoo.txt")).split("id: ")[1][:8]
    assert "playable word" in await admin.says("show-file", first_id)


async def test_people_and_rules(admin, server, monkeypatch):
    await server.player("=1+1 [b]")
    await admin.says("rename-player", "=1+1 [b]", "李小龙")
    await admin.says("mute", "李小龙")
    assert await admin.says("players", "小") == (
        "Number  Name    Group  Status\n2       李小龙         online, muted\n"
    )
    await server.player("李小龙", password=(await admin.lists("new-pin", "李小龙"))["pin"])
    monkeypatch.setenv("PARLOUR_NEW_PASSWORD", "a new one")
    assert "--promote" in await admin.fails("add-manager", "李小龙")
    await admin.says("add-manager", "李小龙", "--promote")
    assert len(await admin.lists("managers")) == 2
    rules = await admin.lists("rules", "--join-code", "otter", "--close", "cube", "--no-chat")
    assert (rules["registration"], rules["games"]["cube"], rules["chat"]) == ("code", False, False)


async def test_a_script_gives_up_on_a_server_that_has_gone(admin, server, monkeypatch):
    async def go_away(session, login):
        server.listener._server.close()
        session.socket.transport.abort()
        raise Refusal("unavailable", "Never heard.")

    monkeypatch.setattr(script, "OFFLINE_SECONDS", 0.05)
    monkeypatch.setattr(server.services.authenticator, "admit", go_away)
    assert "went away" in await admin.fails("players")


async def test_an_upload_waits_out_the_rate_limit_and_pages_its_preview(start_server, tmp_path):
    server = await start_server(limits={"messages_per_second": 20, "request_bytes": 1024})
    server.make_manager()
    (path := tmp_path / "many.txt").write_text(f"{PUZZLE}{' ' * 250}\n" * 130)
    reports = []
    async with Connection(server.url) as connection:
        await connection.login("boss", PASSWORD)
        _, preview, _ = await check_file(connection, path, "puzzles", lambda *r: reports.append(r))
    assert preview[1] == "Left out: 129."
    assert preview[2:] == [f"Line {line}: it is the same as line 1." for line in range(2, 131)]
    assert sum(stage == "Sending" for stage, _, _ in reports) > 40
    assert reports[-1] == ("Checking", 130, 130)


async def test_long_lists_arrive_whole(server):
    def fill(connection):
        for index in range(199):
            accounts.create(connection, checked_name(f"pupil {index}"), "player")
            audit.note(connection, "boss", str(index))

    server.make_manager()
    await server.services.database.write(fill)
    async with Connection(server.url) as connection:
        await connection.login("boss", PASSWORD)
        numbers = [
            p.number async for page in pages(connection, ListPlayers()) for p in page.players
        ]
        deeds = [
            int(d.deed) async for page in pages(connection, ListAuditLog()) for d in page.deeds
        ]
    assert sorted(numbers) == list(range(1, 201))
    assert deeds == list(reversed(range(199)))


async def test_arguments_arrive_as_typed(server, monkeypatch):
    """They are taken from `sys.argv`, since only those would be expanded on Windows."""
    server.make_manager()
    ada, text = await server.player("ada"), "$$5, 100%%"
    monkeypatch.setenv("PARLOUR_PASSWORD", PASSWORD)
    arguments = ["--server", server.url, "--name", "boss", "announce", text]
    monkeypatch.setattr("sys.argv", ["parlour-admin", *arguments])

    def run():
        with pytest.raises(SystemExit):
            main()

    await asyncio.to_thread(run)
    assert (await ada.push("announcement"))["text"] == text
