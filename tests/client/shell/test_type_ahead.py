"""Keys that arrive faster than screens open."""

from textual.binding import Binding
from textual.widgets import Static

from client.games.cube.screen import CubeScreen
from client.games.hangman.screen import HangmanScreen
from client.shell.page import Page
from protocol.sudoku import CreateSudoku
from tests.support.hangman import use_file
from tests.support.screens import signed_in


async def test_each_key_reaches_the_screen_it_was_meant_for(server):
    async with signed_in(server.url) as user:
        play = cube = novice = play_o = "1"
        user.burst(play, cube, novice, play_o, "right", "enter")
        screen = await user.reaches(CubeScreen)
        await user.until(lambda: screen.view["moves"])
        assert screen.view["moves"][0] == "Ab1"


async def test_a_guess_typed_before_the_word_is_dealt_counts_once(server):
    await use_file(server, "lion\tThe lion roars.")
    async with signed_in(server.url) as user:
        play, hangman, easy = "1", "2", "1"
        user.burst(play, hangman, easy, "l", "enter")
        screen = await user.reaches(HangmanScreen)
        await user.sees("The LXXX roars.")
        assert screen.state.seq == 1


async def test_keys_and_clicks_take_effect_in_the_order_they_were_made(server):
    class Pad(Static):
        def on_click(self):
            self.screen.done.append("click")

    class Notes(Page):
        BINDINGS = [Binding("a", "note")]
        done = []

        def compose_body(self):
            yield Pad("the pad")

        def action_note(self):
            self.done.append("key")

    async with signed_in(server.url) as user:
        await user.app.push_screen(page := Notes())
        await user.sees("the pad")
        pad = user.place_of("the pad")
        user.burst("a", pad, "a", "a", pad, pad, "a")
        await user.until(lambda: len(page.done) == 7)
        assert page.done == ["key", "click", "key", "key", "click", "click", "key"]


async def test_a_question_that_was_just_answered_is_not_asked_again(server):
    async with signed_in(server.url) as user:
        screen = await user.play(CreateSudoku(level="easy"))
        user.burst("i", "y", "i")
        await user.until(lambda: screen.view["hint"] and screen.view["hint"]["step"] == 2)
        assert user.screen is screen
