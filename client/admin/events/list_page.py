"""Tournaments, races and series, for a manager."""

from client.admin.events import questions
from client.admin.events.races import RacesScreen
from client.admin.events.series import ManagedSeries
from client.admin.events.tournaments.form import TournamentForm
from client.admin.events.tournaments.page import ManagedTournamentPage
from client.events.projector.screen import Projector
from client.events.tournaments.list_page import TournamentsPage
from client.shell.page import Page
from client.widgets.menu import Entry, Item, Menu


class ManageEvents(TournamentsPage):
    TITLE = "Tournaments and races"
    HELP = """
        Create a tournament, or choose one to run it, project it or export its results.

        A series adds up tournaments and races: those of one evening, or of a whole term.
    """

    def first_entries(self) -> list[Entry]:
        entries: list[Entry] = [
            Item("New tournament", TournamentForm),
            Item("Races", RacesScreen, "Start one, or look back"),
        ]
        if self.app.server_revision:
            entries += [
                Item("New series", ManagedSeries, "Adds up several events"),
                Item("Projector", Projector, "Follows whatever is on"),
            ]
        return entries

    def page_for(self, event: str) -> Page:
        kind, _, number = event.partition(":")
        return (ManagedSeries if kind == "series" else ManagedTournamentPage)(int(number))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.value is ManagedSeries:
            self.attempt(self._new_series(), only="open")
        elif callable(event.value) and self.is_active:
            self.app.push_screen(event.value())

    async def _new_series(self) -> None:
        if series := await questions.new_series(self):
            self.app.push_screen(ManagedSeries(series.series))
