"""Groups, assignments, reports and the room, as commands and on screen."""

import asyncio
import time
from datetime import date, datetime

import pytest
from python_calamine import CalamineWorkbook
from sqlalchemy import update

from client.admin.assignments.grid import AssignmentScreen
from client.admin.menu import ManagerMenu
from client.admin.rosters.slips import slips_html, slips_text
from protocol.directions import Directions
from protocol.rosters import Slip, Slips
from store import ledger
from tests.support.admin import managing
from tests.support.classes import answer, free_words, school
from tests.support.races import start_race


async def record(server, wire, day, *results):
    """Each is a level, a word, whether it was won, and what was typed for it."""
    number = wire.welcome["number"]
    noon = int(time.mktime((*day.timetuple()[:3], 12, 0, 0, 0, 0, -1)))

    def write(connection):
        before = int(time.time())
        for level, word, won, *typed in results:
            outcome, answers = "win" if won else "loss", "\n".join(typed)
            entry = ledger.Entry(number, "hangman", level, outcome, detail=word, answers=answers)
            ledger.record(connection, [entry])
        connection.execute(
            update(ledger.ledger).where(ledger.ledger.c.at >= before).values(at=noon)
        )

    await server.services.database.write(write)


@pytest.fixture
async def server(start_server):
    return await start_server(races={"countdown_seconds": 0})


@pytest.fixture
async def term(server):
    boss, ada, bo, _ = await school(server)
    await boss.ask("rename_player", name="bo", new_name="=1+1")
    await record(server, ada, date(2025, 1, 6), ("hard", "receive", False, "recieve", "<b>"))
    await record(server, ada, date(2025, 1, 31), ("hard", "receive", True), ("easy", "ox", True))
    await record(server, bo, date(2025, 2, 1), ("easy", "ox", False))
    return ada


async def test_a_report_for_a_range_of_dates(admin, term):
    january = ("report", "--group", "8A", "--from", "2025-01-06", "--to", "2025-01-31")
    report = await admin.lists(*january)
    ada, bo = report["pupils"]
    assert ada["levels"]["hangman"] == {
        "hard": {"right": 1, "played": 2},
        "easy": {"right": 1, "played": 1},
    }
    assert list(ada["trend"]["hangman"]) == ["2025-01-06", "2025-01-27"]
    assert (bo["levels"], report["missed"]) == ({}, [{"word": "receive", "missed": 1, "played": 2}])
    assert "recieve" in await admin.says(*january, "--player", "ADA")
    assert "not a date" in await admin.fails("report", "--from", "last week")
    assert "is before" in await admin.fails("report", "--from", "2025-02-01", "--to", "2025-01-01")


async def test_a_report_as_a_page_and_as_a_workbook(admin, server, term, tmp_path):
    _, (room, _) = await start_race([term, await server.player("cy")], "hangman", "easy")
    await term.act(room, "give_up")
    await admin.says("report", "--save", page := tmp_path / "report.html")
    assert "<td>recieve, &lt;b&gt;</td>" in page.read_text("utf-8")
    await admin.says("report", "--group", "8A", "--save", path := tmp_path / "report.xlsx")
    with CalamineWorkbook.from_path(path) as book:
        sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    assert sheets["Hangman"][1][:3] == ["=1+1", 0, 1]
    words, _, marks = sheets["Pupils by words"]
    assert (marks[0], marks[words.index("receive")]) == ("ada", "✗✓")
    first, *_, last = (
        dict(zip(sheets["Results"][0], row, strict=True)) for row in sheets["Results"][1:]
    )
    assert (first["finished"], first["played as"]) == (datetime(2025, 1, 6, 12), "")
    assert last["played as"] == "race"
    await admin.says("export-results", "--save", path := tmp_path / "results.xlsx")
    with CalamineWorkbook.from_path(path) as book:
        assert book.get_sheet_by_name("Results").to_python()[1] == sheets["Results"][1]
    await admin.says("export-players", "--save", path := tmp_path / "players.csv")
    assert path.read_bytes().decode() == await admin.says("export-players")
    assert ".csv or .xlsx" in await admin.fails("export-results", "--save", page)


async def test_groups_and_assignments_as_commands(admin, server, tmp_path):
    _, ada, _, cy = await school(server)
    (words := tmp_path / "week.txt").write_text("café\nloup\n", encoding="utf-8")
    assert (
        await admin.says("group", "add", "Games club", "ada", "cy") == "Games club has 2 players.\n"
    )
    assert "Nobody here is called zed" in await admin.fails("group", "add", "8A", "zed")
    assert "2 playable words" in await admin.says("group", "set-file", "Games club", words)
    assert await free_words(server, cy) == {"café", "loup"}
    own = await admin.lists("group", "rules", "games club", "--close", "cube", "--usual", "words")
    assert (own["games"], own["files"]) == ({"cube": False}, {})

    made = await admin.lists("assignment", "create", "Week 3", "--group", "8A", "--words", words)
    room = (await ada.ask("create_room", game="hangman", assignment=made["id"]))["room"]
    await answer(server, ada, room)
    await answer(server, ada, room)
    players = (await admin.lists("assignment", "show", made["id"]))["players"]
    assert [(p["name"], p["status"], p["right"]) for p in players] == [
        ("ada", "done", 2),
        ("bo", "not-started", 0),
    ]
    assert "1 of 2" in await admin.says("assignment", "list")
    (best,) = await admin.lists("group", "top-ten", "8A", "hangman", "--level", "easy")
    assert best["name"] == "ada"
    assert "1 leaver. Still in other groups: 1" in await admin.says("group", "archive", "8A")


async def test_the_room_as_commands(admin, server):
    boss, ada, _, _ = await school(server)
    await ada.ask("say", text="oops")
    (line,) = await admin.lists("chat")
    await admin.says("delete-chat-line", line["line"])
    await ada.push("chat_deleted")
    holding = asyncio.create_task(admin.says("eyes-on-me", "Look up", "--group", "8a"))
    await ada.push("own_cover")
    await boss.ask("lift_covers")
    assert "Lifted." in await holding


def test_slips_say_where_to_connect():
    ways = {"web_urls": ["http://10.0.0.2:7445"], "ssh_commands": ["ssh -p 7446 10.0.0.2"]}
    slips = Slips(
        slips=[Slip(number=7, name="Ada", group="8A", role="player", pin="123456")],
        server_name="Lab",
        directions=Directions(server_name="Lab", addresses=["10.0.0.2", "10.9.9.9"], **ways),
    )
    for text in (slips_text(slips), slips_html(slips)):
        assert all(
            way in text for way in ("parlour 10.0.0.2", *ways["web_urls"], *ways["ssh_commands"])
        )


async def test_a_lesson_on_screen(server, term):
    async with managing(server) as user:
        await user.click("Class lists and groups")
        await user.click("8A")
        await user.click("Add players")
        await user.sees("0 of 1 marked")
        await user.press("c", "enter")
        await user.sees("1 of 1 marked")
        await user.press("tab", "enter")
        await user.sees("Added 1 player.")
        await user.press("t", "1")
        await user.sees("Nobody is ranked yet.")
        await user.press("escape")
        await user.press("escape", "escape")
        await user.reaches(ManagerMenu)

        await user.press("a")
        for choice in ("Set work", "8A", "Hangman", "Next", "Set it"):
            await user.click(choice)
        await user.reaches(AssignmentScreen)
        await user.sees("3 not started")
        await term.ask("create_room", game="hangman", assignment=1)
        await user.sees("2 not started, 1 started")
        await user.press("t")
        await user.until(lambda: user.app.game_screen, "the manager's own try")


async def test_reports_chat_and_eyes_on_me_on_screen(server, term):
    await term.ask("say", text="[b]oops")
    async with managing(server) as user:
        await user.click("Reports")
        await user.click("8A")
        await user.sees("50% of 2")
        await user.sees("receive")
        await user.press("down", "enter")
        await user.sees("recieve, <b>")
        await user.press("escape", "escape", "7", "c")
        await user.sees("[b]oops")
        await user.press("enter")
        await user.click("Delete this line")
        await user.sees("(deleted) [b]oops")
        await user.pilot.resize_terminal(140, 42)
        await user.press("escape", "escape")
        await user.sees("signed in")
        assert "oops" not in user.text()
        await user.press("e")
        await user.click("8A")
        await user.click("Cover")
        await term.push("own_cover")
        await user.click("Leave it on")
        await user.sees("Screens are covered for 8A. Press E")
        await user.press("e")
        await user.click("Lift it")
        await term.push("own_cover", lambda cover: cover["text"] is None)
