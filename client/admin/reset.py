"""Reset game."""

from typing import Literal

from client.shell.dialogs import Choose, Confirm, Notice
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from protocol.managing import GetRules, PlanReset, Reset


async def reset_game(page: Page) -> None:
    games = (await page.connection.request(GetRules())).games
    entries: list[Entry] = [
        *(Item(f"{game.capitalize()} scores", ("scores", game)) for game in games),
        Item("All scores", ("scores", None)),
        Heading(),
        Item("Levels and content", ("defaults", None), "Back to the defaults"),
    ]
    question = "What do you want to reset? You will see what goes before it does."
    choice: tuple[Literal["scores", "defaults"], str | None] | None
    if not (choice := await page.ask(Choose("Reset game", entries, question))):
        return
    what, game = choice
    plan = await page.connection.request(PlanReset(what=what, game=game))
    subject = "levels and content" if what == "defaults" else f"{game or 'all'} scores"
    warning = Confirm(
        f"Reset {subject}?", "\n".join(plan.lines), yes="Reset", no="Keep", careful=True
    )
    if await page.ask(warning):
        page.flash("Backing up, then resetting…", "accent")
        done = await page.connection.request(Reset(what=what, game=game))
        page.clear_flash()
        await page.ask(Notice("Reset", f"Done. The backup is on the host, in\n{done.backup}"))
