"""The question that most games begin with."""

from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item
from client.widgets.text import level_name
from protocol.lobby import GameInfo


async def choose_level(
    page: Page, info: GameInfo, title: str, start: str | None = None
) -> str | None:
    """Ask which of the server's levels to play."""
    items = [
        Item(level_name(level.level), level.level, level.note, level.available)
        for level in info.levels
    ]
    level: str | None = await page.ask(Choose(title, items, start=start))
    return level
