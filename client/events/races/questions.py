"""The questions before a race."""

from client.games.levels import choose_level
from client.games.registry import PACKAGES, game_title
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item
from protocol.lobby import ListGames
from protocol.races import DEFAULT_SECONDS, CreateRace
from protocol.solo import ListSoloOffers, SoloOffer

_MINUTES = (2, 3, 5, 10, 15, 20, 30, 60)


async def choose_race(page: Page) -> CreateRace | None:
    offers = await _offers(page)
    games = [
        Item(game_title(info.game), info, "" if info.open else "Closed just now", info.open)
        for info in (await page.connection.request(ListGames())).games
        if (info.contest == "race" or info.game in offers) and info.game in PACKAGES
    ]
    if not (info := await page.ask(Choose("A race in which game?", games))):
        return None
    if info.contest == "race":
        level = await choose_level(page, info, "At which level?")
    else:
        offer = offers[info.game]
        levels = [Item(option.label, option.name) for option in offer.levels]
        level = await page.ask(Choose(f"Which {offer.unit}?", levels))
    seconds = level and await choose_limit(page)
    return CreateRace(game=info.game, level=level, seconds=seconds) if level and seconds else None


async def choose_limit(page: Page) -> int | None:
    limits = [Item(f"{minutes} minutes", 60 * minutes) for minutes in _MINUTES]
    return await page.ask(Choose("With what time limit?", limits, start=DEFAULT_SECONDS))


async def _offers(page: Page) -> dict[str, SoloOffer]:
    if not page.app.server_revision:
        return {}
    offers = (await page.connection.request(ListSoloOffers())).offers
    return {offer.game: offer for offer in offers if offer.race and offer.levels}
