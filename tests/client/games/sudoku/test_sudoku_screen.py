"""Sudoku as a player sees it, against a real server."""

from textual import events

from client.games.sudoku import mistakes
from client.games.sudoku.lesson import SudokuLesson
from client.games.sudoku.screen import SudokuScreen
from protocol.rooms import JoinRoom, ListRooms, WatchRoom
from protocol.scores import GetStatistics
from protocol.sudoku import Abandon, CreateSudoku, Enter
from server.games.dealing import SoloTerms
from server.games.interface import Timeout
from server.games.sudoku.game import GAME
from server.games.sudoku.state import Explanation, HintFound
from server.rooms.seating import seats_for_players
from tests.support.screens import signed_in
from tests.support.sudoku import NEARLY_DONE, SOLUTION, add_collection, wrong_entry

SHORT_RUN = CreateSudoku(source="pasted", puzzle=NEARLY_DONE)


async def test_a_run_by_keys_ends_in_a_verdict_and_offers_the_next_level(server, monkeypatch):
    monkeypatch.setattr(mistakes, "FLASH_SECONDS", 600)
    async with signed_in(server.url) as user:
        screen = await user.play(SHORT_RUN)
        await user.press("9", "9", "9")
        await user.sees("9 !")
        await user.press("9", "l", "2", "tab", "4")
        await user.until(lambda: screen.view["left"] == 2)
        await user.sees("Score   95  Errors  1")
        await user.sees("n New game")
        await user.sees("9 !")
        monkeypatch.setattr(mistakes, "FLASH_SECONDS", 0)
        await user.no_longer_sees("9 !")
        await user.press("up", "1", "e", SOLUTION[80])
        await user.sees("Good player, keep practicing on this level")
        await user.click("Play very easy")
        await user.sees("Very easy, fresh")


async def test_marks_digits_and_the_pause_by_mouse(server):
    async with signed_in(server.url, size=(120, 40)) as user:
        screen = await user.play(SHORT_RUN)
        await user.click("Pencil")
        await user.sees("PENCIL MARKS")
        await user.click("1 left")
        await user.sees("Marks 1")
        await user.click("Erase")
        await user.sees("Marks –")
        await user.click("Fill")
        await user.sees("Marks 1")
        await user.click("Pause")
        await user.click("Paused")
        await user.click("Pencil")
        await user.sees("DIGITS")
        await user.pilot.click("SudokuBoard", offset=(17, 2))
        await user.sees("Row 1, column 2")
        await user.pilot.click("NumberPad", offset=(12, 1))
        await user.until(lambda: screen.view["grid"].startswith(".2"))


async def test_a_hint_asks_first_then_takes_three_steps_and_a_new_game_abandons(server):
    async with signed_in(server.url) as user:
        first = await user.play(CreateSudoku(level="easy"))
        await user.press("i")
        await user.sees("Take a hint?")
        await user.press("y")
        for step in (1, 2):
            await user.sees(f"HINT {step} OF 3")
            await user.press("i")
        await user.sees(">   <")
        await user.sees("Easy, assisted")

        await user.press("n")
        await user.sees("will count as abandoned")
        await user.press("4")
        await user.sees("Sudoku · Hard")
        assert user.screen is not first
        [tally] = (await user.app.connection.request(GetStatistics(game="sudoku"))).tallies
        assert (tally.games, tally.outcomes["abandoned"]) == (0, 1)


async def test_a_paste_with_a_slip_can_be_mended_and_a_quit_run_resumed(server):
    await add_collection(server, "[b]club", NEARLY_DONE)
    async with signed_in(server.url) as user:
        await user.click("Play game")
        await user.click("Sudoku")
        await user.sees("[b]club")
        await user.click("Paste a puzzle")
        await user.sees("Paste or type")
        user.app.post_message(events.Paste(NEARLY_DONE[:80]))
        await user.sees(NEARLY_DONE[:20])
        await user.press("tab", "enter")
        await user.sees("not a whole puzzle")
        await user.press(".", "ctrl+s")
        await user.reaches(SudokuScreen)
        await user.press("1")
        await user.sees("To do   3")
        await user.click("Quit")
        await user.click("Leave (y)")
        await user.click("Very easy, pasted")
        await user.sees("To do   3")


async def test_a_low_score_leads_to_the_lesson_which_steps_and_is_in_the_help(server):
    async with signed_in(server.url) as user:
        screen = await user.play(SHORT_RUN)
        await user.press("question_mark")
        await user.click("Watch the video (v)")
        await user.sees("Playing")
        await user.press("space", "r", "right", "right", "left")
        await user.sees("Paused")
        await user.press("escape")
        await user.sees("The timer is stopped")
        await user.press("space")
        for _ in range(13):
            await user.app.connection.act(screen.state.room, Enter(**wrong_entry(NEARLY_DONE)))
        await user.sees("Score   35")
        for key in f"1e2e4e{SOLUTION[80]}":  # All at once, as over a link that stalled.
            user.app.post_message(events.Key(key, key))
        await user.sees("Watch this video on how to play")
        await user.click("Watch the video")
        await user.reaches(SudokuLesson)
        await user.sees("Playing")


async def test_a_spectator_follows_the_run_and_cannot_play(server):
    bo = await server.player("bo")
    room = (await bo.ask("create_room", game="sudoku", source="pasted", puzzle=NEARLY_DONE))["room"]
    async with signed_in(server.url) as user:
        await user.play(WatchRoom(room=room))
        await user.press("9", "i", "n", "space")
        await bo.act(room, "enter", row=1, column=1, digit=1)
        await user.sees("To do   3")
        await user.sees("watching bo")
        assert "Hint" not in user.text()


async def test_a_long_hint_can_be_read_to_its_end_in_the_smallest_terminal(server, monkeypatch):
    step = Explanation(
        text="Then r1c1 is not 2. " * 30 + "So ends.", area=[], cells=[], targets=[0]
    )
    chain = HintFound(steps=[step] * 3, eliminates=[[0, 7]], marked_cells=[0], marks=["18"])
    monkeypatch.setattr("server.games.sudoku.game.find_hint", lambda *position: chain)
    async with signed_in(server.url) as user:
        await user.play(SHORT_RUN)
        await user.press("i")
        await user.sees("PgDn shows the rest")
        await user.press("i", "i")
        await user.sees(">178<")
        await user.sees("Score  100")
        await user.press("pagedown", "pagedown")
        await user.sees("ends.")


async def test_choosing_a_daily_puzzle_that_is_over_abandons_nothing(server):
    async with signed_in(server.url) as user:
        connection = user.app.connection
        daily = await connection.request(CreateSudoku(source="daily"))
        await connection.act(daily.room, Abandon())
        kept = (await user.play(SHORT_RUN)).state.room
        await user.press("n")
        await user.click("Daily puzzle")
        await user.sees("This run was abandoned")
        assert [room.room for room in (await connection.request(ListRooms())).rooms] == [kept]


async def test_a_race_has_no_help_and_ends_when_time_is_up(server):
    async with signed_in(server.url) as user:
        services = server.services
        deal = await GAME.deal_race(
            services.dealing.context(GAME, None), SoloTerms("easy"), 600_000
        )
        [session] = services.presence.sessions_of(user.app.player.number)
        seats = seats_for_players(deal, [session.account])
        room = await services.rooms.open(GAME, deal, seats, key="race", event="race:1")
        await user.play(JoinRoom(room=room.id))
        await user.sees("Ends")
        await user.sees("p Pencil  x Erase  f Fill  ? Help  q Quit")
        await room.enforce(Timeout())
        await user.sees("Time is up.")
