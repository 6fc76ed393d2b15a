import msgpack
import pytest

from protocol.races import LEADERS, Race
from server.races import director, entries
from server.rooms.events import TOURNAMENT, EventRef
from server.settings import SERVER_RULES, ServerRules
from store import accounts, journal
from tests.support.races import field, fill, race_push, room_of, start_race
from tests.support.wire import eventually


async def order(wire, race):
    rows = (await wire.ask("list_standings", race=race))["rows"]
    return [(row["rank"], row["name"]) for row in rows]


async def test_sudoku_ranks_finishers_by_score_and_the_rest_by_digits_less_errors(track):
    racers = ada, bo, cy, di, ed = await field(track, "ada", "bo", "cy", "di", "ed")
    race, rooms = await start_race(racers)
    assert len({r.rooms[n]["view"]["givens"] for r, n in zip(racers, rooms, strict=True)}) == 1
    await fill(ada, rooms[0], wrong=2)
    await fill(bo, rooms[1])
    await fill(cy, rooms[2], right=5, wrong=3)
    await fill(di, rooms[3], right=3)
    await fill(ed, rooms[4], right=4, wrong=1)
    await (await track.manager()).ask("finish_race", race=race)

    final = Race.model_validate(await race_push(cy, "finished"))
    expected = [(1, "bo"), (2, "ada"), (3, "di"), (3, "ed"), (5, "cy")]
    assert [(row.rank, row.name) for row in final.leaders] == expected
    assert (final.you.name, final.you.done) == ("cy", 5)
    await track.restart()
    assert await order(await track.player("ada"), race) == expected


async def test_hangman_ranks_by_total_then_time_and_shows_others_no_word(track):
    racers = await field(track, "ada", "bo", "cy")
    race, rooms = await start_race(racers, "hangman", "medium")
    fan = await track.player("fan")
    await fan.ask("watch_race", race=race)
    assert await fan.refused("watch_room", room=rooms[0]) == "forbidden"
    assert await racers[1].refused("join_room", room=rooms[0]) == "forbidden"
    words = []
    for racer, room in zip(racers, rooms, strict=True):
        for index in range(10):
            if index:
                await racer.act(room, "next_word")
            if racer is racers[0]:
                words.append((await racer.act(room, "give_up"))["view"]["word"])
            else:
                assert (await racer.act(room, "guess", text=words[index]))["view"]["won"]
    final = await race_push(fan, "finished")
    assert [row["name"] for row in final["leaders"]] == ["bo", "cy", "ada"]
    assert final["you"] is None
    assert {frame["type"] for frame in fan.frames} == {"welcome", "race", "error"}
    assert not any(msgpack.packb(word) in msgpack.packb(final["leaders"]) for word in words)


async def test_the_time_limit_ends_a_race_that_someone_left(track):
    ada, bo = await field(track, "ada", "bo")
    await start_race([ada, bo], seconds=1)
    await bo.close()
    assert all(row["finished"] for row in (await race_push(ada, "finished"))["leaders"])


async def test_a_race_has_no_hints(track):
    ada, bo = await field(track, "ada", "bo")
    _, rooms = await start_race([ada, bo])
    assert (await ada.try_act(rooms[0], "hint"))["code"] == "forbidden"


async def test_only_the_host_starts_and_not_alone(track):
    ada, bo, cy = await field(track, "ada", "bo", "cy")
    race = (await ada.ask("create_race", game="sudoku", level="very-easy"))["race"]
    assert await ada.refused("start_race", race=race) == "illegal"
    await bo.ask("join_race", race=race)
    assert (await bo.ask("join_race", race=race))["racers"] == 2
    assert await bo.refused("start_race", race=race) == "forbidden"
    await cy.ask("join_race", race=race)
    await ada.ask("withdraw_from_race", race=race)
    assert (await bo.ask("start_race", race=race))["racers"] == 2
    assert await ada.refused("join_race", race=race) == "illegal"


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"game": "chess", "level": "novice"}, "bad_request"),
        ({"game": "sudoku", "level": "impossible"}, "bad_request"),
        ({"game": "sudoku", "level": "easy", "seconds": 0}, "bad_request"),
        ({"game": "hangman", "level": "easy"}, "forbidden"),
    ],
)
async def test_what_cannot_be_raced(track, terms, code):
    closed = frozenset({"hangman"})
    await track.services.settings.change(SERVER_RULES, ServerRules, closed_games=closed)
    assert await (await track.player("ada")).refused("create_race", **terms) == code


async def test_an_open_race_passes_to_those_who_stay_and_closes_when_empty(track, monkeypatch):
    monkeypatch.setattr(entries, "AWAY_SECONDS", 0.01)
    ada, bo = await field(track, "ada", "bo")
    race = (await ada.ask("create_race", game="sudoku", level="easy"))["race"]
    await bo.ask("join_race", race=race)
    await ada.close()
    await race_push(bo, "open", lambda frame: (frame["host"], frame["racers"]) == ("bo", 1))
    await bo.close()
    await eventually(lambda: not track.services.races.live)


async def test_a_manager_races_everyone_who_is_free(track):
    boss = await track.manager()
    busy = await field(track, "ada", "bo")
    await start_race(busy)
    terms = {"game": "sudoku", "level": "very-easy"}
    assert await boss.refused("race_everyone", **terms) == "illegal"
    assert await busy[0].refused("race_everyone", **terms) == "forbidden"
    assert await busy[0].refused("create_race", **terms) == "forbidden"
    free = await field(track, *(f"pupil {n}" for n in range(LEADERS + 2)))
    race = await boss.ask("race_everyone", **terms)
    assert (race["racers"], len(race["leaders"])) == (len(free), LEADERS)
    await room_of(free[-1], race["event"])
    assert (await race_push(free[-1], "playing"))["you"]["name"] == free[-1].welcome["name"]
    assert len(busy[0].rooms) == 1


async def test_a_cancelled_room_cancels_its_race(track):
    ada, bo = await field(track, "ada", "bo")
    race, rooms = await start_race([ada, bo])
    await (await track.services.rooms.get(rooms[0])).cancel("A manager reset the game.")
    assert (await race_push(bo, "cancelled"))["cancelled"] == "A manager reset the game."
    assert bo.rooms[rooms[1]]["status"] == "finished"
    assert await order(bo, race) == []


async def test_a_key_starts_one_race_and_its_caller_reads_the_places(track):
    ada, bo = await field(track, "ada", "bo")
    players = track.services.presence.accounts()

    def start():
        terms = "sudoku", "very-easy", 60_000, players
        return track.services.races.start(*terms, key="round 1", event=EventRef(TOURNAMENT, 1))

    race = await start()
    assert await start() is race
    await fill(ada, await room_of(ada, "tournament:1"))
    await track.services.races.withdraw(bo.welcome["number"])
    await eventually(lambda: race.is_over)
    await track.restart()
    places = (await start()).places()
    assert [(p.rank, p.name, p.took_part) for p in places] == [(1, "ada", True), (2, "bo", False)]
    assert (await (await track.player("ada")).ask("list_races"))["races"] == []


async def test_an_account_deleted_in_the_countdown_holds_up_nobody(start_server):
    server = await start_server(races={"countdown_seconds": 600})
    ada, bo = await field(server, "ada", "bo")
    players = server.services.presence.accounts()
    race = await server.services.races.start("sudoku", "very-easy", 60_000, players)
    gone = accounts.accounts.delete().filter_by(number=bo.welcome["number"])
    await server.services.database.write(lambda connection: connection.execute(gone).rowcount)
    server.sections["races"] = {"countdown_seconds": 0}
    await server.restart()
    ada = await server.player("ada")
    await fill(ada, await room_of(ada, str(race.event)))
    assert (await race_push(ada, "finished"))["you"]["rank"] == 1


async def test_a_race_goes_on_after_a_kill_with_its_digits_and_added_time(spawn_server):
    server = await spawn_server(PARLOUR_RACES__COUNTDOWN_SECONDS="0")
    ada, bo = await field(server, "ada", "bo")
    race, rooms = await start_race([ada, bo], seconds=600)
    await fill(bo, rooms[1], right=4)
    await (await server.manager()).ask("add_race_time", race=race, seconds=60)
    await server.kill()
    await server.start()

    ada, bo = await field(server, "ada", "bo")
    assert [await room_of(racer, f"race:{race}") for racer in (ada, bo)] == rooms
    assert ada.rooms[rooms[0]]["view"]["deadline_ms"] == 660_000
    await race_push(bo, "playing", lambda frame: frame["you"]["done"] == 4)
    await fill(ada, rooms[0])
    await bo.ask("withdraw_from_race", race=race)
    assert (await race_push(bo, "finished"))["you"]["done"] == 4
    assert await order(bo, race) == [(1, "ada"), (2, "bo")]


async def test_the_clock_of_a_racer_who_only_thinks_is_stored(track, monkeypatch):
    monkeypatch.setattr(director, "SAVE_CLOCKS_SECONDS", 0.01)
    _, rooms = await start_race(await field(track, "ada", "bo"))

    async def stored_ms():
        return (await track.services.database.read(journal.load, rooms[0])).record.elapsed_ms

    assert await eventually(stored_ms) > 0
