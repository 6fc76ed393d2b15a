from dataclasses import replace

import pytest

from server.settings import SERVER_RULES, ServerRules
from tests.support.classes import school
from tests.support.races import field, race_push, room_of, start_race
from tests.support.tournaments import Evening


async def heard(wire, **where):
    return [line["text"] for line in (await wire.ask("list_chat", **where))["lines"]]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("good [b]game[/]", "good [b]game[/]"),
        ("a\x1b[2J\x07b\u202e\n c", "a[2Jb c"),
        ("you Tur\x00nips!", "you *******!"),
        ("oh shit", "oh ****"),
    ],
)
async def test_a_line_reaches_the_lobby_cleaned(server, said, shown):
    rules = {"blocklist": frozenset({"turnip"})}
    await server.services.settings.change(SERVER_RULES, ServerRules, **rules)
    ada, bo = await field(server, "ada", "bo")
    await bo.ask("watch_lobby")
    await ada.ask("say", text=said)
    assert [(x["name"], x["text"]) for x in (await bo.push("chat"))["lines"]] == [("ada", shown)]
    assert await heard(ada) == [shown]


async def test_length_rate_mute_and_the_switch(start_server):
    server = await start_server(limits={"chat_lines_per_minute": 1})
    ada, bo, cy = await field(server, "ada", "bo", "cy")
    assert await ada.refused("say", text="x" * 201) == "bad_request"
    assert await ada.refused("say", text=" \x1b ") == "bad_request"
    await ada.ask("say", text="x" * 200)
    assert await (await server.player("ada")).refused("say", text="more") == "rate_limited"

    presence = server.services.presence
    presence.refresh(replace(presence.sessions_of(bo.welcome["number"])[0].account, muted=True))
    assert await bo.refused("say", text="hello") == "forbidden"
    await server.services.settings.change(SERVER_RULES, ServerRules, chat=False)
    assert await cy.refused("say", text="hello") == "forbidden"
    assert await heard(cy) == []


async def test_players_hear_spectators_only_after_the_game(server):
    ada, bo, fan, other = await field(server, "ada", "bo", "fan", "other")
    room = (await ada.ask("create_room", game="cube"))["room"]
    await bo.ask("join_room", room=room)
    await fan.ask("watch_room", room=room)
    ada_watching = await server.player("ada")
    await ada_watching.ask("watch_room", room=room)
    assert await other.refused("say", room=room, text="hello") == "forbidden"
    assert await other.refused("list_chat", room=room) == "forbidden"

    await fan.ask("say", room=room, text="play Aa1")
    await bo.ask("say", room=room, text="good luck")
    for player in ada, ada_watching:
        assert (await player.push("chat"))["lines"][0]["text"] == "good luck"
        assert await heard(player, room=room) == ["good luck"]
    await bo.act(room, "resign")
    assert await heard(ada, room=room) == await heard(fan, room=room) == ["play Aa1", "good luck"]
    assert await heard(other) == []


async def test_a_racer_who_is_done_stays_silent_until_the_race_ends(start_server):
    server = await start_server(races={"countdown_seconds": 0})
    ada, bo = await field(server, "ada", "bo")
    _, rooms = await start_race([ada, bo])
    await ada.act(rooms[0], "abandon")
    assert await ada.refused("say", text="it starts with 4") == "forbidden"
    await bo.act(rooms[1], "abandon")
    await race_push(ada, "finished")
    await ada.ask("say", text="good race")


async def test_a_manager_reads_every_chat_and_a_deleted_line_leaves_every_screen(server):
    boss, ada, bo, _ = await school(server)
    older_client = await server.player("dee")
    room = (await ada.ask("create_room", game="cube", private=True))["room"]
    await ada.ask("say", text="hello", room=room)
    await bo.ask("say", text="you smell")
    await bo.ask("say", text="really")
    _, insult, private = (await boss.ask("list_chat_log"))["lines"]
    assert (private["text"], private["place"]) == ("hello", f"cube room {room}")

    await boss.ask("delete_chat_line", line=insult["line"])
    assert (await ada.push("chat_deleted"))["lines"] == [insult["line"]]
    (overwritten,) = (await older_client.push("chat"))["lines"]
    assert (overwritten["line"], overwritten["text"]) == (insult["line"], "…")
    back_again = await server.player("cy", revision=1)
    assert (await back_again.push("chat_deleted"))["lines"] == [insult["line"]]
    assert await heard(ada) == ["really"]
    await boss.ask("mute_player", name="bo")
    assert await heard(ada) == []
    await boss.ask("set_rules", chat=False)
    await ada.push("chat_deleted", lambda push: push["everything"])
    assert [x["deleted"] for x in (await boss.ask("list_chat_log"))["lines"]] == [True, True, False]


async def test_a_tournaments_chat_is_for_its_watchers_who_are_not_playing(server):
    evening = await Evening.create(server, ["ada", "bo"])
    ada, fan = await server.player("ada", revision=1), await server.player("fan", revision=1)
    where = {"tournament": evening.id}
    assert await fan.refused("say", text="hello", **where) == "forbidden"
    for wire in (ada, fan):
        await wire.ask("watch_tournament", **where)
    await fan.ask("say", text="good luck", **where)
    assert (await ada.push("chat"))["tournament"] == evening.id
    assert await heard(ada) == []
    await evening.order("start_tournament")
    await room_of(ada, f"tournament:{evening.id}")
    await fan.ask("say", text="take the corner", **where)
    assert (await heard(ada, **where), len(await heard(fan, **where))) == ([], 2)
