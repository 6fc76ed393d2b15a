import asyncio

from server.settings import SERVER_RULES, ServerRules
from tests.support.nim import Nim, seat_two


async def test_the_same_key_returns_the_same_room(server):
    ada, again, bo = [await server.player(name) for name in ("ada", "ada", "bo")]
    states = await asyncio.gather(
        *(wire.ask("create_room", game="nim", key="k") for wire in (ada, again, bo))
    )
    assert states[0]["room"] == states[1]["room"] != states[2]["room"]


async def test_of_two_who_want_the_last_seat_one_gets_it(server):
    ada, bo, cy = [await server.player(name) for name in ("ada", "bo", "cy")]
    room = (await ada.ask("create_room", game="nim"))["room"]
    assert (await ada.try_act(room, "take", sticks=1))["code"] == "illegal"
    replies = await asyncio.gather(*(wire.send("join_room", room=room) for wire in (bo, cy)))
    assert sorted(reply["type"] for reply in replies) == ["error", "state"]


async def test_closing_an_old_connection_unseats_nobody(server):
    old, bo, room = await seat_two(server)
    new = await server.player("ada")
    assert (await new.ask("join_room", room=room))["seat"] == 0
    await old.close()
    await new.act(room, "take", sticks=1)
    await bo.act(room, "take", sticks=1)
    await new.state(room, lambda state: state["view"]["sticks"] == 5)
    assert [push for push in bo.pushes if push["type"] == "attendance"] == []


async def test_a_private_room_is_entered_only_by_its_code(server):
    ada, bo, cy = [await server.player(name) for name in ("ada", "bo", "cy")]
    state = await ada.ask("create_room", game="nim", private=True)
    assert (await bo.ask("watch_lobby"))["waiting"] == []
    assert await bo.refused("join_room", room=state["room"]) == "forbidden"
    assert await bo.refused("watch_room", room=state["room"]) == "forbidden"
    assert await bo.refused("join_by_code", code="00000") == "not_found"
    assert (await bo.ask("join_by_code", code=f" {state['code'].lower()}"))["seat"] == 1
    assert (await cy.ask("join_by_code", code=state["code"]))["seat"] is None


async def test_an_invitation_keeps_the_seat_and_can_be_declined(server):
    ada, bo, cy = [await server.player(name) for name in ("ada", "bo", "cy")]
    room = (await ada.ask("create_room", game="nim", invite=" BO "))["room"]
    assert (await bo.push("invitation"))["room"] == room
    assert await cy.refused("join_room", room=room) == "forbidden"
    assert await cy.refused("cancel_room", room=room) == "forbidden"
    await bo.ask("cancel_room", room=room)
    end = await ada.state(room, lambda state: state["status"] == "finished")
    assert end["cancelled"] == "bo declined."
    assert (await ada.ask("list_rooms"))["rooms"] == []


async def test_both_asking_for_a_rematch_makes_one_room(server):
    ada, bo, room = await seat_two(server, sticks=1)
    assert await ada.refused("rematch", room=room) == "illegal"
    await ada.act(room, "take", sticks=1)
    states = await asyncio.gather(*(wire.ask("rematch", room=room) for wire in (ada, bo)))
    assert states[0]["room"] == states[1]["room"] != room
    await ada.state(states[0]["room"], lambda state: state["status"] == "playing")


async def test_a_game_is_claimed_only_from_someone_gone_long_enough(start_server):
    server = await start_server(games=[Nim()])
    ada, bo, room = await seat_two(server)
    assert await ada.refused("claim_game", room=room) == "illegal"
    await bo.close()
    assert (await ada.push("attendance"))["absent"][0]["seat"] == 1
    assert await ada.refused("claim_game", room=room) == "illegal"

    server.sections["rooms"] = {"claim_seconds": 0}
    await server.restart()
    ada = await server.player("ada")
    assert (await ada.ask("claim_game", room=room))["view"]["winner"] == 0


async def test_closed_games_and_the_limit_on_rooms(start_server):
    server = await start_server(games=[Nim()], limits={"rooms_per_player": 1})
    ada, bo = await server.player("ada"), await server.player("bo")
    room = (await ada.ask("create_room", game="nim"))["room"]
    assert await ada.refused("create_room", game="nim") == "rate_limited"
    assert await bo.refused("create_room", game="chess") == "bad_request"
    assert await bo.refused("create_room", game="nim", opponent="dog") == "bad_request"
    await server.services.settings.change(
        SERVER_RULES, ServerRules, closed_games=frozenset({"nim"})
    )
    assert await bo.refused("create_room", game="nim") == "forbidden"
    assert await bo.refused("join_room", room=room) == "forbidden"
