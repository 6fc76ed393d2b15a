"""A phone, upright and on its side, by taps alone."""

import pytest
from textual.binding import Binding
from textual.events import Paste

from client.player.app import PlayerApp
from client.player.main_menu import MainMenu
from client.shell.page import Page
from client.widgets.table import Sheet, _widths
from tests.support.screens import running, signed_in


@pytest.mark.parametrize("size", [(40, 30), (72, 15)])
async def test_menus_help_and_exit_are_tapped(server, size):
    async with signed_in(server.url, "María Fernanda Gutiérrez Salcedo y Pérez", size) as user:
        await user.click("Play game")
        await user.click("Hangman")
        await user.sees("Easy")
        await user.click("Cancel")
        await user.click("Help")
        await user.click("Close")
        await user.click("Back")
        await user.reaches(MainMenu)
        await user.click("Exit game")
        await user.click("Stay (n)")
        await user.click("Exit game")
        await user.click("Exit (y)")
        await user.until(lambda: user.app.return_code == 0)


async def test_what_a_function_key_does_is_in_a_menu(server):
    async with signed_in(server.url) as user:
        await user.click("Lobby")
        await user.sees("Quick pairing")
        await user.press("ctrl+o")
        await user.click("Chat  ")
        await user.sees("Enter sends your line")


async def test_no_scrollbar_hides_a_text_that_is_too_long_for_its_field(server):
    async with running(PlayerApp(server.url), (40, 30)) as user:
        user.app.post_message(Paste("María Fernanda Gutiérrez Salcedo y Pérez"))
        await user.sees("Gutiérrez")
        await user.pilot.pause()
        await user.sees("Gutiérrez")


def test_a_wide_table_shortens_names_and_then_leaves_columns_out():
    sheet = Sheet(["Rank", "Player", "Number"], [[1, "x" * 40, 2]], optional=["Number"])
    assert _widths(sheet, 80) == {0: 4, 1: 40, 2: 6}
    assert _widths(sheet, 36) == {0: 4, 1: 20, 2: 6}
    assert _widths(sheet, 28) == {0: 4, 1: 20}


async def test_what_may_cost_takes_two_taps_unless_a_finger_has_room(server):
    class Shop(Page):
        BINDINGS = [Binding("f2", "buy", "Buy")]
        COSTLY = ("buy",)
        bought = 0

        def action_buy(self):
            self.bought += 1

    async with running(PlayerApp(server.url), (90, 18)) as user:
        user.app.touch = True
        await user.app.push_screen(shop := Shop())
        await user.click("F2 Buy")
        await user.sees("Tap Buy again")
        assert shop.bought == 0
        await user.click("F2 Buy")
        await user.until(lambda: shop.bought == 1)
        await user.pilot.resize_terminal(82, 47)
        await user.until(lambda: "Buy" in user.lines()[-2] and "F2" in user.lines()[-1])
        await user.click("Buy")
        await user.until(lambda: shop.bought == 2)
