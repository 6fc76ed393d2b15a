"""Series, and what else joins one event to the next."""

import pytest
from sqlalchemy import update

from protocol.events import Projection
from server.settings import SERVER_RULES, ServerRules
from server.tournaments import series
from store import series as stored
from store import tournaments
from store.groups import Directory
from tests.support.races import fill, race_push, room_of
from tests.support.tournaments import Evening, put_in_group


@pytest.fixture
async def server(start_server):
    return await start_server(races={"countdown_seconds": 0})


def test_only_the_best_count_and_wins_part_equal_points():
    def event(*places):
        placings = [stored.Placing(place, n, "abcd"[n]) for n, place in enumerate(places) if place]
        return stored.Event("race", 1, "sudoku", "finished", None, placings)

    events = [event(1, 2, 2, 4), event(3, 2, 4, 1), event(4, 2, None, 3)]
    table = series.tables(stored.Record(1, "Term", 2, [5, 3, 1], events), Directory())
    assert [(row.rank, row.name, row.points, row.earned) for row in table.standings] == [
        (1, "a", 6, [5, 1, 1]),
        (1, "d", 6, [1, 5, 1]),
        (3, "b", 6, [3, 3, 3]),
        (4, "c", 4, [3, 1, None]),
    ]


async def test_an_evening_adds_up_and_a_projector_follows_it(server):
    evening = await Evening.create(server, ["ada", "bo", "cy"], format="knockout", games=1)
    boss, projector = evening.boss, await server.connect()
    ada, bo, cy = evening.players.values()
    await put_in_group(server, "7B", bo.welcome["number"], cy.welcome["number"])

    async def projected():
        return Projection.model_validate(await projector.ask("show_projection"))

    term = (await boss.ask("create_series", name="Term"))["series"]
    await boss.ask("add_to_series", series=term, event=f"tournament:{evening.id}")
    assert (await projected()).tournament.status == "open"
    earlier = {"event": f"tournament:{evening.id}", "top": 2}
    final = {"name": "Final", "terms": {"game": "sudoku"}, "earlier": earlier}
    assert await boss.refused("create_tournament", **final) == "illegal"
    await evening.order("start_tournament")
    room = (await evening.game_of("bo"))["room"]
    await evening.until(lambda shown: shown["pairings"][1]["room"])
    assert (await projected()).game["room"] == room
    await evening.order("correct_result", round=1, entrant=2, points=1)
    await evening.until(lambda shown: shown["round"] == 2)
    await evening.order("correct_result", round=2, entrant=2, points=1)
    await evening.until(lambda shown: shown["status"] == "finished")
    seeded = (await boss.ask("create_tournament", **final))["standings"]
    assert [(row["seed"], row["name"]) for row in seeded] == [(1, "cy"), (2, "ada")]
    assert (await projected()).series.events[0].winners == ["cy"]

    race = await boss.ask("race_everyone", game="sudoku", level="very-easy")
    await boss.ask("add_to_series", series=term, event=race["event"])
    await fill(ada, await room_of(ada, race["event"]), right=2)
    await fill(bo, await room_of(bo, race["event"]), right=1)
    assert len((await projected()).race.leaders) == 3
    await boss.ask("finish_race", race=race["race"])
    await race_push(ada, "finished")
    await evening.restart()
    shown = await evening.players["bo"].ask("show_series", series=term)
    assert [(row["name"], row["earned"]) for row in shown["standings"]] == [
        ("ada", [8, 10]), ("bo", [6, 8]), ("cy", [10, None]),
    ]  # fmt: skip
    assert shown["groups"] == [{"rank": 1, "name": "7B", "points": 24, "players": 2}]
    assert await evening.boss.refused("add_to_series", series=term, event="race:9") == "not_found"
    await evening.boss.ask("delete_series", series=term)
    assert await evening.boss.refused("show_series", series=term) == "not_found"


async def test_a_projector_needs_what_registering_would(server):
    change = server.services.settings.change
    await change(SERVER_RULES, ServerRules, registration="closed")
    projector = await server.connect()
    assert await projector.refused("show_projection") == "forbidden"
    await change(SERVER_RULES, ServerRules, registration="code", join_code="otter")
    assert await projector.refused("show_projection", code="badger") == "wrong_code"
    assert (await projector.ask("show_projection", code="otter"))["online"] == 0
    assert await projector.refused("list_tournaments") == "login_required"


async def finished_with_a_win_for_bo(server):
    evening = await Evening.create(server, ["ada", "bo"], format="round-robin", games=1)
    await evening.order("start_tournament")
    await evening.order("correct_result", round=1, entrant=1, points=1)
    await evening.until(lambda shown: shown["status"] == "finished")
    return evening


async def test_places_that_the_first_release_never_stored_reach_a_profile(server):
    evening = await finished_with_a_win_for_bo(server)
    forget = update(tournaments.entrants).values(place=None)
    await server.services.database.write(lambda connection: connection.execute(forget).close())
    await evening.restart()
    bo = evening.players["bo"]
    (finish,) = (await bo.ask("profile", player=bo.welcome["number"]))["places"]
    assert finish["place"] == 1


async def test_a_player_counts_for_each_of_their_groups(server):
    evening = await finished_with_a_win_for_bo(server)
    ada, bo = (wire.welcome["number"] for wire in evening.players.values())
    await put_in_group(server, "7B", ada, bo)
    await put_in_group(server, "Red house", bo)
    term = (await evening.boss.ask("create_series", name="Term", points=[5, 3]))["series"]
    shown = await evening.boss.ask("add_to_series", series=term, event=f"tournament:{evening.id}")
    assert [(row["name"], row["points"]) for row in shown["groups"]] == [
        ("7B", 8),
        ("Red house", 5),
    ]


async def test_a_banned_leader_ranks_last(server):
    evening = await Evening.create(server, ["ada", "bo", "cy", "di"], format="swiss", by_hand=True)
    await evening.order("start_tournament")
    await evening.order("correct_result", round=1, entrant=0, points=1)
    await evening.boss.ask("ban_player", name="ada")
    shown = await evening.until(lambda shown: shown["standings"][-1]["name"] == "ada")
    assert (shown["standings"][-1]["rank"], shown["standings"][-1]["points"]) == (4, 1)


async def test_a_race_with_no_winner_earns_nothing(server):
    boss, ada, _ = await server.manager(), await server.player("ada"), await server.player("bo")
    term = (await boss.ask("create_series", name="Term"))["series"]
    race = await boss.ask("race_everyone", game="sudoku", level="very-easy")
    await fill(ada, await room_of(ada, race["event"]), right=0, wrong=1)
    await boss.ask("finish_race", race=race["race"])
    await race_push(ada, "finished")
    shown = await boss.ask("add_to_series", series=term, event=race["event"])
    assert (shown["standings"], shown["events"][0]["winners"]) == ([], [])


async def test_an_idle_racer_neither_wins_nor_qualifies_and_a_paused_event_hides_no_podium(server):
    evening = await Evening.create(server, ["ada", "bo"], format="swiss", games=1, by_hand=True)
    await evening.order("start_tournament")
    await evening.order("pause_tournament")
    await evening.order("correct_result", round=1, entrant=0, points=1)
    boss, racers = evening.boss, [await server.player(name) for name in ("cy", "di")]
    await put_in_group(server, "7B", *(racer.welcome["number"] for racer in racers))
    race = (await boss.ask("race_group", game="sudoku", group="7B"))["race"]
    await fill(racers[1], await room_of(racers[1], f"race:{race}"), right=1, wrong=3)
    await boss.ask("finish_race", race=race)
    leaders = (await race_push(racers[0], "finished"))["leaders"]
    assert [(row["rank"], row["name"]) for row in leaders] == [(1, "di"), (2, "cy")]
    assert (await boss.ask("show_projection"))["race"]["race"] == race
    earlier = {"event": f"race:{race}", "top": 2}
    final = await boss.ask(
        "create_tournament", name="Final", terms={"game": "cube"}, earlier=earlier
    )
    assert [row["name"] for row in final["standings"]] == ["di"]
