"""One series: its table by player and by group, and its winners."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from client.events import drawings
from client.events.projector.screen import Projector
from client.events.series import tables
from client.events.sheets import sheet_of
from client.events.sidebar import Sidebar
from client.shell.page import Page
from client.widgets.table import Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import plain
from protocol.series import Series, ShowSeries

_VIEWS = {"Players": tables.players, "Groups": tables.groups, "Winners": tables.winners}


class SeriesPage(Page):
    TITLE = "Series"
    HELP = """
        A series adds up tournaments and races. Each place earns points, once its event has
        finished. Of two with equal points, the one with more wins is ahead.
    """
    DEFAULT_CSS = """
    SeriesPage #sheet { width: 100%; max-width: 160; height: 100%; padding: 0 1; }
    SeriesPage #rules { margin: 1 0; color: $muted; }
    SeriesPage #podium { margin-bottom: 1; text-align: center; text-wrap: nowrap; }
    SeriesPage #main { width: 3fr; }
    SeriesPage #main Table { height: 1fr; margin-top: 1; }
    SeriesPage DataTable { max-height: 100%; }
    SeriesPage.short #rules, SeriesPage.short #main Table,
    SeriesPage.narrow #main Table { margin: 0; }
    """
    BINDINGS = [
        Binding("right,tab", "turn(1)", "Tables", key_display="←→", priority=True),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
        Binding("p", "project", "Projector", tooltip="Show it to the room"),
    ]

    def __init__(self, series_id: int) -> None:
        super().__init__()
        self.series_id = series_id
        self.series: Series | None = None
        self._views: list[str] = []
        self._rules = Static(id="rules")
        self._podium = Static(id="podium")
        self._sidebar = Sidebar()
        self._tabs = TabRow()
        self._table = Table("None of its events has finished yet.")

    def compose_body(self) -> ComposeResult:
        self._table.grid.can_focus = True  # So that the arrows scroll a long table.
        with Vertical(id="sheet"):
            yield from (self._rules, self._podium)
            yield Horizontal(Vertical(self._tabs, self._table, id="main"), self._sidebar)

    def on_resize(self, _: events.Resize) -> None:
        self._draw()

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")

    def show(self, series: Series) -> None:
        self.series, self.title = series, series.name
        self._rules.update(plain(tables.rules(series)))
        views = [view for view in _VIEWS if view != "Groups" or series.groups]
        if views != self._views:
            self._views = views
            self._tabs.show(views)
        self._draw()

    def action_turn(self, by: int) -> None:
        if self.series:
            self._tabs.step(by)

    def action_project(self) -> None:
        if self.is_active:
            self.app.push_screen(Projector(f"series:{self.series_id}"))

    def on_tab_row_changed(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if (series := self.series) is None:
            return
        sheets = {view: self._sheet_of(series, view) for view in self._views}
        self._table.show(sheets.pop(self._views[self._tabs.index]))
        self._table.grid.focus()
        self._sidebar.display = large = self.app.shape == "large"
        self._podium.display = large and bool(series.standings)
        if large:
            self._sidebar.show(sheets)
            self._podium.update(drawings.podium(tables.leaders(series), self.app.size.width - 2))

    def _sheet_of(self, series: Series, view: str) -> Sheet:
        own = self.app.player.number if self.app.player else None
        numbers = [row.number for row in series.standings] if view == "Players" else []
        return sheet_of(_VIEWS[view](series), numbers.index(own) if own in numbers else None)

    async def _load(self) -> None:
        self.show(await self.connection.request(ShowSeries(series=self.series_id)))
