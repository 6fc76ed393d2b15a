"""Sudoku through real sockets and a real store."""

import re

import pytest

from protocol.errors import Refusal
from server.games.dealing import SoloTerms
from server.games.sudoku.game import GAME
from server.games.sudoku.logic.hints import candidates
from server.games.sudoku.logic.solver import solve
from server.games.sudoku.puzzles.classic import classic_puzzles
from server.games.sudoku.puzzles.files import check
from server.games.sudoku.uploads import PUZZLES
from server.rooms.seating import seats_for_players
from store import accounts
from tests.support.sudoku import (
    NEARLY_DONE,
    SOLUTION,
    add_collection,
    disguised,
    finish,
    right_entries,
    wrong_entry,
)
from tests.support.sudoku_puzzles import with_digit

CLASSIC = classic_puzzles()


async def start(wire, **options):
    state = await wire.ask("create_room", game="sudoku", **options)
    return state["room"], state["view"]


async def top(wire, level):
    rows = (await wire.ask("top_ten", game="sudoku", level=level))["rows"]
    return [(row["name"], row["score"]) for row in rows]


async def tallies(wire):
    found = (await wire.ask("statistics", game="sudoku"))["tallies"]
    return {(t["level"], t["assisted"]): (t["games"], t["average"]) for t in found}


async def hint(wire, room):
    await wire.act(room, "hint")
    return (await wire.state(room, lambda state: state["view"]["hint"]))["view"]["hint"]


async def test_a_run_survives_a_restart_and_is_ranked(server):
    ada = await server.player("ada")
    room, view = await start(ada)
    await ada.act(room, "enter", **wrong_entry(view["grid"]))
    await ada.act(room, "enter", **right_entries(view["grid"])[0])
    before = (await ada.act(room, "fill_marks"))["view"]
    assert solve(view["grid"]) not in str(ada.frames)

    await server.restart()
    ada = await server.player("ada")
    assert (await ada.ask("join_room", room=room))["view"] == before
    state = await finish(ada, room)
    assert (state["status"], state["view"]["verdict"]) == ("finished", "good")
    assert await top(ada, "easy") == [("ada", 95)]


async def test_hinted_and_abandoned_runs_stay_out_of_the_average_and_the_top_ten(server):
    ada = await server.player("ada")
    room, _ = await start(ada, level="very-easy")
    await ada.act(room, "abandon")
    room, _ = await start(ada, level="very-easy")
    first = await hint(ada, room)
    assert (first["step"], first["targets"]) == (1, [])

    await server.restart()
    ada = await server.player("ada")
    assert (await ada.ask("join_room", room=room))["view"]["hint"] == first
    await finish(ada, room)
    assert await tallies(ada) == {("very-easy", False): (0, None), ("very-easy", True): (1, 100)}
    assert await top(ada, "very-easy") == []


@pytest.mark.parametrize(
    "action",
    [
        {"type": "enter", "row": 0, "column": 1, "digit": 1},
        {"type": "enter", "row": 1, "column": 10, "digit": 1},
        {"type": "enter", "row": 1, "column": 1, "digit": "1"},
        {"type": "hint_found", "steps": [], "eliminates": [], "marked_cells": [], "marks": []},
    ],
)
async def test_a_malformed_or_servers_action_is_refused(server, action):
    ada = await server.player("ada")
    room, _ = await start(ada)
    assert await ada.refused("act", room=room, seq=0, action=action) == "bad_request"


async def test_no_classic_puzzle_repeats_until_the_ten_are_used(server):
    ada = await server.player("ada")
    dealt = [(await start(ada, level="hard"))[1]["givens"] for _ in range(20)]
    assert set(dealt[:10]) == set(dealt[10:]) == {puzzle.givens for puzzle in CLASSIC["hard"]}
    assert dealt[9] != dealt[10]


async def test_fresh_puzzles_are_new_and_of_their_level(server):
    ada = await server.player("ada")
    one, other = [(await start(ada, level="easy", source="fresh"))[1]["givens"] for _ in range(2)]
    assert one != other
    assert (check(one).verdict, check(one).level) == ("ok", "easy")


async def test_the_daily_puzzle_is_one_unwatched_try_with_its_own_top_ten(server, monkeypatch):
    monkeypatch.setattr("server.runtime.clock.today", lambda: "2030-01-01")
    ada, bo = await server.player("ada"), await server.player("bo")
    room, view = await start(ada, source="daily")
    assert (await bo.send("watch_room", room=room))["type"] == "error"
    given_up, same = await start(bo, source="daily")
    assert same["givens"] == view["givens"]
    await bo.act(given_up, "abandon")
    again, view_again = await start(bo, source="daily")
    assert (again, view_again["ending"]) == (given_up, "abandoned")
    await finish(ada, room)
    assert (await top(bo, "daily"), await top(bo, "medium")) == ([("ada", 100)], [])

    monkeypatch.setattr("server.runtime.clock.today", lambda: "2030-01-02")
    assert (await start(ada, source="daily"))[1]["givens"] != view["givens"]
    assert await top(bo, "daily") == []


async def test_a_pasted_puzzle_is_played_off_the_leaderboards(server):
    ada = await server.player("ada")
    rows = "\r\n".join(NEARLY_DONE[i : i + 9].replace(".", "0") for i in range(0, 81, 9))
    room, view = await start(ada, source="pasted", puzzle=rows)
    assert (view["givens"], view["ranked"]) == (NEARLY_DONE, False)
    await finish(ada, room)
    assert await tallies(ada) == {("pasted", False): (1, 100)}
    assert await top(ada, view["level"]) == []


async def test_a_ranked_puzzle_cannot_be_pasted_into_a_second_room(server):
    ada, bo = await server.player("ada"), await server.player("bo")
    _, daily = await start(ada, source="daily")
    room, own = await start(bo, source="fresh")
    for view in (daily, own):
        paste = {"source": "pasted", "puzzle": disguised(view["givens"])}
        assert await bo.refused("create_room", game="sudoku", **paste) == "forbidden"
    await bo.act(room, "abandon")
    await start(bo, **paste)


async def test_a_classic_run_bars_only_its_own_puzzle_from_pasting(server):
    ada = await server.player("ada")
    _, view = await start(ada, level="hard")
    own = {"source": "pasted", "puzzle": view["givens"]}
    assert await ada.refused("create_room", game="sudoku", **own) == "forbidden"
    await start(ada, source="pasted", puzzle=CLASSIC["easy"][0].givens)


async def test_a_bad_request_for_a_run_names_its_cause(server):
    ada = await server.player("ada")
    for options, cause in [
        ({"level": "fiendish"}, "very-easy, easy"),
        ({"source": "pasted"}, "go together"),
        ({"puzzle": NEARLY_DONE}, "go together"),
        ({"source": "pasted", "puzzle": "77" + "." * 79}, "more than one 7"),
        ({"source": "pasted", "puzzle": "1" + "." * 80}, "more than one solution"),
        ({"source": "pasted", "puzzle": "hello"}, "not a whole puzzle"),
        ({"source": "collection", "collection": "gone"}, "no longer"),
    ]:
        assert cause in (await ada.send("create_room", game="sudoku", **options))["message"]


async def test_a_collection_keeps_its_good_puzzles_and_names_the_bad(server):
    hard = CLASSIC["hard"][5].givens
    lines = ["Club night", hard, "77" + "." * 79, NEARLY_DONE, hard, SOLUTION, "1" + "." * 80]
    upload, reports = await add_collection(server, "club.txt", "\n".join(lines))
    assert upload.preview[:5] == [
        "Puzzles to play: 2 (1 very easy, 0 easy, 0 medium, 1 hard).",
        "Left out: 4.",
        "Line 3: row 1 has more than one 7.",
        "Line 5: it is the same as line 2.",
        "Line 6: every cell is already filled.",
    ]
    assert upload.preview[5].startswith("Line 7: it has more than one solution")
    assert reports[-1] == (6, 6)

    ada = await server.player("ada")
    [found] = (await ada.ask("list_sudoku_collections"))["collections"]
    assert (found["name"], found["levels"]) == ("club.txt", {"very-easy": 1, "hard": 1})
    options = {"source": "collection", "collection": found["collection"]}
    for _ in range(2):
        _, view = await start(ada, level="hard", **options)
        assert (view["givens"], view["ranked"]) == (hard, True)
    _, view = await start(ada, **options)
    assert (view["givens"], view["ranked"]) == (NEARLY_DONE, False)
    assert await ada.refused("create_room", game="sudoku", level="easy", **options) == "not_found"


async def test_a_file_with_nothing_to_play_is_refused(server):
    with pytest.raises(Refusal, match="Line 1: row 1 has more than one 7"):
        await add_collection(server, "bad.txt", "77" + "." * 79)


async def test_a_race_is_dealt_a_fresh_puzzle_with_a_deadline(server):
    context = server.services.dealing.context(GAME, None)
    run = GAME.start((await GAME.deal_race(context, SoloTerms("easy"), 90_000)).setup, {})
    assert (GAME.deadline(run), check(run.grid).level) == (90_000, "easy")
    with pytest.raises(Refusal, match="one puzzle"):
        await GAME.deal_race(context, SoloTerms("easy", 2), 90_000)


async def seat(server, name, deal):
    """Give a player a room that was dealt for a group. Returns their wire and the room."""
    wire, services = await server.player(name), server.services
    account = await services.database.read(accounts.find, name)
    room = await services.rooms.open(GAME, deal, seats_for_players(deal, [account]), key=name)
    await wire.ask("join_room", room=room.id)
    return wire, room


async def answers_to_probes(wire, givens):
    """The replies to pasting a puzzle with a right and with a wrong digit, as it is and altered."""
    cell = next(cell for cell, digits in enumerate(candidates(givens)) if len(digits) > 1)
    right = int(solve(givens)[cell])
    wrong = next(digit for digit in candidates(givens)[cell] if digit != right)
    fewer = re.sub("[1-9]", ".", givens, count=3)
    replies = set()
    for digit in (right, wrong):
        for grid in (with_digit(givens, cell, digit), disguised(with_digit(fewer, cell, digit))):
            reply = await wire.send("create_room", game="sudoku", source="pasted", puzzle=grid)
            replies.add((reply.get("code"), reply.get("message")))
    return replies


async def test_no_paste_tells_a_right_digit_from_a_wrong_one(server):
    context = server.services.dealing.context(GAME, None)
    racer, race = await seat(server, "ada", await GAME.deal_race(context, SoloTerms(), 90_000))
    [work] = await GAME.deal_work(context, SoloTerms("easy", 1))
    pupil, set_work = await seat(server, "bo", work)
    alone = await server.player("cy")
    probes = [(racer, race.state.grid), (pupil, set_work.state.grid)]
    for source in ("daily", "fresh", "classic"):
        probes.append((alone, (await start(alone, source=source))[1]["givens"]))
    for wire, givens in probes:
        [(code, _)] = await answers_to_probes(wire, givens)
        assert code == "forbidden"


async def test_work_from_a_collection_is_played_whole_and_in_private(server):
    easy = [puzzle.givens for puzzle in CLASSIC["easy"][:2]]
    await add_collection(server, "club.txt", "\n".join(easy))
    context = server.services.dealing.context(GAME, None)
    [file] = context.in_use(PUZZLES)
    with pytest.raises(Refusal, match="has only 2 at the level easy"):
        await GAME.deal_work(context, SoloTerms("easy", 3, file))
    deals = await GAME.deal_work(context, SoloTerms(file=file))
    assert sorted(deal.setup["givens"] for deal in deals) == sorted(easy)
    assert (await GAME.deal_race(context, SoloTerms(file=file), 1000)).setup["givens"] in easy

    ada, room = await seat(server, "ada", deals[0])
    assert await ada.refused("act", room=room.id, seq=0, action={"type": "abandon"}) == "illegal"
    assert GAME.view(room.state, None)["hidden"]
    for _ in range(3):
        _, view = await start(ada, source="collection", collection=file.hash)
        assert view["givens"] == deals[1].setup["givens"]
    assert GAME.items(room.state) == (("Easy sudoku", None),)
    await finish(ada, room.id)
    assert (GAME.progress(room.state).right, GAME.items(room.state)[0].right) == (1, True)
    assert await top(ada, "easy") == []


async def test_an_earlier_day_has_its_own_puzzle_and_is_unranked(server, monkeypatch):
    monkeypatch.setattr("server.runtime.clock.today", lambda: "2030-01-01")
    ada, bo = await server.player("ada"), await server.player("bo")
    room, on_the_day = await start(ada, source="daily", day="2030-01-01")
    monkeypatch.setattr("server.runtime.clock.today", lambda: "2030-01-02")
    request = GAME.daily_request("2030-01-01").model_dump(exclude={"game"})
    _, later = await start(bo, **request)
    assert (later["givens"], later["ranked"]) == (on_the_day["givens"], False)
    assert on_the_day["ranked"]
    assert (await start(ada, **request))[0] == room
    early = {"source": "daily", "day": "2030-01-03"}
    assert await bo.refused("create_room", game="sudoku", **early) == "bad_request"


async def test_practice_deals_a_position_whose_next_step_is_the_technique(server):
    ada = await server.player("ada")
    assert "X-wing" in [t["name"] for t in (await ada.ask("list_sudoku_techniques"))["techniques"]]
    room, view = await start(ada, source="practice", technique="x-wing")
    assert (view["technique"], view["ranked"], "step_made" in view) == ("X-wing", False, False)
    await hint(ada, room)
    assert (await ada.act(room, "hint"))["view"]["hint"]["text"].startswith("X-wing")
    assert (await ada.act(room, "hint"))["view"]["step_made"]
    assert (await ada.act(room, "undo_marks"))["view"]["marks"] == view["marks"]
    await ada.act(room, "abandon")
    assert await tallies(ada) == {}


async def test_the_preview_lists_each_puzzle_and_one_can_be_unticked(server):
    hard = CLASSIC["hard"][5]
    text = f"{NEARLY_DONE}\n{hard.givens}\n{hard.givens[:40]}"
    upload, _ = await add_collection(server, "club.txt", text, unticked=[NEARLY_DONE])
    [taken], left_out = upload.contents.taken, upload.contents.left_out
    assert (taken.line, taken.cells) == (2, ("hard", str(hard.rating), hard.givens))
    assert [(item.line, item.reason) for item in left_out] == [
        (1, "unticked"),
        (3, "it has 40 cells, and a puzzle has 81"),
    ]
    assert PUZZLES.load(upload.data) == {"hard": [hard]}
