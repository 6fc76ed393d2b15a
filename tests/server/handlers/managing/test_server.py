import asyncio
import sqlite3
from contextlib import closing

from store import backups
from store.errors import StoreError
from tests.support.cube import O_WINS, seated, take_turns
from tests.support.hangman import dealt_words
from tests.support.managing import ANIMALS, deeds, in_use, png, use
from tests.support.sudoku import finish


async def win_a_word(server, wire):
    room = (await wire.ask("create_room", game="hangman"))["room"]
    await wire.act(room, "guess", text=(await dealt_words(server, room))[0])
    return room


async def ranked(wire, game, level):
    return [row["name"] for row in (await wire.ask("top_ten", game=game, level=level))["rows"]]


async def test_rules_are_enforced_kept_and_audited(server):
    boss, ada = await server.manager(), await server.player("ada")
    assert await boss.refused("set_rules", games={"chess": False}, chat=False) == "bad_request"
    assert await boss.refused("set_rules", join_code="ab") == "bad_request"
    code = (await boss.ask("set_rules", registration="code", games={"cube": False}))["join_code"]
    await boss.ask("set_rules", chat=False, shared_computers=True, games={"sudoku": True})
    assert await ada.refused("create_room", game="cube") == "forbidden"

    await server.restart()
    boss, wire = await server.manager(), await server.connect()
    rules = await boss.ask("rules")
    assert rules["games"] == {"cube": False, "hangman": True, "sudoku": True}
    assert not rules["chat"]
    assert await wire.refused("login", name="bo") == "code_required"
    assert not (await wire.ask("login", name="bo", code=code.lower()))["keep_token"]
    assert await deeds(boss) == [
        "set a new join code",
        "made registration need the join code",
        "closed cube",
        "switched chat off",
        "switched shared computers on",
    ]


async def test_the_blocklist_refuses_new_names_and_points_out_old_ones(server):
    boss, _ = await server.manager(), await server.player("Big Turnips")
    assert await boss.refused("change_blocklist", add=["two words"]) == "bad_request"
    assert await boss.refused("change_blocklist", add=[""]) == "bad_request"
    assert await boss.refused("change_blocklist", remove=["turnip"]) == "not_found"
    blocklist = await boss.ask("change_blocklist", add=[" Turnip"])
    assert (blocklist["words"], blocklist["names"]) == (["turnip"], ["Big Turnips"])
    assert await (await server.connect()).refused("login", name="turnip99") == "bad_name"
    await boss.ask("change_blocklist", remove=["TURNIP"])
    await server.player("turnip99")


async def test_an_announcement_reaches_everyone_as_plain_text(server):
    boss, ada = await server.manager(), await server.player("ada")
    assert await boss.refused("announce", text=" \x1b ") == "bad_request"
    await boss.ask("announce", text="Five\nminutes\x1b[2J")
    push = await ada.push("announcement")
    assert (push["name"], push["text"]) == ("boss", "Five minutes[2J")


async def test_resetting_one_game_backs_up_ends_its_games_and_lasts(server):
    boss, (cube, ada, _) = await server.manager(), await seated(server)
    room = await win_a_word(server, ada)
    await finish(ada, (await ada.ask("create_room", game="sudoku"))["room"])
    plan = (await boss.ask("plan_reset", what="scores", game="hangman"))["lines"]
    assert plan[0] == "Hangman: the scores of 1 player go (1 result)."
    assert any(line.startswith("1 unfinished game will end") for line in plan)
    assert await ranked(ada, "hangman", "easy") == ["ada"]

    backup = (await boss.ask("reset", what="scores", game="hangman"))["backup"]
    assert "reset" in (await ada.state(room, lambda state: state["cancelled"]))["cancelled"]
    assert (await ada.try_act(room, "next_word"))["code"] == "illegal"
    with closing(sqlite3.connect(backup)) as saved:
        assert ("hangman",) in saved.execute("SELECT game FROM standings").fetchall()

    await server.restart()
    ada = await server.player("ada")
    assert ada.welcome["rooms"] == [cube]
    assert await ranked(ada, "hangman", "easy") == []
    assert (await ada.ask("list_results", game="hangman"))["results"] == []
    assert await ranked(ada, "sudoku", "easy") == ["ada"]
    await win_a_word(server, ada)
    assert await ranked(ada, "hangman", "easy") == ["ada"]


async def test_a_reset_ends_games_that_are_not_in_memory(server):
    await win_a_word(server, await server.player("ada"))
    await seated(server)
    await server.restart()
    await (await server.manager()).ask("reset", what="scores")
    assert (await server.player("ada")).welcome["rooms"] == []


async def test_a_winning_move_in_flight_does_not_outlive_a_reset(server, monkeypatch):
    boss, (room, ada, bo) = await server.manager(), await seated(server)
    await take_turns(room, ada, bo, O_WINS[:-1])
    live, reached = await server.services.rooms.get(room), asyncio.Event()
    cancel = live.cancel

    async def cancel_after_the_move(reason):
        reached.set()
        await ada.state(room, lambda state: state["status"] == "finished")
        await cancel(reason)

    monkeypatch.setattr(live, "cancel", cancel_after_the_move)
    reset = asyncio.create_task(boss.ask("reset", what="scores"))
    await reached.wait()
    await ada.act(room, "place", cell=O_WINS[-1])
    await reset
    assert (await ada.ask("statistics", game="cube"))["tallies"] == []


async def test_the_daily_puzzle_can_be_played_after_a_reset(server):
    boss, ada = await server.manager(), await server.player("ada")
    first = await ada.ask("create_room", game="sudoku", source="daily")
    await boss.ask("reset", what="scores", game="hangman")
    assert (await ada.ask("create_room", game="sudoku", source="daily"))["room"] == first["room"]
    await boss.ask("reset", what="scores", game="sudoku")
    assert (await ada.ask("create_room", game="sudoku", source="daily"))["status"] == "playing"


async def test_nothing_is_reset_without_a_backup(server, monkeypatch):
    boss, ada = await server.manager(), await server.player("ada")
    room = await win_a_word(server, ada)

    def full_disk(*_):
        raise StoreError("the disk is full")

    monkeypatch.setattr(backups, "back_up", full_disk)
    assert await boss.refused("reset", what="scores") == "unavailable"
    assert await boss.refused("reset", what="scores", game="chess") == "bad_request"
    assert await ranked(ada, "hangman", "easy") == ["ada"]
    await ada.act(room, "next_word")


async def test_going_back_to_the_defaults_keeps_scores_games_and_files(server):
    boss, ada = await server.manager(), await server.player("ada")
    await use(boss, ANIMALS)
    await use(boss, png(), "lion.png", "pictures")
    await boss.ask("set_hangman_level", level="easy", minimum=5)
    room = await win_a_word(server, ada)
    assert (await boss.ask("plan_reset", what="defaults"))["lines"][:3] == [
        "Hangman's levels go back to their defaults.",
        "Your words are put aside, but kept: animals.txt.",
        "Your pictures are put aside, but kept: lion.",
    ]
    await boss.ask("reset", what="defaults")

    await server.restart()
    boss, ada = await server.manager(), await server.player("ada")
    assert (await in_use(boss), await in_use(boss, "pictures")) == (["built-in"], [])
    assert len((await boss.ask("list_files"))["files"]) == 3
    assert (await boss.ask("hangman_levels"))["settings"]["easy"]["minimum"] == 1
    assert (await ranked(ada, "hangman", "easy"), ada.welcome["rooms"]) == (["ada"], [room])


async def test_shared_computers_end_the_remembered_sign_ins_of_those_with_a_password(server):
    boss, ada, _ = await server.manager(), await server.player("ada"), await server.player("bo")
    await ada.ask("set_password", password="secret")
    await boss.ask("set_rules", shared_computers=True)
    device = await server.connect()
    assert (
        await device.refused("login", name="ada", token=server.tokens["ada"]) == "password_required"
    )
    await server.player("bo")
