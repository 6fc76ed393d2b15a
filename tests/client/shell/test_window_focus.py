"""Players look at another window while they wait for a race or an opponent."""

from textual.events import AppBlur, AppFocus

from protocol.hangman import CreateHangman
from tests.support.hangman import use_file
from tests.support.screens import signed_in


async def test_a_game_that_opened_behind_another_window_takes_keys(server):
    await use_file(server, "lion\tThe lion roars.")
    async with signed_in(server.url) as user:
        user.app.post_message(AppBlur())
        await user.press()
        await user.play(CreateHangman(level="easy"))
        await user.sees("The XXXX roars.")
        user.app.post_message(AppFocus())
        await user.press("l", "enter")
        await user.sees("The LXXX roars.")
