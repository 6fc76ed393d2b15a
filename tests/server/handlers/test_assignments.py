from tests.support.classes import answer, school, set_words
from tests.support.managing import in_use
from tests.support.sudoku import finish

WORDS = ["ox", "receive", "necessary", "onomatopoeia"]


async def grid(boss, work):
    rows = (await boss.ask("show_assignment", assignment=work))["players"]
    return {row["name"]: (row["status"], row["done"], row["right"]) for row in rows}


async def test_a_list_is_played_whole_across_a_restart_and_missed_words_return(server):
    boss, ada, _, cy = await school(server)
    await boss.ask("set_rules", games={"hangman": False})
    work = await set_words(boss, WORDS, due="2001-01-31")
    await ada.push("assignments_changed")
    assert await in_use(boss) == ["built-in"]
    assert await cy.refused("create_room", game="hangman", assignment=work) == "forbidden"
    assert (await cy.ask("list_own_assignments"))["assignments"] == []
    room = (await ada.ask("create_room", game="hangman", assignment=work))["room"]
    assert await cy.refused("watch_room", room=room) == "forbidden"
    played = [await answer(server, ada, room, right=False), await answer(server, ada, room)]
    assert await grid(boss, work) == {"ada": ("started", 2, 1), "bo": ("not-started", 0, 0)}
    (online, *_) = (await boss.ask("list_online", group="8A"))["players"]
    assert (online["groups"], online["progress"]) == (["8A"], "1 of 4")

    await server.restart()
    boss, ada = await server.manager(), await server.player("ada")
    assert (await grid(boss, work))["ada"] == ("started", 2, 1)
    (own,) = (await ada.ask("list_own_assignments"))["assignments"]
    assert (own["room"], own["done"], own["out_of"]) == (room, 2, 4)
    assert (await ada.ask("create_room", game="hangman", assignment=work))["room"] == room
    while ada.rooms[room]["status"] == "playing":
        played.append(await answer(server, ada, room))
    assert sorted(played) == sorted([*WORDS, played[0]])
    assert (await grid(boss, work))["ada"] == ("done", 4, 3)
    assert (await ada.ask("list_own_assignments"))["assignments"] == []
    assert (await ada.ask("create_room", game="hangman", assignment=work))["room"] == room
    assert all(p["late"] for p in (await boss.ask("show_assignment", assignment=work))["players"])
    first = (await boss.ask("list_group_results", group="8A"))["results"][-1]
    assert (first["answers"], first["played_as"]) == ([played[0] + "e"], "assignment")


async def test_a_managers_try_counts_for_nothing_and_can_be_repeated(server):
    boss, *_ = await school(server)
    work = await set_words(boss, ["lion"])
    room = (await boss.ask("create_room", game="hangman", assignment=work))["room"]
    await answer(server, boss, room)
    assert (await boss.ask("statistics", game="hangman"))["tallies"] == []
    assert set((await grid(boss, work)).values()) == {("not-started", 0, 0)}
    assert (await boss.ask("create_room", game="hangman", assignment=work))["room"] != room


async def test_puzzles_come_in_turn_survive_a_reset_and_end_with_the_assignment(server):
    boss, ada, bo, _ = await school(server)
    terms = {"name": "Logic", "group": "8A", "game": "sudoku", "level": "easy", "count": 2}
    assert await boss.refused("create_assignment", due="Friday", **terms) == "bad_request"
    made = await boss.ask("create_assignment", **terms)
    work = made["assignment"]
    assert made["summary"] == "2 puzzles, Easy"
    assert await ada.refused("create_room", game="hangman", assignment=work) == "bad_request"
    first, same = [await x.ask("create_room", game="sudoku", assignment=work) for x in (ada, bo)]
    assert first["view"]["grid"] == same["view"]["grid"]
    await finish(ada, first["room"])
    second = await ada.ask("create_room", game="sudoku", assignment=work)
    assert second["view"]["grid"] != first["view"]["grid"]

    await boss.ask("reset", what="scores", game="sudoku")
    again = await ada.ask("create_room", game="sudoku", assignment=work)
    assert (again["status"], again["view"]["grid"]) == ("playing", second["view"]["grid"])
    assert await grid(boss, work) == {"ada": ("started", 1, 1), "bo": ("not-started", 0, 0)}
    await boss.ask("delete_assignment", assignment=work)
    await ada.state(again["room"], lambda state: state["cancelled"])
    assert await ada.refused("create_room", game="sudoku", assignment=work) == "not_found"


async def test_every_game_that_offers_work_can_set_it(server):
    boss, ada, *_ = await school(server)
    offers = [offer for offer in (await boss.ask("list_solo_offers"))["offers"] if offer["work"]]
    assert len(offers) > 1
    for offer in offers:
        game, level = offer["game"], offer["levels"][0]["name"]
        made = await boss.ask(
            "create_assignment", name=game, group="8A", game=game, level=level, count=2
        )
        await ada.ask("create_room", game=game, assignment=made["assignment"])
        assert (made["out_of"], (await grid(boss, made["assignment"]))["ada"]) == (
            2,
            ("started", 0, 0),
        )
