"""What one player can do to the store, the workers and the lobby."""

import sqlite3
import threading
from contextlib import closing

import pytest

from server.games.registry import GAMES
from server.rooms import registry
from server.runtime.data_folder import store_path
from tests.support.nim import Nim, seat_two
from tests.support.races import fill


@pytest.fixture
async def server(start_server):
    return await start_server(games=[*GAMES, Nim()])


def rows(table):
    with closing(sqlite3.connect(store_path())) as raw:
        return raw.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def test_rooms_in_which_nothing_was_played_do_not_stay(server):
    ada = await server.player("ada")
    played = (await ada.ask("create_room", game="hangman"))["room"]
    await ada.act(played, "guess", text="e")
    await ada.act(played, "give_up")
    await ada.act(played, "end_session")
    for _ in range(10):
        await ada.act((await ada.ask("create_room", game="hangman"))["room"], "end_session")
        last = (await ada.ask("create_room", game="nim"))["room"]
        await ada.ask("cancel_room", room=last)
    assert rows("rooms") == 1 + 3
    await server.restart()
    ada = await server.player("ada")
    assert (await ada.ask("join_room", room=played))["status"] == "finished"
    assert (await ada.ask("join_room", room=last))["cancelled"]


async def test_a_deleted_players_own_rooms_go_and_shared_ones_stay(server):
    ada, bo, shared = await seat_two(server, key="mine")
    await ada.act(shared, "take", sticks=1)
    for opponent in ("computer", "shared"):
        room = (await ada.ask("create_room", game="nim", opponent=opponent))["room"]
        await ada.act(room, "jot", text="one")
        await ada.act(room, "jot", text="two")
    await (await server.manager()).ask("delete_player", name="ada")
    assert (await bo.state(shared, lambda state: state["view"]["winner"]))["view"]["winner"] == 1
    assert (rows("rooms"), rows("seats"), rows("actions")) == (1, 2, 2)
    assert await server.services.rooms.find(key=f"player:{ada.welcome['number']}:mine") == []


async def test_past_a_days_allowance_only_that_player_is_refused(server):
    ada, bo, room = await seat_two(server)
    server.services.rooms._parts.allowance.use(ada.welcome["number"], 19_999_000)
    await ada.act(room, "jot", text="x" * 1000)
    assert (await ada.try_act(room, "jot", text="x"))["code"] == "rate_limited"
    assert await ada.refused("create_room", game="nim") == "rate_limited"
    await bo.act(room, "jot", text="x")


async def test_a_full_journal_takes_only_an_action_that_ends_the_game(server, monkeypatch):
    monkeypatch.setattr("server.rooms.storage.MOST_ACTIONS_A_ROOM", 1)
    ada, _, room = await seat_two(server, sticks=3)
    await ada.act(room, "jot", text="one")
    assert (await ada.try_act(room, "jot", text="two"))["code"] == "rate_limited"
    assert (await ada.act(room, "take", sticks=3))["status"] == "finished"


async def test_a_long_journal_is_replayed_once_and_off_the_event_loop(server, monkeypatch):
    ada = await server.player("ada")
    room = (await ada.ask("create_room", game="nim", opponent="shared"))["room"]
    for number in range(101):
        await ada.act(room, "jot", text=str(number))
    await server.restart()
    threads, replay = [], registry.replay
    monkeypatch.setattr(
        registry, "replay", lambda *all: threads.append(threading.current_thread()) or replay(*all)
    )
    bo = await server.player("bo")
    for _ in range(3):
        await bo.ask("watch_room", room=room)
        await bo.ask("leave_room", room=room)
    assert len(threads) == 1 and threads[0] is not threading.current_thread()


async def test_one_players_many_waiting_rooms_are_listed_and_paired_as_one(server):
    mal, ada = await server.player("mal"), await server.player("ada")
    his = [(await mal.ask("create_room", game="cube"))["room"] for _ in range(40)]
    hers = (await ada.ask("create_room", game="cube"))["room"]
    assert [room["room"] for room in (await ada.ask("watch_lobby"))["waiting"]] == [his[-1], hers]
    await ada.ask("leave_room", room=hers)
    paired = [
        (await (await server.player(f"pupil {number}")).ask("quick_pair", game="cube"))["room"]
        for number in range(5)
    ]
    assert paired[0] == his[-1]
    assert paired[1] == paired[2] != paired[3] == paired[4] and min(paired[1:]) > hers


async def test_a_frozen_players_clock_stops_and_their_moves_wait(server):
    ada, _, room = await seat_two(server, limit_ms=3_600_000)
    stopwatch = server.services.rooms.loaded[room].timers.stopwatch
    server.services.rooms.freeze([ada.welcome["number"]])
    assert not stopwatch.running
    assert (await ada.try_act(room, "take", sticks=1))["code"] == "forbidden"
    server.services.rooms.freeze([])
    assert stopwatch.running
    await ada.act(room, "take", sticks=1)


async def test_a_days_deal_that_is_finished_on_a_later_day_is_not_ranked(server, monkeypatch):
    monkeypatch.setattr("server.runtime.clock.today", lambda: "2030-01-01")
    state = await (ada := await server.player("ada")).ask(
        "create_room", game="sudoku", source="daily"
    )
    monkeypatch.setattr("server.runtime.clock.today", lambda: "2030-01-02")
    await fill(ada, state["room"])
    assert (rows("ledger"), rows("standings")) == (1, 0)


async def test_an_earlier_room_is_listed_again_and_solo_games_are_listed_once(server):
    ada = await server.player("ada")
    first, second = [(await ada.ask("create_room", game="nim"))["room"] for _ in range(2)]
    await ada.ask("cancel_room", room=second)
    for _ in range(3):
        await ada.ask("create_room", game="nim", opponent="computer")
    lobby = await ada.ask("watch_lobby")
    assert ([room["room"] for room in lobby["waiting"]], len(lobby["running"])) == ([first], 1)
