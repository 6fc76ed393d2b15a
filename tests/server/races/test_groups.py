"""Races that a manager starts, and what happens to racers meanwhile."""

from protocol.races import LEADERS, RaceResults
from store import races
from store.errors import StoreError
from tests.support.races import field, fill, race_push, room_of, start_race
from tests.support.tournaments import put_in_group
from tests.support.wire import eventually


async def test_a_group_races_with_a_latecomer_and_sees_who_missed_what(track):
    boss = await track.manager()
    ada, bo, cy, other = await field(track, "ada", "bo", "cy", "other")
    await put_in_group(track, "7B", *(each.welcome["number"] for each in (ada, bo, cy)))
    await cy.close()
    await eventually(lambda: len(track.services.presence.by_number) == 4)
    here = await boss.ask("list_who_is_here", group="7b")
    assert (here["here"], here["away"]) == (["ada", "bo"], ["cy"])
    choice = {"level": "easy", "count": 2}
    race = await boss.ask("race_group", game="hangman", choice=choice, group="7B", seconds=60)
    number, room = race["race"], await room_of(ada, race["event"])
    word = (await ada.act(room, "give_up"))["view"]["word"]
    await bo.act(await room_of(bo, race["event"]), "guess", text=word)
    assert (await bo.ask("show_race_results", race=number))["items"] == []

    await boss.ask("add_race_time", race=number, seconds=600)
    track.services.clock._awake += 100
    assert await other.refused("join_race", race=number) == "forbidden"
    cy = await track.player("cy", revision=1)
    listed = (await cy.push("current_events"))["events"]
    assert [(each["event"], each["entered"]) for each in listed] == [(race["event"], False)]
    await cy.ask("join_race", race=number)
    late = cy.rooms[await room_of(cy, race["event"])]
    assert (late["status"], late["elapsed_ms"] >= 100_000) == ("playing", True)
    await cy.act(late["room"], "guess", text=word)
    await cy.close()
    await boss.ask("finish_race", race=number)
    await race_push(ada, "finished")

    cy = await track.player("cy", revision=1)
    assert (await race_push(cy, "finished"))["you"]["rank"] == 1
    await track.restart()
    boss, ada = await track.manager(), await track.player("ada")
    results = RaceResults.model_validate(await boss.ask("show_race_results", race=number))
    assert [row.rank for row in results.rows] == [1, 1, 3]
    first = results.items[0]
    assert (first.label, first.right, first.missed_by) == (word, 2, ["ada"])
    own = (await ada.ask("show_race_results", race=number))["items"][0]
    assert (own["missed_by"], own["you_were_right"]) == ([], False)
    assert [row["place"] for row in (await ada.ask("list_races", mine=True))["races"]] == [3]
    assert (await boss.ask("list_races", mine=True))["races"] == []


async def test_a_manager_can_watch_everyone(track):
    boss = await track.manager()
    pupils = await field(track, *(f"pupil {n}" for n in range(LEADERS + 1)))
    race = await boss.ask("race_group", game="sudoku", choice={"level": "very-easy"})
    await boss.ask("watch_race", race=race["race"], everyone=True)
    await fill(pupils[0], await room_of(pupils[0], race["event"]), right=1)
    shown = await race_push(boss, "playing", lambda frame: frame["leaders"][0]["done"])
    assert len(shown["leaders"]) == len(pupils)


async def test_a_banned_racer_has_no_place_and_a_renamed_one_has_the_new_name(track):
    boss = await track.manager()
    racers = ada, bo, cy = await field(track, "ada", "bo", "cy")
    race, rooms = await start_race(racers)
    await fill(ada, rooms[0])
    await fill(bo, rooms[1], right=1)
    await boss.ask("ban_player", name="ada")
    await boss.ask("rename_player", name="bo", new_name="Bo B")
    await race_push(cy, "playing", lambda f: [r["name"] for r in f["leaders"]] == ["Bo B", "cy"])
    await boss.ask("finish_race", race=race)
    final = await race_push(cy, "finished")
    assert [(row["rank"], row["name"]) for row in final["leaders"]] == [(1, "Bo B"), (2, "cy")]


async def test_opening_races_stores_one_at_most_and_a_failure_changes_nothing(track, monkeypatch):
    ada = await track.player("ada")
    for _ in range(3):
        race = (await ada.ask("create_race", game="sudoku", level="easy"))["race"]

    def full_disk(*arguments):
        raise StoreError("the disk is full")

    monkeypatch.setattr(races, "create", full_disk)
    assert await ada.refused("create_race", game="sudoku", level="easy") == "unavailable"
    kept = await track.services.database.read(lambda c: c.execute(races.races.select()).all())
    assert [row.id for row in kept] == list(track.services.races.live) == [race]
