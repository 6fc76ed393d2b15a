"""A manager's races on screen: start one for a group, and follow or steer any."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from client.admin.events import questions, reports
from client.admin.events.next_event import choose_next
from client.admin.groups.questions import choose_group_or_all
from client.admin.solo_form import choose_solo
from client.events.projector.screen import Projector
from client.events.races import wording
from client.events.races.questions import choose_limit, choose_race
from client.events.races.screen import RaceScreen
from client.games.registry import game_title
from client.shell.dialogs import Confirm
from client.shell.menu_page import CardPage
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item, Menu
from client.widgets.text import plain
from protocol import races as wire
from protocol.errors import Refusal

_START = "start"
_WARNING = "Those who are here leave what they are doing. Their games are kept."
_MORE_SECONDS = 60


class RacesScreen(CardPage):
    TITLE = "Races"
    HELP = """
        A race takes each player of a group who is online, and in no other race or tournament
        game, straight to its countdown. Their other games are kept. Latecomers can join with the
        time that is left. Managers are left out.

        Choose a race to see its standings, give it more time, finish it or export it.
    """

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")

    async def _load(self) -> None:
        races = (await self.connection.request(wire.ListRaces())).races
        entries: list[Entry] = [Item("Start a race", _START, "For a group, or everyone online")]
        if races:
            entries.append(Heading("Latest races"))
        entries += [Item(game_title(race.game), race.race, wording.listed(race)) for race in races]
        self.menu.show(entries)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.value == _START:
            self.attempt(start_race(self), only="start")
        elif self.is_active:
            self.app.push_screen(ManagedRace(event.value))


async def start_race(page: Page, earlier: wire.Earlier | None = None) -> None:
    if not page.app.server_revision:
        await _race_everyone(page)
        return
    group = "" if earlier else await choose_group_or_all(page, "Who races?")
    solo = None if group is None else await choose_solo(page, "Race", racing=True, verb="Next")
    if solo and (seconds := await choose_limit(page)):
        terms = wire.RaceGroup(
            game=solo.game,
            choice=solo.choice,
            seconds=seconds,
            group=group or None,
            earlier=earlier,
        )
        await _start_when_ready(page, terms)


async def _start_when_ready(page: Page, terms: wire.RaceGroup) -> None:
    if await page.ask(WhoIsHere(wire.ListWhoIsHere(group=terms.group, earlier=terms.earlier))):
        page.app.push_screen(ManagedRace((await page.connection.request(terms)).race, terms))


async def _race_everyone(page: Page) -> None:
    """All that release 1.0.0's server offers."""
    if (terms := await choose_race(page)) is None:
        return
    if await page.ask(Confirm("Start the race now?", _WARNING, yes="Start")):
        race = await page.connection.request(wire.RaceEveryone(**terms.model_dump()))
        page.app.push_screen(ManagedRace(race.race))


class WhoIsHere(Confirm):
    """It keeps up with those who arrive."""

    def __init__(self, request: wire.ListWhoIsHere) -> None:
        super().__init__("Start the race now?", _WARNING, yes="Start", no="Not yet")
        self._request = request
        self._names = Static()

    def compose_fields(self) -> ComposeResult:
        self._names.styles.margin = (0, 0, 1, 0)
        yield self._names

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        while True:
            try:
                who = await self.app.connection.request(self._request)
            except Refusal as refusal:
                self._names.update(plain(refusal.message, "$bad"))
                return
            lists = [("Here", who.here, "$good"), ("In another game", who.busy, "$accent")]
            lines = [
                plain(f"{title} ({len(names)}): ", f"bold {colour}") + plain(", ".join(names))
                for title, names, colour in (*lists, ("Away", who.away, "$bad"))
                if names or title == "Here"
            ]
            self._names.update(Content("\n").join(lines))
            await asyncio.sleep(1)


class ManagedRace(RaceScreen):
    """With the `terms` that it was started on, it can be run again."""

    WATCHES_EVERYONE = True
    BINDINGS = [
        Binding("t", "extend", "Add a minute"),
        Binding("f", "finish", "Finish now", tooltip="Call time; the places stand"),
        Binding("c", "call_off", "Cancel", tooltip="Stop the race with no places"),
        Binding("n", "next", "Next", tooltip="Add it to a series, repeat it, or take its best on"),
        Binding("e", "export", "Export", tooltip="Save the results as a page or a spreadsheet"),
        Binding("p", "project", "Projector", tooltip="Show it to the room"),
    ]

    def __init__(self, race_id: int, terms: wire.RaceGroup | None = None) -> None:
        super().__init__(race_id)
        self._terms = terms

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        status = self.race.status if self.race else None
        new = self.app.server_revision > 0
        return {
            "join": False,
            "next": new and status == "finished",
            "export": new and status == "finished",
            "project": new,
            "start": status == "open",
            "extend": status == "playing",
            "finish": status == "playing",
            "call_off": status in ("open", "countdown", "playing"),
        }.get(action, super().check_action(action, parameters))

    def action_extend(self) -> None:
        self.attempt(self.send(wire.AddRaceTime(race=self.race_id, seconds=_MORE_SECONDS)))

    def action_finish(self) -> None:
        question = Confirm("Finish the race now?", "The places stand as they are.", careful=True)
        self.attempt(self._send_if_confirmed(question, wire.FinishRace(race=self.race_id)))

    def action_call_off(self) -> None:
        question = Confirm("Cancel the race?", "It ends with no places.", careful=True)
        self.attempt(self._send_if_confirmed(question, wire.CancelRace(race=self.race_id)))

    def action_next(self) -> None:
        again = []
        if self._terms:
            again = [
                Item("Another on the same terms", partial(_start_when_ready, self, self._terms))
            ]
        racers = self.race.racers if self.race else 0
        self.attempt(choose_next(self, f"race:{self.race_id}", racers, again), only="order")

    def action_export(self) -> None:
        self.attempt(self._export(), only="order")

    def action_project(self) -> None:
        if self.is_active:
            self.app.push_screen(Projector(f"race:{self.race_id}"))

    async def _export(self) -> None:
        results = await self.connection.request(wire.ShowRaceResults(race=self.race_id))
        await questions.export_results(self, reports.of_race(results))

    async def _send_if_confirmed(
        self, question: Confirm, request: wire.FinishRace | wire.CancelRace
    ) -> None:
        if await self.ask(question):
            await self.connection.request(request)
