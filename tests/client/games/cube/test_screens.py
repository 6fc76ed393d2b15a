from client.games.cube import review
from client.games.cube.layouts import LARGE, SMALL
from client.games.cube.lesson import LessonScreen
from client.games.cube.puzzle_screen import PuzzleScreen
from client.games.cube.screen import CubeScreen
from client.games.cube.steps import STEPS
from protocol.cells import CELL_INDEX, CELL_NAMES
from protocol.cube import LoadGame
from protocol.rooms import JoinRoom, WatchRoom
from server.games.cube.engine.board import empty_cells, members, parse, threatening_cells
from tests.support.cube import MISSED_FORK, O_WINS, centre, file_of, seated, take_turns
from tests.support.cube_games import puzzle_at
from tests.support.screens import signed_in


async def click_cell(user, name):
    board = user.screen.board
    await user.pilot.click(board, offset=centre(board.grid, CELL_INDEX[name]))


async def moves_shown(user, count):
    await user.until(lambda: len(user.app.game_screen.view["moves"]) == count)


async def test_a_rated_game_by_mouse_with_an_offer_and_a_rematch(server):
    bo = await server.player("[/]bo")
    async with signed_in(server.url) as ada:
        await ada.press("1")
        for choice in ("Cube", "Someone on", "Clock", "1 min each", "3 min each", "Open the room"):
            await ada.click(choice)
        room = (await ada.reaches(CubeScreen)).state.room
        await bo.ask("join_room", room=room)
        await bo.act(room, "offer", what="draw")
        await ada.sees("[/]bo offers a draw")
        await ada.click("Decline")
        for ply, cell in enumerate(O_WINS):
            if ply % 2:
                await bo.act(room, "place", cell=cell)
            else:
                await click_cell(ada, cell)
            await moves_shown(ada, ply + 1)
        await ada.sees("You win with four in a line. Your rating is")
        assert ada.text().count("* O *") == 4
        await ada.click("Rematch")
        again = await bo.ask("join_room", room=(await bo.push("invitation"))["room"])
        assert (again["seat"], again["view"]["clock"]["left_ms"]) == (0, [300_000] * 2)


async def test_a_player_whose_opponent_left_is_still_told_to_move(server):
    bo = await server.player("bo")
    room = (await bo.ask("create_room", game="cube", side="X"))["room"]
    async with signed_in(server.url) as ada:
        await ada.play(JoinRoom(room=room))
        await bo.close()
        await ada.sees("Your move. bo has left. You can claim the win in")


async def test_the_computer_by_keys_with_help(server):
    async with signed_in(server.url) as ada:
        await ada.press("1")
        await ada.click("Cube")
        await ada.click("Novice")
        await ada.click("Play O")
        screen = await ada.reaches(CubeScreen)
        await ada.press("pagedown", "right", "enter")
        await moves_shown(ada, 2)
        assert screen.view["moves"][0] == "Bb1"
        await ada.press("u")
        await ada.click("Take help (y)")
        await moves_shown(ada, 0)
        await ada.sees("assisted")

        await ada.play(LoadGame(data=file_of(["Aa1", "Ad2", "Bb2", "Bd2", "Cc3", "Cd2"])))
        await ada.press("t", "h")
        await ada.sees("Hint: Dd4 completes a line.")
        notes = {CELL_INDEX["Dd2"]: "!", CELL_INDEX["Dd4"]: "?"}
        await ada.until(lambda: ada.screen.board.picture.notes == notes)


async def test_a_file_is_saved_and_loaded_and_a_damaged_one_changes_nothing(server, tmp_path):
    path = tmp_path / "game.txt"

    async def give_path():
        field = (await ada.until(lambda: ada.screen.query("Input"))).first()
        field.value = str(path)
        await field.action_submit()

    async def load():
        await ada.press("m", "3")
        await ada.click("From a file")
        await give_path()
        await ada.click("As it was saved")

    async with signed_in(server.url) as ada:
        first = await ada.play(LoadGame(data=file_of(O_WINS[:3]), opponent="shared"))
        await ada.press("s", "2")
        await give_path()
        await ada.sees("Saved in")
        text = path.read_text(encoding="utf-8")
        path.write_text(text.replace("Bb2", "Bb9"), encoding="utf-8")
        await load()
        await ada.sees('Line 8: "Bb9" is not a cell')
        assert ada.screen is first
        path.write_text(text, encoding="utf-8")
        await load()
        await ada.until(lambda: ada.app.game_screen not in (first, None))
        assert ada.app.game_screen.view["moves"] == O_WINS[:3]


async def test_a_spectator_follows_a_game_and_reviews_it(server, monkeypatch):
    monkeypatch.setattr(review, "STEP_SECONDS", 0.01)
    room, ada, bo = await seated(server)
    async with signed_in(server.url, "cy", size=(120, 40)) as cy:
        screen = await cy.play(WatchRoom(room=room))
        await take_turns(room, ada, bo, MISSED_FORK)
        await cy.sees("bo is thinking")
        assert screen.board.grid == LARGE and "Resign" not in cy.text()
        await cy.pilot.resize_terminal(1, 1)
        await cy.pilot.resize_terminal(80, 24)
        await cy.until(lambda: screen.board.grid == SMALL)
        await ada.act(room, "resign")
        await cy.click("Review")
        await cy.sees("Db1 missed a win in 2.")
        await cy.press("w")
        await cy.sees("O's forced win: 3 of 3")
        await cy.press("home", "right")
        assert cy.screen.board.picture.board == ".O" + "." * 62

        await cy.press("end", "left")
        await click_cell(cy, "Aa1")
        await cy.sees("O has a forced win in 1.")
        await cy.press("u")
        await cy.sees("O has a forced win in 2.")
        await cy.press("p")
        await cy.click("Play O")
        await cy.click("Novice")
        await cy.until(lambda: cy.app.game_screen not in (screen, None))
        assert cy.app.game_screen.view["moves"] == MISSED_FORK[:8]


async def test_on_a_phone_a_tap_selects_first_and_an_unstarted_game_is_cancelled(server):
    bo = await server.player("bo")
    room = (await bo.ask("create_room", game="cube", side="X", clock_seconds=300))["room"]
    async with signed_in(server.url, size=(40, 30)) as ada:
        screen = await ada.play(JoinRoom(room=room))
        await click_cell(ada, "Bb3")
        await click_cell(ada, "Bb2")
        await ada.sees("Tap again for O on Bb2")
        assert screen.view["moves"] == []
        await click_cell(ada, "Bb2")
        await moves_shown(ada, 1)
        await ada.press("r", "y")
        end = await bo.state(room, lambda state: state["cancelled"])
        assert (end["view"]["moves"], end["view"]["winner"]) == (["Bb2"], None)


async def test_puzzles_on_a_phone_on_its_side(server):
    async with signed_in(server.url, size=(90, 18)) as ada:
        await ada.press("1")
        await ada.click("Cube")
        await ada.press("p")
        await ada.click("Rated puzzles")
        first = await ada.reaches(PuzzleScreen)
        while first.view["verdict"] is None:
            board = first.view["board"]
            await click_cell(ada, CELL_NAMES[puzzle_at(board).solution[0]])
            await ada.until(lambda board=board: first.view["board"] != board)
        await ada.sees("Solved. Your puzzle rating is")
        await ada.click("Next")
        await ada.until(lambda: ada.app.game_screen not in (first, None))
        board = (await ada.reaches(PuzzleScreen)).view["board"]
        quiet = empty_cells(parse(board)) & ~threatening_cells(parse(board))
        await click_cell(ada, CELL_NAMES[next(members(quiet))])
        await ada.sees("makes no three")
        await ada.click("Solution")
        await ada.sees("The win:")
        assert ada.screen.board.picture.line


async def test_the_lesson_corrects_a_wrong_try_and_ends(server):
    async with signed_in(server.url) as ada:
        await ada.press("1")
        await ada.click("Cube")
        await ada.click("Lesson")
        await ada.reaches(LessonScreen)
        await click_cell(ada, "Dd1")
        await ada.sees(STEPS[0].nudge)
        await click_cell(ada, STEPS[0].answer)
        await ada.sees("Right.")
        await ada.press(*"n" * len(STEPS))
        await ada.sees("NEW GAME")


async def test_a_question_about_a_game_closes_when_the_game_ends(server):
    bo = await server.player("bo")
    async with signed_in(server.url) as ada:
        room = (await bo.ask("create_room", game="cube"))["room"]
        screen = await ada.play(JoinRoom(room=room))
        await ada.press("escape")
        await ada.sees("Leave this game?")
        await bo.act(room, "resign")
        await ada.no_longer_sees("Leave this game?")
        assert ada.screen is screen
