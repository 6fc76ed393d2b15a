"""Seeing what was read from a file, and overruling it: on screen, and in commands."""

import json
import os

import pytest

from client.admin.preview_screen import PreviewScreen
from client.admin.rosters.slips_screen import SlipsScreen
from client.shell.file_picker import dropped_path
from tests.support.admin import managing

CLASS = (
    "Name;Set;Role;Easy\nDąbek, Paweł;5A;;\nSęk, Łucja;5A;;\nJo Reed;5A;Teacher;\n"
    "Bo Chen;5A;;\nCy Li;5A;;lots\n"
)


@pytest.fixture
def class_list(tmp_path):
    (path := tmp_path / "Class 5A.csv").write_bytes(CLASS.encode("iso8859-2"))
    return path


async def test_the_commands_preview_shows_everyone_and_its_options_overrule(admin, class_list):
    flags = ["--encoding", "iso8859-2", "--column", "2=group", "--turn-names", "--leave-out", 5]
    status, out, err = await admin.run("import-players", class_list, *flags, "--preview", "--json")
    shown = json.loads(out)
    assert status == 1 and "Line 6: Cy Li's easy score" in err
    assert shown["encoding"] == "iso8859-2"
    assert [(p["name"], p["number"], p["group"]) for p in shown["people"]] == [
        ("Paweł Dąbek", None, "5A"),
        ("Łucja Sęk", None, "5A"),
    ]
    assert [(row["line"], row["reason"][:24]) for row in shown["left_out"]] == [
        (4, 'It is marked "Teacher".'),
        (5, "unticked"),
        (6, "Cy Li's easy score is \"l"),
    ]
    flags += ["--skip-bad-rows"]
    printed = await admin.says("import-players", class_list, *flags, "--preview")
    assert 'Column 2 "Set": Group' in printed and "Łucja Sęk" in printed and "Jo Reed" in printed
    done = await admin.lists("import-players", class_list, *flags, "--close-registration")
    assert {slip["name"] for slip in done["slips"]} == {"Paweł Dąbek", "Łucja Sęk"}
    assert (await admin.lists("rules"))["registration"] == "closed"


async def test_a_class_list_is_put_right_on_screen(server, class_list, monkeypatch):
    monkeypatch.chdir(class_list.parent)
    async with managing(server) as user:
        for label in ("Class lists", "Import a class list", "Class 5A.csv", "OK"):
            await user.click(label)
        await user.sees("Bo Chen")
        for *path, outcome in (
            ("Encoding  ", "from Unix", "Dąbek, Paweł"),
            ("Column 2", "Group", "5A  "),
            ("Names like", "Turned", "Paweł Dąbek"),
        ):
            await user.press("c")
            await user.sees("Change what?")
            await user.click(f"  {path[0]}")
            await user.no_longer_sees("Change what?")
            await user.click(path[1])
            await user.sees(outcome)
            await user.reaches(PreviewScreen)
        await user.press("down", "down", "space")
        await user.sees("[ ]")
        await user.press("right")
        await user.sees('It is marked "Teacher".')
        await user.press("space", "enter")
        await user.sees("Import without these rows?")
        await user.press("y")
        await user.sees("Close registration too?")
        await user.press("y")
        await user.reaches(SlipsScreen)
        await user.sees("3 added")
        assert "Jo Reed" in user.text() and "Bo Chen" not in user.text()
    assert await (await server.connect()).refused("login", name="stranger")


async def test_a_typed_word_list_is_previewed_and_a_blocked_word_let_through(server):
    async with managing(server) as user:
        await user.click("word file")
        await user.click("Type or paste")
        await user.sees("Ctrl+S shows the preview")
        user.screen.query_one("TextArea").insert("Monday: knee, knock, knife, crap")
        await user.click("Preview")
        await user.sees("knock")
        await user.press("right")
        await user.sees("crap")
        await user.click("crap")
        await user.press("space")
        await user.sees("[x]")
        await user.press("enter")
        await user.sees("is now in use")
    boss = await server.manager()
    [file] = [file for file in (await boss.ask("list_files"))["files"] if "List of" in file["name"]]
    assert "4 playable words" in (await boss.ask("list_preview", file=file["file"]))["lines"][0]


def test_a_dropped_path_opens_however_the_terminal_wrote_it(tmp_path):
    (path := tmp_path / "Jo's Class 7B (new).csv").touch()
    typed = [str(path), f'"{path}"', f'& "{path}"', "'" + str(path).replace("'", "'\\''") + "'"]
    if os.sep == "/":
        typed.append(f"{tmp_path}/Jo\\'s\\ Class\\ 7B\\ \\(new\\).csv")
    assert {dropped_path(each, tmp_path) for each in typed} == {path}
