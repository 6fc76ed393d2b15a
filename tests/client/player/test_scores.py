from client.games.screen import GameScreen
from tests.support.screens import signed_in
from tests.support.scripted import scripted


def ranking(rank, number):
    return {"rank": rank, "number": number, "name": f"[b]player {number}", "score": 900 - rank}


def results(details, following):
    usual = {"room": 1, "level": "easy", "outcome": "win", "time_ms": 61_000, "assisted": False}
    rows = [usual | {"score": 7, "detail": d, "rating": None, "at": 10**9} for d in details]
    return {"type": "results", "results": rows, "next": following}


async def test_empty_tables_say_what_to_do_and_a_game_is_three_keys_from_the_menu(server):
    async with signed_in(server.url) as user:
        await user.press("2")
        await user.sees("No games yet.")
        await user.press("escape", "3")
        await user.sees("Nobody is here yet.")
        await user.press("escape", "1")
        await user.sees("NEW GAME")
        await user.press("3")
        await user.sees("Very easy")
        await user.press("1")
        assert (await user.reaches(GameScreen)).playing


async def test_your_row_is_marked_inside_the_ten_or_shown_beneath():
    ten = [ranking(rank, rank + 1) for rank in range(1, 11)]
    async with scripted() as script, signed_in(script.url) as user:
        script.replies["top_ten"] = [
            {"rows": ten, "own": ranking(23, 1)},
            {"rows": ten, "own": ten[2]},
        ]
        await user.press("3")
        await user.sees("Your rank is 23.")
        rows = [line.split() for line in user.lines() if "[b]player" in line]
        assert len(rows) == 11
        assert rows[-1][:2] == ["you", "23"]

        await user.click("Sudoku")
        await user.sees("Your rank is 3.")
        assert [line.split()[1] for line in user.lines() if " you " in line] == ["3"]
        assert script.requests[-1]["game"] == "sudoku"


async def test_older_results_are_fetched_at_the_foot_of_the_list():
    async with scripted() as script, signed_in(script.url) as user:
        script.replies["statistics"] = {"tallies": []}
        script.replies["list_results"] = [results(["new"] * 30, 5), results(["oldest"], None)]
        await user.press("2")
        await user.sees("Recent scores")
        assert len(script.asked("list_results")) == 1
        await user.press("ctrl+end")
        await user.until(lambda: script.requests[-1].get("before") == 5)
        await user.until(lambda: user.screen.focused.row_count == 31)
        await user.press("down")
        await user.sees("oldest")
