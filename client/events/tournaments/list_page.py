"""Coming, running and past tournaments, and the series."""

from client.events.tournaments import wording
from client.shell.menu_page import CardPage
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item, Menu, Remark
from client.widgets.text import shortened
from protocol.series import ListSeries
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
        self._seldom: tuple[list[Entry], list[Entry]] | None = None

    def first_entries(self) -> list[Entry]:
        return []

    async def last_entries(self) -> list[Entry]:
        """They are fetched only as the page comes into view."""
        return []

    def page_for(self, event: str) -> Page:
        """For an item's value, such as `tournament:3`."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_interval(REFRESH_SECONDS, self._refresh)

    def on_screen_resume(self) -> None:
        self._seldom = None
        self._refresh()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.value == _OLDER:
            self._pages += 1
            self._refresh()
        elif isinstance(event.value, str) and self.is_active:
            self.app.push_screen(self.page_for(event.value))

    def _refresh(self) -> None:
        if self.is_active and self.app.player:
            self.attempt(self._load(), only="load" if self._shown is None else "refresh")

    async def _load(self) -> None:
        rows: list[TournamentSummary] = []
        before = None
        for _ in range(self._pages):
            page = await self.connection.request(ListTournaments(before=before))
            rows += page.tournaments
            if (before := page.next) is None:
                break
        self._seldom = self._seldom or (await self._series(), await self.last_entries())
        entries = self.first_entries()
        for title, statuses in _GROUPS.items():
            entries += _group(title, [_item(row) for row in rows if row.status in statuses])
        entries += self._seldom[0]
        entries += _group("Past", [_item(row) for row in rows if wording.is_over(row.status)])
        if before is not None:
            entries.append(Item("Older…", _OLDER))
        entries += self._seldom[1]
        if entries != self._shown:
            self._shown = entries
            self.menu.show(entries or [Remark(self.EMPTY)])

    async def _series(self) -> list[Entry]:
        if not self.app.server_revision:
            return []
        items = [
            Item(
                shortened(row.name, _NAME_COLUMNS),
                f"series:{row.series}",
                wording.counted(row.events, "event"),
            )
            for row in (await self.connection.request(ListSeries())).series
        ]
        return _group("Series", items)


def _group(title: str, items: list[Item]) -> list[Entry]:
    return [Heading(title), *items] if items else []


def _item(row: TournamentSummary) -> Item:
    notes = [row.summary, wording.counted(row.players, "player")]
    if wording.is_over(row.status):
        notes.append("cancelled" if row.status == "cancelled" else wording.date(row.created_at))
    elif row.entry:
        notes.append(_ENTRIES.get(row.entry, row.entry))
    return Item(
        shortened(row.name, _NAME_COLUMNS), f"tournament:{row.tournament}", " · ".join(notes)
    )
