from client.games.screen import GameScreen
from client.player.app import PlayerApp
from client.player.cover import CoverScreen
from client.player.main_menu import MainMenu
from protocol.rooms import CreateRoom
from tests.support.screens import running, signed_in
from tests.support.sudoku import right_entries


async def test_work_heads_the_menu_and_one_puzzle_leads_to_the_next(server):
    boss = await server.manager()
    async with signed_in(server.url, "ada", size=(40, 30)) as user:
        assert "YOUR WORK" not in user.text()
        await boss.ask("add_to_group", group="8A", names=["ada"])
        terms = {"group": "8A", "game": "sudoku", "level": "very-easy", "count": 2}
        await boss.ask("create_assignment", name="[b]Logic", due="2001-01-01", **terms)
        await user.sees("0 of 2, late")
        assert user.text().index("[b]Logic") < user.text().index("Play game")
        await user.click("[b]Logic")
        first = (await user.reaches(GameScreen)).state
        for entry in right_entries(first.view["grid"]):
            await user.app.connection.act(first.room, {"type": "enter", **entry})
        await user.sees("That is 1 of 2.")
        await user.click("Next (y)")
        await user.until(lambda: user.app.game_screen.state.room != first.room)


async def test_a_cover_stays_on_top_and_no_key_removes_it(server):
    boss = await server.manager()
    await boss.ask("cover_screens", text="[b]Look up")
    async with running(PlayerApp(server.url, name="ada")) as user:
        await user.sees("[b]Look up")
        await boss.ask("lift_covers")
        await user.reaches(MainMenu)
        game = await user.play(CreateRoom(game="hangman", level="easy"))
        await boss.ask("cover_screens")
        await user.reaches(CoverScreen)
        await user.press("escape", "e", "enter", "f7")
        assert isinstance(user.screen, CoverScreen)
        assert game.state.seq == 0

        await server.player("bo")
        await boss.ask("race_everyone", game="sudoku", level="very-easy")
        await user.until(lambda: len(user.app.screen_stack) > 4, "the race's own screen")
        await user.sees("Eyes on me, please.")
        await boss.close()
        await user.until(lambda: not isinstance(user.screen, CoverScreen), "the cover to go")
