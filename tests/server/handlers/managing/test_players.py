import pytest

from server.accounts.names import checked_name
from store import accounts, journal
from tests.support.cube import O_WINS, seated, take_turns
from tests.support.managing import deeds


async def found(wire, search="", **fields):
    return [p["name"] for p in (await wire.ask("list_players", search=search, **fields))["players"]]


async def test_finding_by_name_number_and_group(server):
    boss = await server.manager()
    for name, group in {"Zoë": "Élan", "100%": None, "a_b": "7B", "axb": "7b"}.items():
        await server.services.database.write(accounts.create, checked_name(name), "player")
        if group:
            await boss.ask("add_to_group", group=group, names=[name])
    assert await found(boss) == ["100%", "a_b", "axb", "boss", "Zoë"]
    assert (
        await found(boss, "ZOË") == await found(boss, "élan") == await found(boss, "2") == ["Zoë"]
    )
    assert await found(boss, "%") == ["100%"]
    assert await found(boss, "_") == ["a_b"]
    assert await found(boss, "7B") == ["a_b", "axb"]
    assert await found(boss, "9" * 30) == await found(boss, "' OR 1=1 --") == []
    assert await found(boss, role="manager") == ["boss"]


async def test_the_live_view(server):
    boss, (room, _, _) = await server.manager(), await seated(server)
    await (await server.player("cy")).ask("watch_room", room=room)
    online = await boss.ask("list_online")
    assert (online["total"], online["games"]) == (4, {"cube": 1})
    doing = [(p["name"], len(p["playing"]), len(p["watching"])) for p in online["players"]]
    assert doing == [("ada", 1, 0), ("bo", 1, 0), ("boss", 0, 0), ("cy", 0, 1)]


async def test_a_rename_reaches_games_scores_and_devices(server):
    boss, (room, ada, bo) = await server.manager(), await seated(server)
    assert await boss.refused("rename_player", name="ada", new_name="BO") == "name_taken"
    assert await boss.refused("rename_player", name="ada", new_name="\x1b[2J") == "bad_name"
    assert await boss.refused("rename_player", name="nobody", new_name="x") == "not_found"
    await boss.ask("rename_player", name="ADA", new_name="Ada L")
    await bo.state(room, lambda state: state["players"][0]["name"] == "Ada L")
    assert (await ada.push("announcement"))["text"] == "Your name is now Ada L."
    assert (await server.player("ada")).welcome["name"] == "Ada L"
    assert await deeds(boss) == ["renamed ada to Ada L"]


async def test_a_kicked_player_can_come_back_to_their_game(server):
    boss, (room, ada, _) = await server.manager(), await seated(server)
    await boss.ask("kick_player", name="ada")
    await ada.push("dismissed")
    await ada.closed()
    assert await boss.refused("kick_player", name="ada") == "not_found"
    assert (await server.player("ada")).welcome["rooms"] == [room]


async def test_muting_takes_effect_on_open_connections(server):
    boss, ada = await server.manager(), await server.player("ada")
    for muted in (True, False):
        await boss.ask("mute_player", name="ada", muted=muted)
        [session] = server.services.presence.sessions_of(ada.welcome["number"])
        assert session.account.muted is muted
    assert await deeds(boss) == ["muted ada", "unmuted ada"]


@pytest.mark.parametrize(
    ("request_type", "restarted"), [("ban_player", False), ("delete_player", True)]
)
async def test_nobody_is_left_waiting_for_a_player_who_is_gone(server, request_type, restarted):
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:2])
    invitation = (await bo.ask("create_room", game="cube", invite="ada"))["room"]
    waiting = (await ada.ask("create_room", game="cube"))["room"]
    if restarted:
        await server.restart()
    await (await server.manager()).ask(request_type, name="ada")
    await ada.closed()

    await server.restart()
    bo = await server.player("bo")
    assert bo.welcome["rooms"] == []
    assert (await bo.ask("join_room", room=room))["view"]["winner"] == "X"
    assert (await bo.ask("join_room", room=invitation))["cancelled"]
    gone = {"ban_player": "forbidden", "delete_player": "not_found"}
    assert await bo.refused("join_room", room=waiting) == gone[request_type]


async def test_a_ban_lasts_until_it_is_lifted_and_keeps_solo_games(server):
    boss, ada = await server.manager(), await server.player("ada")
    solo = (await ada.ask("create_room", game="sudoku"))["room"]
    await boss.ask("ban_player", name="ada")
    assert "banned" in (await ada.push("dismissed"))["message"]
    wire = await server.connect()
    assert await wire.refused("login", name="ada", token=server.tokens["ada"]) == "forbidden"
    await boss.ask("ban_player", name="ada", banned=False)
    assert (await server.player("ada")).welcome["rooms"] == [solo]


async def test_deleting_takes_the_scores_and_frees_the_name(server):
    boss, (room, ada, bo) = await server.manager(), await seated(server)
    await take_turns(room, ada, bo, O_WINS)
    solo = (await ada.ask("create_room", game="sudoku"))["room"]
    await boss.ask("delete_player", name="ada")
    await bo.state(room, lambda state: state["players"][0]["name"] == "(deleted)")
    assert await server.services.database.read(journal.load, solo) is None
    again = await server.player("ada")
    assert again.welcome["created"]
    assert again.welcome["number"] != ada.welcome["number"]
    assert (await again.ask("statistics", game="cube"))["tallies"] == []
    assert (await bo.ask("statistics", game="cube"))["tallies"]


async def test_a_new_pin_lets_a_locked_out_player_in_and_choose_a_password(server):
    boss, _ = await server.manager(), await server.player("ada", password="forgotten")
    old, new = [(await boss.ask("new_pin", name="ada"))["pin"] for _ in range(2)]
    wire = await server.connect()
    for stale in {old, "forgotten"} - {new}:
        assert await wire.refused("login", name="ada", password=stale) == "wrong_password"
    await wire.login("ada", password=new)
    await wire.ask("set_password", password="remembered")
