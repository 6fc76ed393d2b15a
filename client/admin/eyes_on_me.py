"""Covering players' screens, and lifting the cover."""

from client.admin.groups.questions import choose_group_or_all
from client.managing import wording
from client.shell.dialogs import Choose
from client.shell.form import Field, Form
from client.shell.page import Page
from client.widgets.menu import Item
from protocol.covers import Covers, CoverScreens, LiftCovers, ListCovers
from protocol.managing import MAX_ANNOUNCEMENT_LENGTH


async def eyes_on_me(page: Page) -> None:
    covers: Covers | None = await page.connection.request(ListCovers())
    if not (covers and wording.covered(covers)):
        covers = await _cover(page)
    while covers and (whose := wording.covered(covers)):
        singly = covers.groups if covers.everyone or len(covers.groups) > 1 else []
        items = [
            Item("Lift it", LiftCovers(), "Their clocks go on"),
            *(Item(f"Lift it for {group}", LiftCovers(group=group)) for group in singly),
            Item("Leave it on", "leave", "Until you lift it, or sign out"),
            Item("Cover others too…", "more"),
        ]
        choice: object = await page.ask(
            Choose("Eyes on me", items, f"Screens are covered for {whose}.")
        )
        if choice == "more":
            covers = await _cover(page) or covers
        elif isinstance(choice, LiftCovers):
            covers = await page.connection.request(choice)
        else:
            return


async def _cover(page: Page) -> Covers | None:
    if (group := await choose_group_or_all(page, "Eyes on me: whose?")) is None:
        return None

    async def cover(text: str) -> Covers:
        return await page.connection.request(CoverScreens(text=text, group=group or None))

    fields = [Field("Message", "", "Eyes on me, please.", max_length=MAX_ANNOUNCEMENT_LENGTH)]
    text = f"It covers the screens of {group or 'every player'}, and stops their clocks."
    return await page.ask(Form("Eyes on me", text, fields, cover, verb="Cover"))
