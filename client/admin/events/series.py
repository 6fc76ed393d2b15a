"""A series, for a manager."""

from collections.abc import Coroutine
from typing import Any

from textual.binding import Binding

from client.admin.events import questions, reports
from client.admin.events.next_event import choose_next
from client.events.races import wording as race_wording
from client.events.series.page import SeriesPage
from client.events.series.tables import points_by_place
from client.events.tournaments import wording
from client.games.registry import game_title
from client.shell.dialogs import Choose, Confirm
from client.shell.form import Field, Form
from client.widgets.menu import Entry, Heading, Item
from protocol import series as wire
from protocol.base import Request
from protocol.errors import Code, Refusal
from protocol.races import ListRaces
from protocol.tournaments import MAX_NAME, ListTournaments


class ManagedSeries(SeriesPage):
    BINDINGS = [
        Binding("a", "add", "Add", tooltip="Add a tournament or a race"),
        Binding("m", "manage", "Manage", tooltip="Its name and points; remove an event; delete it"),
        Binding("n", "next", "Next", tooltip="A new event for its best"),
        Binding("e", "export", "Export", tooltip="Save the tables as a page or a spreadsheet"),
    ]

    def action_add(self) -> None:
        if self.series:
            self._order(self._add(self.series))

    def action_manage(self) -> None:
        if self.series:
            self._order(self._manage(self.series))

    def action_next(self) -> None:
        if self.series:
            self._order(choose_next(self, f"series:{self.series_id}", len(self.series.standings)))

    def action_export(self) -> None:
        if self.series:
            self._order(questions.export_results(self, reports.of_series(self.series)))

    def _order(self, work: Coroutine[Any, Any, None]) -> None:
        self.attempt(work, only="order")

    async def _add(self, series: wire.Series) -> None:
        tournaments = [
            Item(
                row.name,
                f"tournament:{row.tournament}",
                f"{wording.date(row.created_at)} · {row.status}",
            )
            for row in (await self.connection.request(ListTournaments())).tournaments
            if row.status != "cancelled"
        ]
        races = [
            Item(f"{game_title(race.game)} race", f"race:{race.race}", race_wording.listed(race))
            for race in (await self.connection.request(ListRaces())).races
            if race.status != "open"
        ]
        held, entries = {each.event for each in series.events}, list[Entry]()
        for title, items in (("Tournaments", tournaments), ("Races", races)):
            if fresh := [item for item in items if item.value not in held]:
                entries += [Heading(title), *fresh]
        if not entries:
            raise Refusal(Code.NOT_FOUND, "There is no other tournament or race to add.")
        if event := await self.ask(Choose("Add an event", entries)):
            await self._send(wire.AddToSeries(series=series.series, event=event))

    async def _manage(self, series: wire.Series) -> None:
        items = [
            Item("Name and points", "edit"),
            Item("Remove an event", "remove", enabled=bool(series.events)),
            Item("Delete the series", "delete", "Its events stay"),
        ]
        match await self.ask(Choose(series.name, items)):
            case "edit":
                await self.ask(self._form(series))
            case "remove":
                events = [Item(each.name, each.event, each.status) for each in series.events]
                if event := await self.ask(Choose("Remove an event", events)):
                    await self._send(wire.RemoveFromSeries(series=series.series, event=event))
            case "delete":
                if await self.ask(Confirm(f"Delete {series.name}?", careful=True)):
                    await self.connection.request(wire.DeleteSeries(series=series.series))
                    self.app.pop_screen()

    def _form(self, series: wire.Series) -> Form[None]:
        async def submit(name: str, best: str, points: str) -> None:
            by_place = points_by_place(points)
            await self._send(
                wire.EditSeries(
                    series=series.series, name=name, best=int(best or 0), points=by_place
                )
            )

        fields = [
            Field("Name", series.name, max_length=MAX_NAME),
            Field("Best that count", str(series.best or ""), "All", digits_only=True, max_length=3),
            Field("Points by place", " ".join(map(str, series.points)), max_length=1000),
        ]
        text = "The last of the points is for every lower place too."
        return Form("Name and points", text, fields, submit, verb="Save")

    async def _send(self, request: Request[wire.Series]) -> None:
        self.show(await self.connection.request(request))
