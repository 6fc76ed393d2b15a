import csv
import io

import pytest

from tests.support.races import room_of
from tests.support.tournaments import put_in_group


@pytest.fixture
async def server(start_server):
    return await start_server(races={"countdown_seconds": 0})


async def test_an_arena_feeds_a_knockout_and_a_series(admin, server, tmp_path):
    for name in ("ada", "bo", "cy"):
        await server.player(name)
    terms = "--game", "cube", "--format", "arena", "--minutes", 20, "--break", 600
    made = await admin.lists("tournament", "create", "Warm-up", *terms)
    assert (made["terms"]["format"], made["terms"]["limit_seconds"]) == ("arena", 1200)
    await admin.says("tournament", "enter", 1, "bo", "cy")
    await admin.says("tournament", "start", 1)
    await admin.says("tournament", "correct", 1, 1, "cy", 1)
    await admin.says("tournament", "call-time", 1, "--yes")
    rows = csv.DictReader(io.StringIO(await admin.says("tournament", "export", 1)))
    assert [(row["name"], row["game_1_points"]) for row in rows] == [("cy", "2.0"), ("bo", "0.0")]

    final = await admin.lists("tournament", "create", "Final", "--from", 1, "--top", 2)
    assert [(row["seed"], row["name"]) for row in final["standings"]] == [(1, "cy"), (2, "bo")]
    assert "knockout, 1+0" in await admin.says(
        "tournament", "edit", 2, "--format", "knockout", "--clock", 1
    )
    await admin.says("tournament", "enter", 2, "ada")
    assert "(bye)" in (await admin.says("tournament", "bye", 2, "ada")).split("ada")[1]

    assert (await admin.lists("series", "create", "Term", "--points", "3,1"))["id"] == 1
    await admin.says("series", "add", 1, 1)
    standings = (await admin.lists("series", "show", 1))["standings"]
    assert [(row["rank"], row["name"], row["points"]) for row in standings] == [
        (1, "cy", 3), (2, "bo", 1),
    ]  # fmt: skip
    await admin.says("series", "export", 1, path := tmp_path / "term.html")
    assert "Warm-up" in path.read_text("utf-8")


async def test_a_group_races_its_own_words(admin, server, tmp_path):
    ada, bo, _ = [await server.player(name) for name in ("ada", "bo", "cy")]
    await put_in_group(server, "7B", ada.welcome["number"], bo.welcome["number"])
    (path := tmp_path / "words.txt").write_text("necessary\n")
    race = await admin.lists("race", "start", "hangman", "--group", "7B", "--file", path)
    await ada.act(await room_of(ada, race["event"]), "guess", text="necessary")
    await bo.act(await room_of(bo, race["event"]), "give_up")
    await ada.push("race", lambda frame: frame["status"] == "finished")
    rows = csv.DictReader(io.StringIO(await admin.says("race", "export", race["race"])))
    assert [(row["name"], row["missed"]) for row in rows] == [("ada", ""), ("bo", "necessary")]

    await admin.says("series", "create", "Term")
    await admin.says("series", "add", 1, race["event"])
    rows = csv.DictReader(io.StringIO(await admin.says("series", "export", 1)))
    assert {row["name"]: row["event_1: Hangman race"] for row in rows} == {"ada": "10", "bo": "8"}
