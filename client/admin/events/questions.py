"""What a manager is asked of any event: where to export it, and what is to follow it."""

import re
from typing import Any

from client.admin.events import export
from client.admin.groups.questions import all_groups, group_item
from client.events.tournaments import wording
from client.shell.dialogs import Choose, Prompt
from client.shell.file_picker import pick_to_save
from client.shell.page import Page
from client.widgets.menu import Item
from protocol.errors import Code, Refusal
from protocol.races import Earlier
from protocol.series import AddToSeries, CreateSeries, ListSeries, Series
from protocol.tournaments import MAX_ENTRANTS, MAX_NAME

_USUAL_TOP = 8


async def export_results(page: Page, report: export.Report) -> None:
    items = [Item("A page to print", ".html", "HTML"), Item("A spreadsheet", ".csv", "CSV")]
    if not (suffix := await page.ask(Choose("Export the results", items))):
        return
    if path := await pick_to_save(page, "Export the results", report.file_stem + suffix):
        path = path if path.suffix else path.with_suffix(suffix)
        export.save(report, path)
        page.flash(f"Saved {path}.", "good")


async def group_items(page: Page) -> list[Item]:
    """Each has its group's name as its value."""
    return [group_item(group, group.name) for group in await all_groups(page.connection)]


async def ask_top(page: Page, event: str, players: int) -> Earlier | None:
    usual = str(min(_USUAL_TOP, players))
    typed = await page.ask(Prompt("The best go on", f"How many of the {players}?", value=usual))
    return Earlier(event=event, top=max(int(number(typed, "players")), 1)) if typed else None


async def new_series(page: Page) -> Series | None:
    name = await page.ask(Prompt("New series", "Its name.", max_length=MAX_NAME))
    return await page.connection.request(CreateSeries(name=name)) if name else None


async def add_to_series(page: Page, event: str) -> None:
    listed = (await page.connection.request(ListSeries())).series
    items = [Item(row.name, row.series, wording.counted(row.events, "event")) for row in listed]
    question = Choose("Add it to a series", [*items, Item("A new series", "new")])
    chosen: Any = await page.ask(question) if items else "new"
    if chosen == "new":
        chosen = (made := await new_series(page)) and made.series
    if chosen:
        series = await page.connection.request(AddToSeries(series=chosen, event=event))
        page.flash(f"It counts for {series.name}.", "good")


def number(typed: str, what: str) -> float:
    written = typed.strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", written) or float(written) > MAX_ENTRANTS:
        raise Refusal(Code.BAD_REQUEST, f"Give the {what} as a number up to {MAX_ENTRANTS}.")
    return float(written)
