"""The tournaments, for a manager."""

from client.admin.tournaments.form import NewTournament
from client.admin.tournaments.page import ManagedTournamentPage
from client.events.tournaments.list_page import TournamentsPage
from client.widgets.menu import Entry, Item, Menu

_NEW = "new"


class ManageTournaments(TournamentsPage):
    HELP = "Create a tournament, or choose one to run it, project it or export its results."

    def first_entries(self) -> list[Entry]:
        return [Item("New tournament", _NEW)]

    def page_for(self, tournament: int) -> ManagedTournamentPage:
        return ManagedTournamentPage(tournament)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.value == _NEW and self.is_active:
            self.app.push_screen(NewTournament())
