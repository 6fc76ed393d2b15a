"""One person at home meets a simple program."""

import re

from client.games.cube.screen import CubeScreen
from client.player.app import PlayerApp
from client.player.main_menu import MainMenu
from client.shell.help import HelpScreen
from tests.support.screens import running, signed_in

FOR_MANY = re.compile(r"group|series|guest", re.IGNORECASE)
# A key of the menu, and what shows that its page has loaded.
PAGES = {
    "1": "Nobody is waiting",
    "2": "No games yet",
    "3": "Nobody is here yet",
    "t": "Not played",
    "5": "Only you",
    "6": "Tournaments",
    "7": "Theme",
}


async def test_the_menu_begins_with_four_items_and_a_game_is_five_keys_from_the_name(server):
    async with running(PlayerApp(server.url)) as user:
        await user.type("ada")
        await user.press("enter")
        await user.sees("Exit game")
        first = user.place_of("1  Play game")[1]
        assert [line.strip() for line in user.lines()[first : first + 5]] == [
            "1  Play game",
            "2  Your statistics",
            "3  Display top 10",
            "4  Exit game",
            "",
        ]
        await user.press(*["enter"] * 4)
        assert (await user.reaches(CubeScreen)).is_my_turn()


async def test_no_page_or_its_help_speaks_of_groups_series_or_guests(server):
    # A large window says the most, and shows all of each help.
    async with signed_in(server.url, size=(140, 42)) as user:

        async def read(words):
            await user.sees(words)
            page = user.screen
            assert not FOR_MANY.search(user.text())
            await user.press("f1")
            await user.reaches(HelpScreen)
            assert not FOR_MANY.search(user.text() + page.help_text())
            await user.press("escape")

        await read("Exit game")
        for key, words in PAGES.items():
            await user.press(key)
            await user.no_longer_sees("Exit game")
            await read(words)
            await user.press("escape")
            await user.reaches(MainMenu)
