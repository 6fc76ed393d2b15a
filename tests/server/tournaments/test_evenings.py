"""What happens at a real event, over the wire."""

import pytest

from store import audit, journal, tournaments
from store.errors import StoreError
from tests.support.tournaments import Evening, put_in_group

FOUR = ["ada", "bo", "cy", "di"]


def finished(shown):
    return shown["status"] == "finished"


def between_rounds(shown):
    return any(pairing["round"] > shown["round"] for pairing in shown["pairings"])


def names_in(shown, number):
    names = {row["entrant"]: row["name"] for row in shown["standings"]}
    return [[names[e] for e in p["entrants"]] for p in shown["pairings"] if p["round"] == number]


async def started(server, names, **terms):
    evening = await Evening.create(server, names, **terms)
    await evening.order("start_tournament")
    return evening


async def test_a_pairing_is_two_games_on_a_clock_with_help_closed(server):
    evening = await started(server, ["ada", "bo"], clock_seconds=180)
    first, ada = await evening.game_of("ada"), evening.players["ada"]
    assert (first["seat"], first["event"]) == (0, f"tournament:{evening.id}")
    assert first["view"]["clock"] == {"left_ms": [180_000] * 2, "since_ms": 0, "increment_ms": 2000}
    assert await ada.refused("create_room", game="cube", opponent="computer") == "forbidden"
    await evening.place("ada", lambda place: place["opponent"] == "bo")
    await evening.draw("ada")
    assert (await evening.game_of("ada"))["seat"] == 1
    await evening.resign("bo")
    await evening.until(finished)
    assert await evening.column("points") == {"ada": 0.75, "bo": 0.25}
    assert (await evening.place("bo", finished))["rank"] == 2
    await ada.ask("create_room", game="cube", opponent="computer")


async def test_seeding_is_by_rating(server):
    earlier = await started(server, ["ada", "bo"], games=1)
    await earlier.resign("ada")
    await earlier.until(finished)
    evening = await started(server, ["ada", "cy", "bo"], format="knockout")
    assert await evening.column("seed") == {"bo": 1, "cy": 2, "ada": 3}
    assert names_in(await evening.until(), 1) == [["bo"], ["cy", "ada"]]


async def test_a_tied_knockout_ends_in_a_decider_that_x_wins_by_drawing(server):
    evening = await started(server, ["ada", "bo"], format="knockout")
    games = [await evening.draw("ada") for _ in range(7)]
    assert games[-1]["view"]["clock"]["left_ms"] == [1_200_000, 1_800_000]
    await evening.until(finished)
    assert await evening.column("rank") == {games[-1]["players"][1]["name"]: 1, "ada": 2}


async def test_a_no_show_forfeits_and_is_not_paired_until_they_are_back(server):
    evening = await Evening.create(server, FOUR, games=1, by_hand=True)
    await evening.disconnect("cy")
    await evening.order("start_tournament")
    waiting = await evening.place("ada", lambda place: "cy to connect" in place["waiting"])
    assert 0 < waiting["wait_ms"] <= 120_000
    await evening.resign("di")
    await evening.skip(121)
    shown = await evening.until(between_rounds)
    assert (shown["pairings"][0]["points"], shown["pairings"][0]["forfeit"]) == ([1, 0], True)
    assert names_in(shown, 2) == [["bo", "ada"], ["di"]]
    await evening.connect("cy")
    await evening.until(lambda shown: any("cy" in board for board in names_in(shown, 2)))


async def test_a_player_who_connects_within_the_wait_gets_the_game(server):
    evening = await Evening.create(server, ["ada", "bo"])
    await evening.disconnect("bo")
    await evening.order("start_tournament")
    await evening.until(lambda shown: shown["pairings"][0]["room"] is None)
    await evening.connect("bo")
    assert (await evening.game_of("bo"))["view"]["clock"]["left_ms"] == [3_600_000] * 2


async def test_someone_connected_who_never_moves_is_a_no_show_too(server):
    evening = await started(server, ["ada", "bo"], rounds=2, by_hand=True)
    room = (await evening.game_of("bo"))["room"]
    await evening.until(lambda shown: shown["pairings"][0]["room"])
    while not between_rounds(await evening.until()):
        await evening.skip(121)
    closed = await evening.players["bo"].state(room, finished)
    assert closed["cancelled"] == "ada made no move, and forfeits."
    assert await evening.column("status") == {"bo": "in", "ada": "absent"}
    await evening.join("ada")
    assert await evening.column("status") == {"bo": "in", "ada": "in"}


async def test_when_both_are_absent_neither_scores_and_an_empty_room_is_waited_for(server):
    evening = await Evening.create(server, ["ada", "bo"], rounds=2, no_show_seconds=0)
    for name in ("ada", "bo"):
        await evening.disconnect(name)
    await evening.order("start_tournament")
    shown = await evening.until(lambda shown: "come back" in shown["waiting"])
    assert [pairing["points"] for pairing in shown["pairings"]] == [[0, 0]]
    await evening.order("finish_tournament")
    assert await evening.column("rank") == {"ada": 1, "bo": 1}


async def test_a_game_on_a_clock_is_waited_for_but_no_other(server):
    evening = await Evening.create(server, FOUR, games=1)
    ada, bo, eve = evening.players["ada"], evening.players["bo"], await server.player("eve")
    await bo.ask("create_room", game="cube")
    friendly = (await ada.ask("create_room", game="cube", clock_seconds=3600))["room"]
    await eve.ask("join_room", room=friendly)
    await ada.act(friendly, "place", cell="Aa1")
    await eve.act(friendly, "place", cell="Aa2")
    await evening.order("start_tournament")
    await evening.game_of("bo")
    await evening.place("cy", lambda place: "ada to end another game" in place["waiting"])
    await ada.act(friendly, "resign")
    await evening.skip(0)
    await evening.game_of("ada")


async def test_late_entry_withdrawal_and_return(server):
    evening = await started(server, FOUR, games=1, by_hand=True, rounds=3)
    await evening.join("eve")
    await evening.players["ada"].ask("withdraw_from_tournament", tournament=evening.id)
    await evening.resign("cy")
    await evening.resign("di")
    shown = await evening.until(between_rounds)
    assert {name for board in names_in(shown, 2) for name in board} == {"bo", "cy", "di", "eve"}
    await evening.join("ada")
    assert ["ada", "bo"] in map(sorted, names_in(await evening.until(between_rounds), 2))
    assert await evening.column("points") == {"ada": 1, "bo": 1, "cy": 0, "di": 0, "eve": 0}


async def test_pausing_and_the_break_between_rounds(server):
    evening = await started(server, ["ada", "bo"], games=1, rounds=3, break_seconds=600)
    assert await evening.refused("start_tournament") == "illegal"
    await evening.order("pause_tournament")
    await evening.resign("bo")
    await evening.until(lambda shown: shown["pairings"][0]["points"])
    await evening.skip(601)
    assert (await evening.until())["round"] == 1
    await evening.order("resume_tournament")
    place = await evening.place("ada", lambda place: place["waiting"] == "Round 2 starts in")
    assert (place["opponent"], place["rank"]) == ("bo", 1)
    await evening.skip(601)
    await evening.resign("bo")
    await evening.until(lambda shown: shown["round"] == 2 and between_rounds(shown))
    assert (await evening.order("start_tournament"))["round"] == 3


async def test_a_manager_adds_time_and_corrects_results(server):
    evening = await started(server, ["ada", "bo"])
    room, ada = (await evening.game_of("ada"))["room"], evening.players["ada"]
    await evening.order("add_tournament_time", seconds=60)
    await evening.order("add_tournament_time", seconds=5, entrant=1)
    await ada.state(room, lambda s: s["view"]["clock"]["left_ms"] == [3_660_000, 3_665_000])
    await evening.order("correct_result", round=1, entrant=1, points=1)
    assert (await ada.state(room, finished))["cancelled"]
    await evening.until(finished)
    await evening.order("correct_result", round=1, entrant=0, points=0.75)
    await evening.restart()
    assert await evening.column("points") == {"ada": 0.75, "bo": 0.25}
    deed = (await server.services.database.read(audit.entries, None, 1))[0]
    assert deed.manager == "boss"
    assert deed.deed.endswith("corrected round 1 to ada 0.75 (was 0), bo 0.25 (was 1)")


@pytest.mark.parametrize("by_manager", [True, False])
async def test_cancelling_it_or_one_of_its_rooms_closes_every_game(server, by_manager):
    evening = await started(server, FOUR)
    rooms = {name: (await evening.game_of(name))["room"] for name in FOUR}
    if by_manager:
        await evening.order("cancel_tournament")
    else:
        await (await server.services.rooms.get(rooms["ada"])).cancel("Reset.")
    for name, room in rooms.items():
        assert (await evening.players[name].state(room, finished))["cancelled"]
    assert (await evening.until())["status"] == "cancelled"
    ada = evening.players["ada"]
    assert await ada.refused("join_tournament", tournament=evening.id) == "illegal"


async def test_banned_and_deleted_players_are_withdrawn(server):
    evening = await started(server, FOUR, by_hand=True)
    for name in ("cy", "di"):
        await evening.game_of(name)
    await evening.boss.ask("ban_player", name="cy")
    await evening.boss.ask("delete_player", name="di")
    del evening.players["cy"], evening.players["di"]
    assert names_in(await evening.until(between_rounds), 2) == [["ada", "bo"]]
    await evening.restart()
    assert await evening.column("points") == {"ada": 1, "bo": 1, "cy": 0, "(deleted)": 0}


async def test_computers_fill_places_and_play(server):
    evening = await Evening.create(server, [], format="knockout")
    assert await evening.refused("enter_computers", level="genius") == "bad_request"
    assert await evening.refused("start_tournament") == "illegal"
    await evening.order("enter_computers", level="novice", count=3)
    await evening.order("start_tournament")
    shown = await evening.until(finished)
    assert [row["rank"] for row in shown["standings"]] == [1, 2, 3]
    assert {row["name"] for row in shown["standings"]} == {
        f"Computer {number} (novice)" for number in (1, 2, 3)
    }


async def test_entering_from_the_roster_is_all_or_nothing(server):
    evening = await Evening.create(server, [])
    for name in FOUR:
        await evening.connect(name)
    number = evening.players["bo"].welcome["number"]
    await put_in_group(server, "7B", number)
    assert await evening.refused("enter_players", names=["ada", "nobody"]) == "not_found"
    assert await evening.refused("enter_players", group="7C") == "not_found"
    await evening.order("enter_players", names=["CY"], group="7b")
    assert list(await evening.column("status")) == ["cy", "bo"]
    await evening.order("enter_players", online=True)
    listed = (await evening.players["di"].ask("list_tournaments"))["tournaments"]
    assert [(row["players"], row["entry"]) for row in listed] == [(4, "in")]


async def test_a_restart_keeps_the_game_in_play_and_the_next_rounds_pairings(server):
    evening = await started(server, FOUR, games=1, by_hand=True)
    room = (await evening.game_of("ada"))["room"]
    await evening.players["ada"].act(room, "place", cell="Aa1")
    await evening.restart()
    again = await evening.game_of("cy")
    assert (again["room"], again["view"]["moves"]) == (room, ["Aa1"])
    await evening.resign("cy")
    await evening.resign("di")
    before = await evening.until(between_rounds)
    await evening.restart()
    assert (await evening.until())["pairings"] == before["pairings"]
    await evening.order("start_tournament")
    await evening.game_of("ada")


@pytest.mark.parametrize("restart", [True, False])
async def test_a_result_that_could_not_be_stored_is_not_lost(server, monkeypatch, restart):
    evening = await started(server, ["ada", "bo"])
    await evening.game_of("bo")

    def full_disk(*arguments):
        raise StoreError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(tournaments, "save", full_disk)
        await evening.resign("bo")
        await evening.until(lambda shown: "disk is full" in shown["waiting"])
        if restart:
            await evening.restart()
    await evening.skip(0)
    await evening.resign("bo")
    await evening.until(finished)
    assert await evening.column("points") == {"ada": 1, "bo": 0}
    assert len(await server.services.database.read(journal.find, game="cube")) == 2


async def test_terms_that_cannot_be_played(server):
    boss, ada = await server.manager(), await server.player("ada")
    for name, terms in [
        ("Cup", {"game": "chess"}),
        ("Cup", {"game": "cube", "format": "race"}),
        ("Cup", {"game": "sudoku", "format": "swiss"}),
        ("Cup", {"game": "sudoku", "level": "fiendish"}),
        ("Cup", {"game": "cube", "rounds": 0}),
        (" \x1b ", {"game": "cube"}),
    ]:
        assert await boss.refused("create_tournament", name=name, terms=terms) == "bad_request"
    assert await ada.refused("create_tournament", name="Cup", terms={"game": "cube"}) == "forbidden"
    assert await ada.refused("join_tournament", tournament=1) == "not_found"
