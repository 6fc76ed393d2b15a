"""A tournament for the manager who runs it."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from textual.binding import Binding
from textual.content import Content

from client.admin.tournaments import orders
from client.events.tournaments import tables, wording
from client.events.tournaments.page import TournamentPage
from client.widgets.text import plain


class ManagedTournamentPage(TournamentPage):
    HELP = f"""
        Players join from their own menu, or you add them. Start it when the room is ready:
        from then on it runs itself, even if you close this client.

        Press Enter on a row of a round to correct its result, or on a player in the standings
        to withdraw them, bring them back or give them time. Each change is audited.

        {tables.TIE_BREAKS_EXPLAINED}
    """
    BINDINGS = [
        Binding("s", "start", "Start", tooltip="Start it, or the next round now"),
        Binding("a", "add", "Add", tooltip="Enter players, a group or computers"),
        Binding("m", "manage", "Manage", tooltip="Pause, pace, add time, finish or cancel"),
        Binding("e", "export", "Export", tooltip="Save the results as a page or a spreadsheet"),
    ]

    def second_line(self) -> Content:
        event = self.event
        if wording.is_over(event.status):
            return self.verdict()
        if event.status == "open" and len(event.standings) < 2:
            return plain("Players join under Tournaments in their menu. Or press a to add them.")
        when = "Started now, it" if event.status == "open" else "It"
        return plain(f"{when} should end {wording.should_end(event.seconds_left)}.")

    async def open_row(self, entrants: Sequence[int]) -> None:
        if isinstance(self.view, int):
            await orders.correct(self, self.view, entrants)
        elif not wording.is_over(self.event.status):
            await orders.for_entrant(self, entrants[0])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not self.received or action not in ("start", "add", "manage", "export"):
            return super().check_action(action, parameters)
        event = self.event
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
        self._order(orders.manage)

    def action_export(self) -> None:
        self._order(orders.export_results)

    def _order(self, order: Callable[[TournamentPage], Coroutine[Any, Any, None]]) -> None:
        if self.is_active:
            self.attempt(order(self), only="order")
