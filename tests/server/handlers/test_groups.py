import pytest

from store import ledger
from tests.support.classes import answer, free_words, keep, school, set_words
from tests.support.managing import deeds


async def groups_of(boss, **fields):
    listed = await boss.ask("list_players", role="player", **fields)
    return {player["name"]: player["groups"] for player in listed["players"]}


async def test_adding_moving_renaming_and_deleting(server):
    boss, *_ = await school(server)
    await boss.ask("add_to_group", group="Club", names=["ADA", "cy"])
    await boss.ask("add_to_group", group="9A", source="8a", names=["ada"], move=True)
    await boss.ask("rename_group", group="club", new_name="Games club")
    await server.restart()
    boss = await server.manager()
    assert await groups_of(boss) == {
        "ada": ["9A", "Games club"],
        "bo": ["8A"],
        "cy": ["Games club"],
    }
    await boss.ask("remove_from_group", group="Games club", names=["cy"])
    await boss.ask("delete_group", group="9A")
    assert await groups_of(boss) == {"ada": ["Games club"], "bo": ["8A"], "cy": []}
    assert (await deeds(boss))[2] == "moved ada from 8A to 9A"


async def test_a_refusal_changes_nothing(server):
    boss, *_ = await school(server)
    await boss.ask("create_group", group="Club")
    before = await groups_of(boss), await deeds(boss), (await boss.ask("list_groups"))["groups"]
    for code, request, fields in [
        ("not_found", "add_to_group", {"group": "New", "names": ["cy", "nobody"]}),
        (
            "not_found",
            "add_to_group",
            {"group": "New", "names": ["cy"], "source": "8A", "move": True},
        ),
        ("forbidden", "add_to_group", {"group": "New", "names": ["boss"]}),
        ("bad_request", "create_group", {"group": " \x1b"}),
        ("name_taken", "create_group", {"group": "8a"}),
        ("name_taken", "rename_group", {"group": "8A", "new_name": "CLUB"}),
        ("not_found", "archive_groups", {"groups": ["8A", "9Z"]}),
        ("not_found", "set_group", {"group": "8A", "files": {"words": "0"}}),
    ]:
        assert await boss.refused(request, **fields) == code, fields
    assert before == (
        await groups_of(boss),
        await deeds(boss),
        (await boss.ask("list_groups"))["groups"],
    )


async def test_a_groups_own_words_games_and_chat(server):
    boss, ada, bo, cy = await school(server)
    await boss.ask("set_rules", games={"sudoku": False})
    own = {"files": {"words": await keep(boss, ["chat", "loup"])}, "chat": "off"}
    await boss.ask("set_group", group="8A", games={"cube": "off", "sudoku": "on"}, **own)
    assert await free_words(server, ada) == {"chat", "loup"}
    assert len(await free_words(server, cy)) == 10
    assert (
        await ada.refused("create_room", game="cube")
        == await ada.refused("say", text="hi")
        == "forbidden"
    )
    assert await cy.refused("create_room", game="sudoku") == "forbidden"
    await ada.ask("create_room", game="sudoku")
    await cy.ask("say", text="hi")
    assert (await ada.ask("list_chat"))["lines"] == []

    await boss.ask("add_to_group", group="Club", names=["bo"])
    await boss.ask("set_group", group="Club", games={"cube": "on"})
    assert await bo.refused("create_room", game="cube") == "forbidden"
    await boss.ask("set_group", group="8A", games={"cube": "server"}, files={"words": None})
    await bo.ask("create_room", game="cube")
    assert len(await free_words(server, bo)) == 10


@pytest.mark.parametrize(("all_leave", "listed"), [(False, ["ada", "cy"]), (True, ["cy"])])
async def test_archiving_keeps_the_report_and_takes_leavers_off_the_lists(
    server, all_leave, listed
):
    boss, _, bo, _ = await school(server)
    await boss.ask("add_to_group", group="Club", names=["ada"])
    entry = ledger.Entry(bo.welcome["number"], "hangman", "easy", "win", 90, board="easy")
    await server.services.database.write(ledger.record, [entry])
    await boss.ask("archive_groups", groups=["8A"], all_leave=all_leave)
    assert list(await groups_of(boss)) == listed
    assert [player["name"] for player in (await boss.ask("list_report"))["players"]] == listed
    assert [group["name"] for group in (await boss.ask("list_groups"))["groups"]] == ["Club"]
    assert (await boss.ask("top_ten", game="hangman", level="easy"))["rows"] == []
    assert list(await groups_of(boss, search="bo")) == ["bo"]
    assert [r["name"] for r in (await boss.ask("list_group_results", group="8A"))["results"]] == [
        "bo"
    ]
    await boss.ask("archive_groups", groups=["8A"], archived=False)
    assert len(await groups_of(boss)) == 3


async def test_merging_a_stray_account(server):
    boss, ada, _, cy = await school(server)
    await boss.ask("add_to_group", group="Club", names=["cy"])
    work = await set_words(boss, ["lion", "wolf"], group="Club")
    room = (await cy.ask("create_room", game="hangman", assignment=work))["room"]
    await answer(server, cy, room)
    met = (await ada.ask("create_room", game="cube"))["room"]
    await cy.ask("join_room", room=met)
    for wire in (ada, cy):
        entry = ledger.Entry(wire.welcome["number"], "hangman", "hard", "win", 200, board="hard")
        await server.services.database.write(ledger.record, [entry])

    assert await boss.refused("merge_players", name="ada", into="ADA") == "bad_request"
    await boss.ask("merge_players", name="cy", into="ada")
    await cy.closed()
    assert await groups_of(boss) == {"ada": ["8A", "Club"], "bo": ["8A"]}
    top = await ada.ask("top_ten", game="hangman", level="hard")
    assert [(row["name"], row["score"]) for row in top["rows"]] == [("ada", 400)]
    await ada.state(met, lambda state: state["status"] == "finished")
    assert (await ada.ask("create_room", game="hangman", assignment=work))["room"] == room
    await answer(server, ada, room)
    (row,) = (await boss.ask("show_assignment", assignment=work))["players"]
    assert (row["name"], row["status"], row["right"]) == ("ada", "done", 2)
    stray_device = await server.connect()
    assert (await stray_device.send("login", name="ada", token=server.tokens["cy"]))[
        "type"
    ] == "error"
