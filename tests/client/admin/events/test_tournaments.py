import csv
import io

import pytest

from client.events.projector.screen import Projector
from client.games.cube.screen import CubeScreen
from tests.support.admin import managing
from tests.support.screens import signed_in
from tests.support.snapshots import drawn
from tests.support.tournaments import Evening

ODD = "=1+1 <i>[b"


def open_room(user):
    return user.app.game_screen and user.app.game_screen.state.room


async def test_a_tournament_from_the_command_line(admin, server, tmp_path):
    for name in ("ada", "bo", ODD):
        await server.player(name)
    terms = "--game", "cube", "--format", "swiss", "--rounds", 2, "--clock", "60+2"
    created = await admin.lists("tournament", "create", "<Cup>", *terms)
    assert (created["id"], created["status"]) == (1, "open")
    assert "3 players and 2 rounds" in await admin.says("tournament", "enter", 1, "--online")
    await admin.says("tournament", "start", 1)
    shown = await admin.lists("tournament", "show", 1)
    assert [pairing["players"] for pairing in shown["rounds"][0]] == [["ada", "bo"], [ODD]]
    assert "cy is not in" in await admin.fails("tournament", "correct", 1, 1, "cy", 1)
    await admin.says("tournament", "correct", 1, 1, "BO", 0.75)
    await admin.says("tournament", "finish", 1, "--yes")
    final = await admin.lists("tournament", "show", 1)
    assert final["status"] == "finished"
    assert [(row["rank"], row["name"], row["points"]) for row in final["standings"]] == [
        (1, ODD, 1),
        (2, "bo", 0.75),
        (3, "ada", 0.25),
    ]

    rows = list(csv.DictReader(io.StringIO(await admin.says("tournament", "export", 1))))
    assert [(row["name"], row["round_1_opponent"]) for row in rows] == [
        (f"'{ODD}", ""),
        ("bo", "ada"),
        ("ada", "bo"),
    ]
    await admin.says("tournament", "export", 1, path := tmp_path / "cup.html")
    page = path.read_text("utf-8")
    assert "<h1>&lt;Cup&gt;</h1>" in page and "=1+1 &lt;i&gt;[b" in page
    assert not any(outside in page for outside in ("<i>", "http", "src=", "href="))


async def test_a_manager_creates_runs_and_projects_one_on_screen(server):
    ada, _ = await server.player("ada"), await server.player(ODD)
    async with managing(server) as user:
        await user.click("Tournaments")
        await user.click("New tournament")
        await user.sees("it should end by")
        await user.press(*"Cup", "down", "down", "right", "right", "enter")
        await user.sees("Or press a to add them.")
        await user.press("a")
        await user.click("Everyone online")
        await user.sees(ODD)
        await user.press("s")
        await user.sees("Start Cup?")
        await user.press("y")
        first = await ada.push("state", lambda state: state["status"] == "playing")
        await ada.act(first["room"], "resign")
        await user.sees("Bracket")
        await user.press("right", "right", "enter")
        await user.click("ada 1 – 0")
        await user.sees("Won by ada.")
        await user.press("p")
        await user.reaches(Projector)
        await user.sees("The winners")
        await user.press("right")
        await user.sees("Final standings")
        assert ODD in user.text()


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_news_of_an_event_moves_nothing_in_the_menu(server, size):
    async with signed_in(server.url, size=size) as user:
        await drawn(user)
        before = user.place_of("Switch player")
        await Evening.create(server, ["bo"])
        await user.sees("or choose Tournaments.")
        await drawn(user)
        assert user.place_of("Switch player") == before


async def test_a_player_joins_and_each_game_opens_by_itself(server):
    evening = await Evening.create(server, ["bo"], format="round-robin")
    async with signed_in(server.url) as user:
        await user.click("Tournaments")
        await user.click("Club night")
        await user.sees("Press j to join.")
        await user.press("j")
        await user.sees("You are entered.")
        await user.press("escape", "escape")
        await evening.order("start_tournament")
        for _ in range(2):
            room = (await evening.game_of("bo"))["room"]
            await user.until(lambda room=room: open_room(user) == room)
            await user.reaches(CubeScreen)
            await evening.resign("bo")
        await user.sees("1st of 2")
