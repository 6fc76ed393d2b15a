"""Choosing what several players get, for a race or an assignment, from what the games offer."""

from dataclasses import dataclass, replace
from typing import Any

from client.admin.uploading import choose_file
from client.games.registry import game_title
from client.managing import wording
from client.shell.dialogs import Choose
from client.shell.form import Field, Form
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import shortened
from protocol.errors import Code, Refusal
from protocol.solo import ListSoloOffers, SoloChoice, SoloOffer, SoloOption

_USUAL_FILE = "The usual ones"
_ANY_LEVEL = "Any"
_NAME_CELLS = 40


@dataclass(frozen=True)
class Solo:
    offer: SoloOffer
    choice: SoloChoice
    file_name: str = ""

    @property
    def game(self) -> str:
        return self.offer.game

    def choosing(self, **fields: Any) -> "Solo":
        return replace(self, choice=SoloChoice(**{**dict(self.choice), **fields}))


async def choose_solo(
    page: Page, title: str, *, racing: bool, verb: str = "Next", start: Solo | None = None
) -> Solo | None:
    """None if the manager cancels. `start` opens the form again as it was left."""
    solo = start or await _choose_game(page, title, racing)
    row: object = "done"
    while solo is not None:
        heading = f"{title}: {game_title(solo.game)}"
        row = await page.ask(Choose(heading, _rows(solo, verb), start=row))
        if row is None or row == "done":
            return solo if row else None
        solo = await _change(page, solo, row)
    return None


async def _choose_game(page: Page, title: str, racing: bool) -> Solo | None:
    offered = (await page.connection.request(ListSoloOffers())).offers
    offers = [offer for offer in offered if (offer.race if racing else offer.work)]
    if not offers:
        raise Refusal(Code.UNAVAILABLE, "No game on this server offers that.")
    items = [Item(game_title(offer.game), offer, offer.unit.capitalize()) for offer in offers]
    offer = await page.ask(Choose(f"{title}: which game?", items))
    return None if offer is None else _without_file(Solo(offer, SoloChoice()))


def _without_file(solo: Solo) -> Solo:
    first_level = solo.offer.levels[0].name if solo.offer.levels else None
    return replace(solo.choosing(file=None, level=solo.choice.level or first_level), file_name="")


def _rows(solo: Solo, verb: str) -> list[Entry]:
    offer, choice = solo.offer, solo.choice
    rows: list[Entry] = []
    if offer.file_kind:
        source = shortened(solo.file_name, _NAME_CELLS) or _USUAL_FILE
        rows.append(Item(f"{offer.unit.capitalize()} from", "file", source))
    if offer.levels:
        labels = {level.name: level.label for level in offer.levels}
        rows.append(Item("Level", "level", labels.get(choice.level or "", _ANY_LEVEL)))
    usual = "All of a list, or the usual number" if choice.file else "The usual number"
    rows.append(Item(f"How many {offer.unit}", "count", str(choice.count or usual)))
    for switch in offer.switches:
        rows.append(Item(switch.label, switch, wording.on_or_off(switch.name in choice.switches)))
    return [*rows, Heading(), Item(verb, "done")]


async def _change(page: Page, solo: Solo, row: object) -> Solo:
    if isinstance(row, SoloOption):
        return solo.choosing(switches=sorted(set(solo.choice.switches) ^ {row.name}))
    if row == "level":
        levels = [Item(level.label, level.name) for level in solo.offer.levels]
        if solo.choice.file:
            levels.append(Item(_ANY_LEVEL, ""))
        level = await page.ask(Choose("Level", levels, start=solo.choice.level or ""))
        return solo if level is None else solo.choosing(level=level or None)
    if row == "count":
        return await _change_count(page, solo)
    return await _change_file(page, solo)


async def _change_count(page: Page, solo: Solo) -> Solo:
    async def accept(count: str) -> Solo:
        return solo.choosing(count=int(count) if count else None)

    now = str(solo.choice.count or "")
    field = Field("How many", now, "leave empty for the usual", digits_only=True, max_length=4)
    return await page.ask(Form(solo.offer.unit.capitalize(), "", [field], accept)) or solo


async def _change_file(page: Page, solo: Solo) -> Solo:
    if solo.choice.file:
        items = [Item("Another file…", "other"), Item(_USUAL_FILE, "usual")]
        answer = await page.ask(Choose(solo.file_name, items))
        if answer != "other":
            return _without_file(solo) if answer else solo
    file = await choose_file(page, solo.offer.file_kind or "")
    return replace(solo.choosing(file=file.file, level=None), file_name=file.name) if file else solo
