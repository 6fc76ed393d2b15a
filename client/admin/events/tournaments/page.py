"""A tournament for the manager who runs it."""

from collections.abc import Callable, Coroutine
from typing import Any

from textual.binding import Binding
from textual.content import Content

from client.admin.events import questions, reports
from client.admin.events.next_event import choose_next
from client.admin.events.tournaments import orders, rulings
from client.events.tournaments import tables, wording
from client.events.tournaments.page import LAST_BINDINGS, TournamentPage
from client.widgets.menu import Item
from client.widgets.text import plain
from protocol.tournaments import Pairing


class ManagedTournamentPage(TournamentPage):
    HELP = f"""
        Players join from their own menu, or you add them. Start it when the room is ready:
        from then on it runs itself, even if you close this client.

        Press Enter on a pairing to watch it or correct its result; in the round to come, to swap
        its players or choose the bye. Press Enter on a player for their games, their seed, a
        half-point bye, whom to keep them from, prizes, or to withdraw them. Each change is audited.

        {tables.TIE_BREAKS_EXPLAINED}
    """
    BINDINGS = [
        Binding("s", "start", "Start", tooltip="Start it, or the next round now"),
        Binding("a", "add", "Add", tooltip="Enter players, a group or computers"),
        Binding("m", "manage", "Manage", tooltip="Edit, pause, call time, finish and more"),
        Binding("n", "next", "Next", tooltip="Add it to a series, repeat it, or take its best on"),
        Binding("e", "export", "Export", tooltip="Save the results as a page or a spreadsheet"),
        *reversed(LAST_BINDINGS),
    ]

    def second_line(self) -> Content:
        event = self.event
        if wording.is_over(event.status):
            return self.verdict()
        if event.status == "open" and len(event.standings) < 2:
            return plain("Players join under Tournaments in their menu. Or press a to add them.")
        when = "Started now, it" if event.status == "open" else "It"
        return plain(f"{when} should end {wording.should_end(event.seconds_left)}.")

    async def open_row(self, entrant: int, pairing: Pairing | None) -> None:
        if pairing:
            await rulings.for_pairing(self, pairing)
        elif isinstance(self.view, int):
            await rulings.correct_points(self, self.view, entrant)
        else:
            await rulings.for_entrant(self, entrant)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not self.received or action not in ("start", "add", "manage", "next", "export"):
            return super().check_action(action, parameters)
        event = self.event
        if action == "next":
            return self.app.server_revision > 0
        if action == "export":
            return event.round > 0
        if action == "start":
            between = event.status == "playing" and tables.latest_round(event) > event.round
            return between or event.status == "open"
        return not wording.is_over(event.status)

    def action_start(self) -> None:
        self._order(orders.start)

    def action_add(self) -> None:
        self._order(orders.add)

    def action_manage(self) -> None:
        self._order(lambda page: orders.manage(page, lambda: self._open_form(editing=True)))

    def action_next(self) -> None:
        self._order(lambda _: self._next())

    def action_export(self) -> None:
        self._order(lambda _: self._export())

    async def _next(self) -> None:
        async def repeat() -> None:
            self._open_form(editing=False)

        placed = len(self.event.standings) if self.event.status == "finished" else 0
        again = Item("Another on the same terms", repeat)
        await choose_next(self, f"tournament:{self.tournament}", placed, [again])

    async def _export(self) -> None:
        event = await reports.whole_tournament(self.connection, self.tournament)
        await questions.export_results(self, reports.of_tournament(event))

    def _open_form(self, *, editing: bool) -> None:
        from client.admin.events.tournaments.form import TournamentForm  # It opens this page.

        self.app.push_screen(TournamentForm(self.event, editing=editing))

    def _order(self, order: Callable[[TournamentPage], Coroutine[Any, Any, None]]) -> None:
        if self.is_active:
            self.attempt(order(self), only="order")
