"""The questions before a race."""

from client.games.levels import choose_level
from client.games.registry import PACKAGES, game_title
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item
from protocol.lobby import ListGames
from protocol.races import DEFAULT_SECONDS, CreateRace

_MINUTES = (2, 3, 5, 10, 15, 20, 30, 60)


async def choose_race(page: Page) -> CreateRace | None:
    games = [
        Item(game_title(info.game), info, "" if info.open else "Closed just now", info.open)
        for info in (await page.connection.request(ListGames())).games
        if info.contest == "race" and info.game in PACKAGES
    ]
    info = await page.ask(Choose("A race in which game?", games))
    level = info and await choose_level(page, info, "At which level?")
    if not info or not level:
        return None
    limits = [Item(f"{minutes} minutes", 60 * minutes) for minutes in _MINUTES]
    seconds = await page.ask(Choose("With what time limit?", limits, start=DEFAULT_SECONDS))
    return CreateRace(game=info.game, level=level, seconds=seconds) if seconds else None
