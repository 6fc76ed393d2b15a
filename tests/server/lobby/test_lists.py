import asyncio
import gc

import pytest

from protocol.lobby import Lobby
from server.lobby import lists
from tests.support.races import field
from tests.support.wire import eventually


def ids(rooms):
    return [room["room"] for room in rooms]


async def test_the_lobby_follows_people_rooms_and_races(server):
    fan, ada, bo = await field(server, "fan", "ada", "bo")
    assert Lobby.model_validate(await fan.ask("watch_lobby")).online == 3
    await bo.ask("create_room", game="cube", private=True)
    await bo.ask("create_room", game="cube", invite="ada")
    room = (await ada.ask("create_room", game="cube"))["room"]
    await fan.push("lobby", lambda lobby: ids(lobby["waiting"]) == [room])

    await bo.ask("join_room", room=room)
    solo = (await bo.ask("create_room", game="cube", opponent="shared"))["room"]
    await ada.ask("create_race", game="sudoku", level="easy")
    lobby = Lobby.model_validate(await fan.push("lobby", lambda lobby: lobby["races"]))
    assert (lobby.waiting, [r.room for r in lobby.running]) == ([], [room, solo])
    assert {p.name: p.playing for p in lobby.people} == {"fan": False, "ada": True, "bo": True}
    assert (lobby.races[0].host, lobby.races[0].status) == ("ada", "open")

    await ada.close()
    await bo.close()
    await fan.push("lobby", lambda lobby: lobby["online"] == 1 and not lobby["running"])
    await eventually(lambda: gc.collect() is not None and not server.services.rooms.loaded)


async def test_the_lists_are_capped(server, monkeypatch):
    monkeypatch.setattr(lists, "ROOMS_LISTED", 2)
    monkeypatch.setattr(lists, "PEOPLE_LISTED", 3)
    players = await field(server, *"abcde")
    rooms = [(await player.ask("create_room", game="cube"))["room"] for player in players]
    lobby = await players[0].ask("watch_lobby")
    assert ids(lobby["waiting"]) == rooms[:2]
    assert ([p["name"] for p in lobby["people"]], lobby["online"]) == (["e", "d", "c"], 5)


async def test_quick_pairing_matches_equal_terms_even_when_asked_at_once(server):
    players = await field(server, *"abcdef")
    clocks = [180, 180, 180, 180, 60, None]
    states = await asyncio.gather(
        *(
            player.ask("quick_pair", game="cube", clock_seconds=clock)
            for player, clock in zip(players, clocks, strict=True)
        )
    )
    rooms = ids(states)
    assert [rooms.count(room) for room in rooms] == [2, 2, 2, 2, 1, 1]
    again = await players[5].ask("quick_pair", game="cube")
    assert (again["room"], again["status"]) == (rooms[5], "waiting")


@pytest.mark.parametrize(
    "terms",
    [
        {"game": "sudoku"},
        {"game": "cube", "private": True},
        {"game": "cube", "opponent": "computer"},
        {"game": "cube", "clock_seconds": "soon"},
    ],
)
async def test_quick_pairing_needs_a_seat_for_anyone(server, terms):
    assert await (await server.player("ada")).refused("quick_pair", **terms) == "bad_request"


async def test_a_challenge_waits_for_someone_who_signs_in_later(server):
    ada, bo = await field(server, "ada", "bo")
    await bo.close()
    room = (await ada.ask("create_room", game="cube", invite="bo"))["room"]
    bo = await server.player("bo")
    invitation = await bo.push("invitation")
    assert (invitation["room"], invitation["name"]) == (room, "ada")

    await bo.ask("join_room", room=room)
    bo = await server.player("bo")
    await bo.ask("list_games")
    assert not bo.pushes


async def test_a_waiting_room_is_offered_only_while_its_player_is_at_it(server):
    ada, bo = await server.player("ada"), await server.player("bo")
    room = (await ada.ask("create_room", game="cube"))["room"]
    for request, offered in [("leave_room", []), ("join_room", [room])]:
        await ada.ask(request, room=room)
        assert [each["room"] for each in (await bo.ask("watch_lobby"))["waiting"]] == offered
    await ada.close()
    await bo.push("lobby", lambda lobby: lobby["online"] == 1 and not lobby["waiting"])
