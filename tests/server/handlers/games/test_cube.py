import pytest

from server.handlers.games import cube as handlers
from tests.support.cube import DIAGONAL, MISSED_FORK, O_WINS, file_of, seated, take_turns


async def against_computer(player, cells):
    """Plays the first free cells of `cells` until four moves are on the board."""
    state = await player.ask("create_room", game="cube", opponent="computer", level="novice")
    room = state["room"]
    while len(state["view"]["moves"]) < 4:
        cell = next(cell for cell in cells if cell not in state["view"]["moves"])
        await player.act(room, "place", cell=cell)
        state = await player.state(room, lambda state: state["view"]["to_move"] == "O")
    return state


async def test_a_rated_game_survives_a_restart_and_moves_the_ratings(server):
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:4])
    await server.restart()
    ada, bo = await server.player("ada"), await server.player("bo")
    for player in (ada, bo):
        assert (await player.ask("join_room", room=room))["view"]["moves"] == O_WINS[:4]
    end = await take_turns(room, ada, bo, O_WINS[4:])
    assert (end["status"], end["view"]["line"]) == ("finished", DIAGONAL)
    first, second = (await bo.ask("top_ten", game="cube"))["rows"]
    assert (first["name"], second["name"]) == ("ada", "bo")
    assert first["score"] > 1500 > second["score"]


async def test_the_server_calls_the_flag(server):
    room, ada, bo = await seated(server, clock_seconds=1)
    await take_turns(room, ada, bo, O_WINS[:2])
    end = await bo.state(room, lambda state: state["status"] == "finished")
    assert (end["view"]["winner"], end["view"]["ending"]) == ("X", "time")


async def test_a_takeback_makes_a_move_in_flight_stale(server):
    room, ada, bo = await seated(server, rated=False)
    await take_turns(room, ada, bo, O_WINS[:2])
    seq = (await ada.act(room, "offer", what="takeback"))["seq"]
    assert (await bo.act(room, "accept", what="takeback"))["view"]["moves"] == []
    move = {"type": "place", "cell": "Dd1"}
    assert await ada.refused("act", room=room, seq=seq, action=move) == "stale"


async def test_an_adjourned_game_waits_over_a_restart_and_then_can_be_claimed(start_server):
    server = await start_server(rooms={"claim_seconds": 0})
    room, ada, bo = await seated(server, clock_seconds=600)
    await take_turns(room, ada, bo, O_WINS[:2])
    await ada.act(room, "offer", what="adjourn")
    clock = (await bo.act(room, "accept", what="adjourn"))["view"]["clock"]
    await server.restart()
    ada = await server.player("ada")
    assert (await ada.ask("join_room", room=room))["view"]["clock"] == clock
    assert await ada.refused("claim_game", room=room) == "illegal"
    bo = await server.player("bo")
    await bo.ask("join_room", room=room)
    await bo.act(room, "offer", what="resume")
    await ada.act(room, "accept", what="resume")
    await bo.ask("leave_room", room=room)
    assert (await ada.ask("claim_game", room=room))["view"]["winner"] == "O"


async def test_a_hint_comes_from_a_worker_and_cannot_be_forged(server):
    ada = await server.player("ada")
    room = (await ada.ask("load_game", data=file_of(O_WINS[:-1])))["room"]
    forged = await ada.try_act(room, "hint_found", cell="Dd1", reason="win")
    assert forged["code"] == "bad_request"
    await ada.act(room, "hint")
    state = await ada.state(room, lambda state: state["view"]["hint"]["cell"])
    assert (state["view"]["hint"]["cell"], state["view"]["assisted"]) == ("Dd4", True)
    assert not any("seed" in str(frame) for frame in ada.frames)


async def test_a_loaded_win_is_on_no_leaderboard(server):
    ada = await server.player("ada")
    room = (await ada.ask("load_game", data=file_of(O_WINS[:-1]), level="perfect"))["room"]
    assert (await ada.act(room, "place", cell="Dd4"))["view"]["winner"] == "O"
    assert (await ada.ask("top_ten", game="cube", level="perfect"))["rows"] == []


async def test_saves_are_kept_by_name_for_their_owner(server, monkeypatch):
    monkeypatch.setattr(handlers, "MOST_SAVES", 1)
    room, ada, bo = await seated(server)
    await ada.ask("save_game", room=room, name="friday")
    await take_turns(room, ada, bo, O_WINS[:3])
    assert await ada.refused("save_game", room=room, name=" FRIDAY ") == "name_taken"
    assert await ada.refused("save_game", room=room, name="other") == "rate_limited"
    assert await ada.refused("save_game", room=room, name=" \x1b ") == "bad_name"
    await ada.ask("save_game", room=room, name="Friday", replace=True)
    await server.restart()
    ada, bo = await server.player("ada"), await server.player("bo")
    (save,) = (await ada.ask("list_saves"))["saves"]
    assert (save["name"], save["summary"]) == ("Friday", "3 moves, ada v bo")
    assert await bo.refused("load_game", name="Friday") == "not_found"
    assert await bo.refused("delete_save", name="Friday") == "not_found"
    loaded = await ada.ask("load_game", name="friday", opponent="shared")
    assert (loaded["view"]["moves"], loaded["seat"]) == (O_WINS[:3], 1)
    await ada.ask("delete_save", name="friday")
    assert (await ada.ask("list_saves"))["saves"] == []


async def test_either_player_can_load_the_file_and_the_other_is_invited(server):
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:3])
    text = (await ada.ask("export_game", room=room))["text"]
    assert await (await server.player("cy")).refused("export_game", room=room) == "forbidden"
    loaded = await bo.ask("load_game", data=text.encode("utf-16"))
    assert (loaded["seat"], loaded["status"], loaded["view"]["rated"]) == (1, "waiting", False)
    joined = await ada.ask("join_room", room=(await ada.push("invitation"))["room"])
    assert (joined["seat"], joined["view"]["moves"]) == (0, O_WINS[:3])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"data": file_of(["Aa1", "Aa1"])}, "Line 6: Aa1 is already taken."),
        ({"data": b"a" * 40_000}, "The file is too large to be a saved game."),
        ({}, "Give one of a save's name, a file's data, or moves."),
        ({"moves": O_WINS}, "Those moves end the game, so there is nothing left to play."),
    ],
)
async def test_a_bad_load_opens_nothing(server, fields, message):
    ada = await server.player("ada")
    assert (await ada.send("load_game", **fields))["message"] == message
    assert (await ada.ask("list_rooms"))["rooms"] == []


async def test_a_review_finds_the_missed_fork_once_the_game_is_over(server):
    room, ada, bo = await seated(server, private=True)
    await take_turns(room, ada, bo, MISSED_FORK)
    assert await ada.refused("review_game", room=room) == "illegal"
    await ada.act(room, "resign")
    review = await bo.ask("review_game", room=room)
    (missed,) = (f for f in review["findings"] if (f["ply"], f["kind"]) == (8, "missed"))
    assert (missed["better"], len(missed["sequence"]), review["winner"]) == ("Aa1", 3, "X")
    assert await (await server.player("cy")).refused("review_game", room=room) == "forbidden"


async def test_the_computer_gives_no_advice_on_a_rated_game_in_play(server):
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:6])
    upside_down = file_of([cell.translate(str.maketrans("ABCD", "DCBA")) for cell in O_WINS[:6]])
    assert await ada.refused("load_game", data=upside_down) == "forbidden"
    copy = (await ada.ask("load_game", data=upside_down, opponent="shared"))["room"]
    await ada.act(copy, "resign")
    assert await ada.refused("review_game", room=copy) == "forbidden"
    await ada.ask("load_game", data=file_of(MISSED_FORK[:4]))
    await bo.act(room, "resign")
    await ada.ask("load_game", data=upside_down)


async def test_playing_on_a_copy_marks_the_original_as_assisted(server):
    ada = await server.player("ada")
    room = (await against_computer(ada, DIAGONAL))["room"]
    await ada.ask("save_game", room=room, name="try")
    assert not (await ada.ask("join_room", room=room))["view"]["assisted"]
    await ada.ask("load_game", name="try")
    assert (await ada.ask("join_room", room=room))["view"]["assisted"]
