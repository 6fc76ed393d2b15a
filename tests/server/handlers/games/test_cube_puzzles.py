from protocol.cells import CELL_NAMES
from server.games.cube.engine.board import members, parse, threatening_cells
from tests.support.classes import school
from tests.support.cube import MISSED_FORK, seated, take_turns
from tests.support.cube_games import puzzle_at


async def solve(player, state):
    """By the last winning move each time, which is often not the dealt solution's."""
    room = state["room"]
    while state["view"]["verdict"] is None:
        cell = puzzle_at(state["view"]["board"]).first_moves[-1]
        await player.act(room, "place", cell=CELL_NAMES[cell])
        state = await player.state(room, lambda s: s["view"]["verdict"] or not s["view"]["tried"])
    return state


async def miss(player, state):
    board = state["view"]["board"]
    threats = set(members(threatening_cells(parse(board))))
    cell = next(cell for cell in range(64) if board[cell] == "." and cell not in threats)
    await player.act(state["room"], "place", cell=CELL_NAMES[cell])
    return await player.state(state["room"], lambda state: state["view"]["verdict"])


async def own_score(player, level):
    own = (await player.ask("top_ten", game="cube", level=level))["own"]
    return own and own["score"]


async def test_the_rating_follows_the_puzzles_and_chooses_the_next(server):
    ada = await server.player("ada")
    first = await ada.ask("create_room", game="cube", puzzle="rated")
    assert first["view"]["length"] <= 3 and not first["view"]["solution"]
    await server.restart()
    ada = await server.player("ada")
    state = await ada.ask("create_room", game="cube", puzzle="rated")
    assert state["view"] == first["view"]
    assert await ada.refused("cancel_room", room=state["room"]) == "illegal"
    for _ in range(3):
        assert (await solve(ada, state))["view"]["verdict"] == "solved"
        state = await ada.ask("create_room", game="cube", puzzle="rated")
    best = await own_score(ada, "puzzles")
    assert best > 1750 and state["view"]["length"] > 3
    view = (await miss(ada, state))["view"]
    assert (view["verdict"], view["failure"]) == ("missed", "no_threat")
    assert len(view["solution"]) == 2 * view["length"] - 1
    assert await own_score(ada, "puzzles") < best
    assert await own_score(ada, None) is None


async def test_the_daily_is_shared_has_one_try_and_gets_no_advice(server):
    ada, bo = await server.player("ada"), await server.player("bo")
    state = await ada.ask("create_room", game="cube", puzzle="daily")
    other = await bo.ask("create_room", game="cube", puzzle="daily")
    moves = state["view"]["moves"]
    assert other["view"]["moves"] == moves
    assert await ada.refused("analyse_position", moves=moves) == "forbidden"
    assert await ada.refused("load_game", moves=moves) == "forbidden"
    assert await bo.refused("watch_room", room=state["room"]) == "forbidden"
    await solve(ada, state)
    await bo.act(other["room"], "resign")
    assert (await bo.ask("create_room", game="cube", puzzle="daily"))["status"] == "finished"
    rows = (await bo.ask("top_ten", game="cube", level="daily"))["rows"]
    assert [(row["name"], row["score"]) for row in rows] == [("ada", 1), ("bo", 0)]
    (today,) = (deal for deal in (await ada.ask("daily"))["deals"] if deal["game"] == "cube")
    assert (today["status"], today["rank"], today["streak"]) == ("done", 1, 1)
    await solve(bo, await bo.ask("create_room", game="cube", puzzle="daily", day="2020-02-02"))
    assert await own_score(bo, "daily") == 0
    assert (await ada.ask("analyse_position", moves=moves))["winner"] == state["view"]["side"]
    assert await ada.refused("review_game", room=state["room"]) == "bad_request"


async def test_a_client_of_the_first_release_is_not_shown_puzzles(server):
    ada = await server.player("ada", revision=0)
    await ada.ask("create_room", game="cube", puzzle="practice", length=2)
    assert (await ada.ask("list_rooms"))["rooms"] == []
    for options in (
        {"puzzle": "practice"},
        {"length": 3},
        {"puzzle": "daily", "day": "2999-01-01"},
    ):
        assert await ada.refused("create_room", game="cube", **options) == "bad_request"


async def test_a_missed_win_comes_back_until_it_is_solved(server):
    room, ada, bo = await seated(server)
    assert await ada.refused("retry_mistake") == "not_found"
    await take_turns(room, ada, bo, MISSED_FORK)
    await ada.act(room, "resign")
    state = await ada.ask("retry_mistake")
    assert (state["view"]["moves"], state["view"]["length"]) == (MISSED_FORK[:8], 2)
    await miss(ada, state)
    solved = []
    while (state := await ada.send("retry_mistake"))["type"] == "state":
        solved.append((await solve(ada, state))["view"]["label"])
    assert solved[-1] == f"Game {room}, move 5" and len(set(solved)) == len(solved)
    assert state["code"] == "not_found"


async def test_set_work_is_the_same_puzzles_for_everyone_and_is_reported(server):
    boss, ada, bo, _ = await school(server)
    terms = {"name": "Forks", "group": "8A", "game": "cube", "level": "forks", "count": 2}
    work = (await boss.ask("create_assignment", **terms))["assignment"]
    state, other = [await p.ask("create_room", game="cube", assignment=work) for p in (ada, bo)]
    assert state["view"] == other["view"]
    assert await ada.refused("analyse_position", moves=state["view"]["moves"]) == "forbidden"
    await miss(ada, state)
    await solve(ada, await ada.act(state["room"], "next_puzzle"))
    row = (await boss.ask("show_assignment", assignment=work))["players"][0]
    assert (row["name"], row["status"], row["right"]) == ("ada", "done", 1)
    assert await own_score(ada, "puzzles") is None
