import csv
import io
import re

import pytest

from client.admin.rosters.slips_screen import SlipsScreen
from tests.support.admin import managing
from tests.support.hangman import use_file

CLASS = "number,name,group,easy\n7,Ada Lovelace,7B,120\n12,=1+1,7B,0\n30,<b>Zoë,8A,5\n"


@pytest.fixture
def class_list(tmp_path):
    (tmp_path / "class.csv").write_text(CLASS, encoding="utf-8")
    return tmp_path / "class.csv"


async def imported(admin, path, *flags):
    """The PINs, by name."""
    done = await admin.lists("import-players", path, *flags)
    return {slip["name"]: slip["pin"] for slip in done["slips"]}


async def win_and_lose(wire):
    """With a word file of `lion` and `wolf`, win the lion and give up the wolf."""
    room = (await wire.ask("create_room", game="hangman", level="easy"))["room"]
    for is_last in (False, True):
        view = (await wire.act(room, "guess", text="lion"))["view"]
        if view["word"] is None:
            await wire.act(room, "give_up")
        if not is_last:
            await wire.act(room, "next_word")


async def test_a_pin_works_on_any_device_even_after_importing_again(admin, server, class_list):
    assert "3 to add" in await admin.says("import-players", class_list, "--preview")
    pins = await imported(admin, class_list)
    before = await admin.says("export-players"), await admin.lists("audit-log")
    assert await admin.says("import-players", class_list) == "0 added, 0 changed, 3 unchanged.\n"
    assert (await admin.says("export-players"), await admin.lists("audit-log")) == before
    await server.restart()
    assert await (await server.connect()).refused("login", name="=1+1") == "password_required"
    for _ in range(2):
        ada = await (await server.connect()).login("ada lovelace", password=pins["Ada Lovelace"])
        assert (ada.welcome["number"], ada.welcome["role"]) == (7, "player")
    top = await ada.ask("top_ten", game="hangman", level="easy")
    assert (top["rows"][0]["name"], top["rows"][0]["score"]) == ("Ada Lovelace", 120)


async def test_a_bad_row_imports_nobody(admin, server, class_list):
    class_list.write_text(CLASS + "31,boss,8A,1\n", encoding="utf-8")
    assert "Line 5: boss is a manager's name" in await admin.fails("import-players", class_list)
    assert [player["name"] for player in await admin.lists("players")] == ["boss"]


async def test_an_accounts_file_brings_its_managers(admin, server, tmp_path):
    (path := tmp_path / "accounts.txt").write_text("5 Ms Reed\n6 Bo 10 20 30\n")
    pins = await imported(admin, path, "--accounts-file")
    assert (await server.player("Ms Reed", password=pins["Ms Reed"])).welcome["role"] == "manager"
    assert "6,Bo,10,20,30," in await admin.says("export-players")


async def test_an_export_keeps_names_as_text_and_imports_as_it_was(
    admin, server, class_list, tmp_path
):
    pins = await imported(admin, class_list)
    await use_file(server, "lion\nwolf\n")
    await win_and_lose(await server.player("=1+1", password=pins["=1+1"]))
    exported = await admin.says("export-players")
    assert list(csv.reader(io.StringIO(exported))) == [
        ["number", "name", "easy", "medium", "hard", "group"],
        ["7", "Ada Lovelace", "120", "0", "0", "7B"],
        ["12", "'=1+1", "100", "0", "0", "7B"],
        ["30", "'<b>Zoë", "5", "0", "0", "'8A"],
    ]
    results = csv.DictReader(io.StringIO(await admin.says("export-results")))
    assert sorted((row["name"], row["detail"], row["score"]) for row in results) == [
        ("'=1+1", "lion", "100"),
        ("'=1+1", "wolf", "0"),
    ]
    (again := tmp_path / "export.csv").write_text(exported, encoding="utf-8", newline="")
    assert "0 added, 0 changed, 3 unchanged" in await admin.says("import-players", again)
    for name in pins:
        await admin.says("delete-player", name, "--yes")
    await imported(admin, again)
    assert await admin.says("export-players") == exported


async def test_a_report_is_of_one_group(admin, server, class_list):
    await use_file(server, "lion\nwolf\n")
    for name, pin in (await imported(admin, class_list)).items():
        await win_and_lose(await server.player(name, password=pin))
    report = await admin.lists("report", "--group", "7b")
    assert {player["name"]: player["records"]["hangman"] for player in report["players"]} == {
        "Ada Lovelace": {"games": 2, "won": 1, "average": 50},
        "=1+1": {"games": 2, "won": 1, "average": 50},
    }
    assert report["missed"] == [{"word": "wolf", "missed": 2, "played": 2}]
    assert "The groups are 7B, 8A." in await admin.fails("report", "--group", "9C")


async def test_new_slips_replace_the_old_and_print_names_as_text(admin, server, class_list):
    old = await imported(admin, class_list)
    page = class_list.with_name("slips.html")
    await admin.says("new-slips", "--group", "8A", "--slips", page, "--yes")
    (name, pin), *others = re.findall(r"<bdi>(.*?)</bdi>.*?<b>(\d+)</b>", page.read_text("utf-8"))
    assert (name, others) == ("&lt;b&gt;Zoë", [])
    stranger = await server.connect()
    assert (
        await stranger.refused("login", name="<b>Zoë", password=old["<b>Zoë"]) == "wrong_password"
    )
    await server.player("<b>Zoë", password=pin)
    await server.player("=1+1", password=old["=1+1"])


async def test_importing_printing_and_reporting_on_screen(server, class_list, monkeypatch):
    monkeypatch.chdir(class_list.parent)
    async with managing(server) as user:
        await user.click("Class lists")
        await user.click("Import a class list")
        await user.click("class.csv")
        await user.sees("Which group are they in?")
        await user.press("enter")
        await user.sees("3 to add")
        await user.press("enter")
        await user.sees("Close registration too?")
        await user.press("enter")
        await user.reaches(SlipsScreen)
        await user.sees("The PINs are shown only now.")
        await user.press("s")
        await user.sees("Save the slips")
        await user.press("enter")
        await user.sees("Open it in a browser")
        await user.press("escape")
        await user.sees("Archive a year")
        await user.press("escape")
        await user.click("Reports")
        await user.click("7B")
        await user.sees("Played: 0 of 2.")
        await user.sees("=1+1")
    assert "Ada Lovelace" in class_list.with_name("slips.html").read_text("utf-8")
