import pytest

from server.settings import SERVER_RULES, ServerRules
from tests.support.races import fill, room_of
from tests.support.tournaments import Evening


@pytest.fixture
async def server(start_server):
    return await start_server(races={"countdown_seconds": 0})


async def test_rounds_of_one_sudoku_pay_by_place_through_a_restart(server):
    names = ["ada", "bo", "cy"]
    evening = await Evening.create(server, names, "sudoku", rounds=2, level="very-easy")
    await evening.order("start_tournament")
    first = {name: await evening.game_of(name) for name in names}
    assert len({state["view"]["givens"] for state in first.values()}) == 1
    await fill(evening.players["bo"], first["bo"]["room"], right=3)
    await evening.until(lambda shown: [r["done"] for r in shown["racers"]] == [3, 0, 0])
    await evening.restart()
    assert (await evening.game_of("ada"))["room"] == first["ada"]["room"]
    await fill(evening.players["ada"], first["ada"]["room"], right=1)
    await evening.order("add_tournament_time", seconds=60)
    assert await evening.refused("add_tournament_time", seconds=60, entrant=0) == "bad_request"
    await server.services.races.call_time(*server.services.races.live.values())

    await evening.until(lambda shown: shown["round"] == 2)
    assert await evening.column("points") == {"bo": 2, "ada": 1, "cy": 0}
    assert (await evening.column("status"))["cy"] == "absent"
    await evening.order("correct_result", round=1, entrant=2, points=0.5)
    for name, wrong in (("ada", 0), ("bo", 1)):
        wire = evening.players[name]
        state = await wire.push("state", lambda s: s["room"] > first["cy"]["room"])
        assert state["view"]["givens"] != first[name]["view"]["givens"]
        await fill(wire, state["room"], wrong=wrong)
    shown = await evening.until(lambda shown: shown["status"] == "finished")
    ranking = [(row["rank"], row["name"], row["points"]) for row in shown["standings"]]
    assert ranking == [(1, "ada", 3), (2, "bo", 3), (3, "cy", 0.5)]


async def test_a_hangman_race_starts_without_a_no_show_and_is_closed_by_cancelling(server):
    evening = await Evening.create(server, ["ada", "bo", "cy"], "hangman", no_show_seconds=0)
    await evening.disconnect("cy")
    shown = await evening.order("start_tournament")
    assert (shown["terms"]["format"], shown["rounds"]) == ("race", 3)
    ada, bo = await evening.game_of("ada"), await evening.game_of("bo")
    assert ada["view"]["tip"] == bo["view"]["tip"]
    await evening.until(lambda shown: len(shown["racers"]) == 2)
    await evening.order("cancel_tournament")
    closed = await evening.players["ada"].state(ada["room"], lambda s: s["status"] == "finished")
    assert closed["cancelled"] == "The tournament was cancelled."


async def test_withdrawing_the_last_idle_racer_ends_the_round(server):
    evening = await Evening.create(server, ["ada", "bo"], "sudoku", level="very-easy", rounds=1)
    await evening.order("start_tournament")
    ada, bo = evening.players.values()
    await fill(ada, (await evening.game_of("ada"))["room"])
    await evening.order("withdraw_entrant", entrant=1)
    await bo.ask("say", text="Sorry")
    await evening.until(lambda shown: shown["status"] == "finished")
    await ada.ask("say", text="Done")


async def test_a_tournament_whose_game_is_closed_leaves_other_races_alone(server):
    evening = await Evening.create(server, ["ada", "bo"], "hangman", no_show_seconds=0)
    change = server.services.settings.change
    await change(SERVER_RULES, ServerRules, closed_games=frozenset({"hangman"}))
    await evening.order("start_tournament")
    race = await evening.boss.ask("race_everyone", game="sudoku", level="very-easy")
    ada = evening.players["ada"]
    room = await room_of(ada, race["event"])
    await evening.skip(5)
    await evening.until(lambda shown: "closed hangman" in shown["waiting"])
    await fill(ada, room, right=3)
    assert ada.rooms[room]["status"] == "playing"
