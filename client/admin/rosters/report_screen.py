"""A group's report."""

from textual.app import ComposeResult
from textual.binding import Binding

from client.admin.rosters import tables
from client.admin.rosters.requests import GroupReport
from client.games.registry import admin_entries
from client.managing import wording
from client.shell.page import Page
from client.widgets.table import Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import plain

_NAME_CELLS = 24


class ReportScreen(Page):
    TITLE = "Group report"
    HELP = f"""
        Under each game is how many times it was played.
        Averages are of the scores in those games, and leave out imported totals.
        {" ".join(game.report_help for game in admin_entries().values()).strip()}
    """
    DEFAULT_CSS = """
    ReportScreen TabRow { margin: 1 1 0 1; }
    ReportScreen Table { height: 1fr; margin: 1 1 0 1; }
    ReportScreen DataTable { max-height: 100%; }
    """
    BINDINGS = [
        Binding("right,tab", "turn(1)", "Players or words", key_display="←→", priority=True),
        Binding("left", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, group: str | None, figures: GroupReport) -> None:
        super().__init__()
        self.sub_title = group or "Every player"
        self._figures = figures
        self._tabs = TabRow(["Players", "Most-missed words"])
        self._table = Table(selectable=True)

    def compose_body(self) -> ComposeResult:
        yield self._tabs
        yield self._table

    def on_mount(self) -> None:
        players = self._figures.players
        active = sum(bool(player.records) for player in players)
        self.set_status(plain(f"Played so far: {active:,} of {len(players):,}.", "$muted"))
        self.on_tab_row_changed()

    def action_turn(self, by: int) -> None:
        self._tabs.step(by)

    def on_tab_row_changed(self) -> None:
        if self._tabs.index:
            self._table.empty = "No word has been missed."
            columns, rows = tables.missed_report(self._figures.missed)
        else:
            self._table.empty = "There are no players."
            columns, rows = tables.players_report(self._figures.players)
        fitted = [[wording.shortened(str(name), _NAME_CELLS), *rest] for name, *rest in rows]
        self._table.show(Sheet([columns[0].ljust(_NAME_CELLS), *columns[1:]], fitted, columns[1:]))
        self._table.grid.focus()
