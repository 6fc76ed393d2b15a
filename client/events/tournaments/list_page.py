"""Coming, running and past tournaments."""

from client.events.tournaments import wording
from client.events.tournaments.page import TournamentPage
from client.shell.menu_page import CardPage
from client.widgets.menu import Entry, Heading, Item, Menu
from client.widgets.text import plain
from protocol.tournaments import ListTournaments, TournamentSummary

REFRESH_SECONDS = 3
_NAME_COLUMNS = 24
_OLDER = "older"
_GROUPS = {"Open for entries": ("open",), "Under way": ("playing", "paused")}
_ENTRIES = {"in": "you are in", "absent": "you missed a game", "withdrawn": "you withdrew"}


class TournamentsPage(CardPage):
    TITLE = "Tournaments"
    EMPTY = "There are no tournaments yet. A manager creates them."
    DEFAULT_CSS = "TournamentsPage .card { width: 78; }"

    def __init__(self) -> None:
        super().__init__()
        self._pages = 1
        self._shown: list[Entry] | None = None

    def first_entries(self) -> list[Entry]:
        return []

    def page_for(self, tournament: int) -> TournamentPage:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_interval(REFRESH_SECONDS, self._refresh)

    def on_screen_resume(self) -> None:
        self._refresh()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.value == _OLDER:
            self._pages += 1
            self._refresh()
        elif isinstance(event.value, int) and self.is_active:
            self.app.push_screen(self.page_for(event.value))

    def _refresh(self) -> None:
        if self.is_active and self.app.player:
            self.attempt(self._load(), only="load")

    async def _load(self) -> None:
        rows: list[TournamentSummary] = []
        before = None
        for _ in range(self._pages):
            page = await self.connection.request(ListTournaments(before=before))
            rows += page.tournaments
            if (before := page.next) is None:
                break
        entries = self.first_entries()
        for title, statuses in (*_GROUPS.items(), ("Past", ("finished", "cancelled"))):
            if items := [_item(row) for row in rows if row.status in statuses]:
                entries += [Heading(title), *items]
        if before is not None:
            entries.append(Item("Older…", _OLDER))
        if entries != self._shown:
            self._shown = entries
            self.menu.show(entries or [Item(self.EMPTY, None, enabled=False)])


def _item(row: TournamentSummary) -> Item:
    notes = [row.summary, wording.counted(row.players, "player")]
    if wording.is_over(row.status):
        notes.append("cancelled" if row.status == "cancelled" else wording.date(row.created_at))
    elif row.entry:
        notes.append(_ENTRIES.get(row.entry, row.entry))
    label = plain(row.name).truncate(_NAME_COLUMNS, ellipsis=True).plain
    return Item(label, row.tournament, " · ".join(notes))
