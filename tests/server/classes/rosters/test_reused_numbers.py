"""Only a class list can give out a number again. Whoever gets it inherits nothing."""

import shutil
import sqlite3
from contextlib import closing

from server.runtime.data_folder import store_path
from tests.compatibility.record import FIXTURES, SETTINGS
from tests.support import races
from tests.support.managing import send
from tests.support.tournaments import Evening

KEY = "a key for the slips"
DAILY = {"game": "sudoku", "source": "daily"}
KEYED = {"game": "hangman", "level": "easy", "key": "first"}


async def heir_to(server, boss, number):
    upload = await send(boss, f"Number,Name\n{number},Newcomer\n".encode(), "list.csv")
    await boss.ask("import_players", upload=upload, key=KEY)
    [slip] = (await boss.ask("list_slips", key=KEY))["slips"]
    heir = await server.player("Newcomer", password=slip["pin"])
    assert (heir.welcome["number"], heir.welcome["rooms"]) == (number, [])
    return heir


async def events_held_by(heir, race, tournament):
    """Where the heir's number is still shown."""
    racers = (await heir.ask("list_standings", race=race))["rows"]
    entrants = (await heir.ask("watch_tournament", tournament=tournament))["standings"]
    return [row for row in racers + entrants if row["number"] == heir.welcome["number"]]


async def test_after_a_deletion_while_the_server_runs(server):
    evening = await Evening.create(server, ["ada", "bo", "cy"], format="round-robin")
    boss, ada, bo = evening.boss, evening.players["ada"], evening.players["bo"]
    rooms = {(await ada.ask("create_room", **options))["room"] for options in (DAILY, KEYED)}
    race, (hers, _) = await races.start_race([ada, bo])
    await races.fill(ada, hers)
    await bo.ask("watch_race", race=race)
    ended = await Evening.create(server, ["ada", "cy"], format="round-robin", games=1)
    await ended.order("start_tournament")
    await ended.resign("cy")
    await ended.until(lambda shown: shown["status"] == "finished")
    waiting = (await ada.ask("create_race", game="sudoku", level="very-easy"))["race"]
    await boss.ask("delete_player", name="ada")

    heir = await heir_to(server, boss, ada.welcome["number"])
    for tournament in (evening.id, ended.id):
        assert await events_held_by(heir, race, tournament) == []
    assert await heir.refused("start_race", race=waiting) == "not_found"
    for options in (DAILY, KEYED):
        state = await heir.ask("create_room", **options)
        assert (state["seat"], state["seq"]) == (0, 0) and state["room"] not in rooms


async def test_after_a_deletion_by_the_first_release(start_server):
    store_path().parent.mkdir(parents=True)
    shutil.copyfile(FIXTURES / "1.0.0" / "parlour.db", store_path())
    with closing(sqlite3.connect(store_path())) as raw:
        raw.execute("PRAGMA foreign_keys = ON")
        [(number,)] = raw.execute("SELECT number FROM accounts WHERE name = 'ada'")
        [(last,)] = raw.execute("SELECT max(id) FROM rooms")
        raw.execute("UPDATE rooms SET key = ? WHERE game = 'hangman'", [f"player:{number}:first"])
        # All that it did to the store.
        raw.execute("DELETE FROM accounts WHERE number = ?", [number])
        raw.commit()
    server = await start_server(**SETTINGS)

    heir = await heir_to(server, await server.manager(), number)
    assert await events_held_by(heir, 1, 1) == []
    assert (await heir.ask("list_saves"))["saves"] == []
    assert (await heir.ask("create_room", **KEYED))["room"] > last
