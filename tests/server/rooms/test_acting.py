import asyncio

from server.games.registry import GAMES
from store.errors import StoreError
from tests.support.nim import Nim, seat_two
from tests.support.wire import eventually

TAKE_ONE = {"type": "take", "sticks": 1}


async def test_a_fourth_game_needs_only_the_registry(start_server):
    server = await start_server(games=[*GAMES, Nim()])
    ada, bo, room = await seat_two(server, sticks=5)
    await ada.act(room, "take", sticks=1)
    await bo.act(room, "take", sticks=2)
    await server.restart()

    ada = await server.player("ada")
    assert ada.welcome["rooms"] == [room]
    await ada.ask("join_room", room=room)
    assert (await ada.act(room, "take", sticks=2))["status"] == "finished"
    assert (await ada.ask("list_games"))["games"][-1]["game"] == "nim"
    top = await ada.ask("top_ten", game="nim", level="plain")
    assert [(row["name"], row["score"]) for row in top["rows"]] == [("ada", 1)]


async def test_the_actor_gets_a_reply_and_the_others_one_push(server):
    ada, bo, room = await seat_two(server)
    cy = await server.player("cy")
    watching = await cy.ask("watch_room", room=room)
    ada.pushes.clear()

    reply = await ada.act(room, "take", sticks=2)
    for wire in (ada, bo, cy):
        await wire.ask("list_games")

    assert (reply["seq"], reply["version"]) == (1, watching["version"] + 1)
    assert ada.pushes == []
    assert [(push["seat"], push["seq"], push["view"]["sticks"]) for push in bo.pushes] == [
        (1, 0, 5)
    ]
    assert [(push["seat"], push["view"]["sticks"]) for push in cy.pushes] == [(None, 5)]


async def test_what_a_seat_cannot_see_is_not_pushed_to_it(server):
    ada, bo, room = await seat_two(server)
    await ada.act(room, "take", sticks=1)
    await ada.act(room, "jot", text="a secret")
    await bo.ask("list_games")
    assert len(bo.pushes) == 1
    assert "a secret" not in repr(bo.frames)


async def test_a_move_sent_twice_is_played_once(server):
    ada, _, room = await seat_two(server)
    again = await server.player("ada")
    replies = await asyncio.gather(
        *(wire.send("act", room=room, seq=0, action=TAKE_ONE) for wire in (ada, again))
    )
    error, state = sorted(replies, key=lambda reply: reply["type"])
    assert (error["code"], error["state"]["seq"]) == ("stale", 1)
    assert error["state"]["view"]["sticks"] == state["view"]["sticks"] == 6


async def test_refused_actions_change_nothing(server):
    ada, bo, room = await seat_two(server)
    cy = await server.player("cy")
    before = await cy.ask("watch_room", room=room)
    for wire, seq, action, code in [
        (bo, 0, TAKE_ONE, "not_your_turn"),
        (ada, 0, {"type": "take", "sticks": 4}, "illegal"),
        (ada, 0, {"type": "take", "sticks": "1"}, "bad_request"),
        (ada, 0, {"type": "take", "sticks": True}, "bad_request"),
        (ada, 0, {}, "bad_request"),
        (ada, 0, {"type": "forfeit", "seat": 1, "reason": "absent"}, "bad_request"),
        (bo, 0, {"type": "timeout"}, "bad_request"),
        (ada, 5, {"type": "nonsense"}, "stale"),
        (cy, 0, TAKE_ONE, "forbidden"),
    ]:
        assert await wire.refused("act", room=room, seq=seq, action=action) == code
    assert await ada.refused("act", room=room + 1, seq=0, action=TAKE_ONE) == "not_found"
    assert (await cy.ask("watch_room", room=room))["version"] == before["version"]


async def test_a_shared_board_has_one_seq_and_follows_the_turn(server):
    ada = await server.player("ada")
    room = (await ada.ask("create_room", game="nim", opponent="shared"))["room"]
    states = [await ada.act(room, "take", sticks=1) for _ in range(3)]
    assert [(state["seat"], state["seq"]) for state in states] == [(1, 1), (0, 2), (1, 3)]


async def test_the_computer_answers_and_is_not_ranked(server):
    ada = await server.player("ada")
    room = (await ada.ask("create_room", game="nim", opponent="computer", sticks=4))["room"]
    await ada.act(room, "take", sticks=1)
    end = await ada.state(room, lambda state: state["status"] == "finished")
    assert end["view"]["winner"] == 1
    assert end["players"][1] == {"number": None, "name": "Nimbot"}
    assert (await ada.ask("top_ten", game="nim"))["rows"] == []


async def test_a_failed_commit_leaves_the_room_unchanged(server, monkeypatch):
    ada, bo, room = await seat_two(server)

    def full_disk(connection, rows):
        raise StoreError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("store.journal.append", full_disk)
        refusal = await ada.try_act(room, "take", sticks=3)
    assert (refusal["code"], "disk is full" in refusal["message"]) == ("unavailable", True)
    assert bo.pushes == []
    assert (await ada.act(room, "take", sticks=1))["view"]["sticks"] == 6


async def test_a_room_leaves_memory_with_its_players(server):
    ada, bo, room = await seat_two(server)
    moved = await ada.act(room, "take", sticks=1)
    await ada.ask("leave_room", room=room)
    await bo.close()
    await eventually(lambda: not server.services.rooms.loaded)
    back = await ada.ask("join_room", room=room)
    assert (back["version"], back["seq"], back["view"]) == (moved["version"], 1, moved["view"])
    assert back["elapsed_ms"] >= moved["elapsed_ms"]
