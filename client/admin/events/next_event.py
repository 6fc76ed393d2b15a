"""A new event that follows from an earlier one."""

from collections.abc import Sequence

from client.admin.events import questions
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item


async def choose_next(page: Page, event: str, placed: int, own: Sequence[Item] = ()) -> None:
    """`placed` is how many could go on. The values of its `own` items are async functions."""
    # Here, since both of those pages lead back to this question.
    from client.admin.events.races import start_race
    from client.admin.events.tournaments.form import TournamentForm

    waiting = "" if placed else "Once it has finished"
    items = [
        *own,
        Item("A tournament for the best", "tournament", waiting or "Seeded by place", placed > 0),
        Item("A race for the best", "race", waiting, placed > 0),
    ]
    if not event.startswith("series:"):
        items.insert(0, Item("Add it to a series", "series"))
    chosen = await page.ask(Choose("What next?", items))
    if chosen == "series":
        await questions.add_to_series(page, event)
    elif callable(chosen):
        await chosen()
    elif chosen and (earlier := await questions.ask_top(page, event, placed)):
        if chosen == "race":
            await start_race(page, earlier)
        else:
            page.app.push_screen(TournamentForm(earlier=earlier))
