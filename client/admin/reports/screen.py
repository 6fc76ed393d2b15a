"""A group's report, and a page for each pupil."""

import asyncio
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from client.admin.groups.questions import choose_group_or_all
from client.admin.list_page import ListPage
from client.admin.reports import requests, tables
from client.admin.reports.figures import Figures
from client.admin.reports.period import Period
from client.admin.reports.saving import save_report
from client.games.registry import admin_entries
from client.shell.dialogs import Choose
from client.shell.file_picker import pick_to_save
from client.shell.form import Field, Form
from client.shell.page import Page
from client.spreadsheet import save_csv
from client.widgets.menu import Item
from client.widgets.table import Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import plain, shortened
from protocol.accounts import MAX_NAME_LENGTH
from protocol.rosters import ListedPlayer

_NAME_CELLS = 22
_WORDS_ACROSS = 40
_WORDS_DOWN = 200
_WEAK, _WEAK_WORDS_SHOWN = "Weak words", 8
_RECENT = {"Today": 1, "The last 7 days": 7, "The last 30 days": 30}
_FORMATS = [
    Item("A page to print", "report.html", "Opens in a browser"),
    Item("A spreadsheet", "report.xlsx", "With every result"),
]
_EXPORTS = [
    Item("Results as CSV", "results.csv", "A row for each game"),
    Item("Players as CSV", "players.csv", "With totals by level, for all dates"),
]


async def open_report(page: Page) -> None:
    if (group := await choose_group_or_all(page, archived=True)) is not None:
        page.app.push_screen(ReportScreen(group or None))


class ReportScreen(ListPage):
    TITLE = "Report"
    HELP = f"""
        "80% of 10" is eight right out of ten played. A word counts at its first try in a sitting.
        {" ".join(game.report_help for game in admin_entries().values()).strip()}

        Pupils by words shows each pupil's last three tries at a word. ← and → scroll it.

        Choose a pupil for their trend, their weak words and what they typed for them.
    """
    CSS = """
    ReportScreen TabRow { margin: 1 1 0 1; }
    ReportScreen DataTable > .datatable--fixed { background: $page; }
    """
    BINDINGS = [
        Binding("tab", "turn(1)", "Next table", priority=True),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
        Binding("d", "dates", "Dates"),
        Binding("s", "save", "Save", tooltip="To print, as a spreadsheet or as CSV"),
    ]

    def __init__(self, group: str | None) -> None:
        super().__init__()
        self._group = group
        self._figures: Figures | None = None
        self._grids: list[tables.Grid] = []
        self._tabs = TabRow()

    def compose_body(self) -> ComposeResult:
        yield self._tabs
        yield self.table

    def on_mount(self) -> None:
        self.attempt(self._load(Period()), only="load")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("turn", "save") or self._figures is not None

    async def _load(self, period: Period) -> None:
        self.set_status(plain("Fetching the results…", "$accent"))
        figures = await requests.figures_of(self.connection, self._group, period)
        self._grids, self._figures = await asyncio.to_thread(_grids_of, figures), figures
        self.sub_title = figures.title
        active = sum(bool(figures.of(player)) for player in figures.players)
        self.set_status(plain(f"Played: {active:,} of {len(figures.players):,}.", "$muted"))
        self._tabs.show([grid.title.partition(":")[0] for grid in self._grids])
        self.on_tab_row_changed()
        self.refresh_bindings()

    def action_turn(self, by: int) -> None:
        self._tabs.step(by)

    def on_tab_row_changed(self) -> None:
        grid = self._grids[self._tabs.index]
        self.table.empty = grid.empty
        # A table may scroll sideways under its first column, which must leave it room.
        cells = MAX_NAME_LENGTH if self.app.shape == "large" else _NAME_CELLS
        rows = [[shortened(str(name), cells), *rest] for name, *rest in grid.written()]
        self.table.show(Sheet(grid.columns, rows, optional=[_WEAK], shorten=[_WEAK]))
        self.table.grid.fixed_columns = 1
        self.table.grid.focus()

    async def open_row(self, index: int) -> None:
        if self._figures and self._grids[self._tabs.index].columns[0] == "Name":
            self.app.push_screen(PupilScreen(self._figures, self._figures.players[index]))

    def action_dates(self) -> None:
        self.attempt(self._choose_dates(), only="open")

    async def _choose_dates(self) -> None:
        async def parse(first: str, last: str) -> Period:
            return Period.parse(first, last)

        recent = (Item(label, Period.last_days(days)) for label, days in _RECENT.items())
        items = [*recent, Item("All dates", Period()), Item("From… to…", "other")]
        period = await self.ask(Choose("Which dates?", items))
        if period == "other":
            usual = Period.last_days(7)
            fields = [Field("From", str(usual.first)), Field("To", str(usual.last))]
            period = await self.ask(Form("Which dates?", "Both days count.", fields, parse))
        if period:
            await self._load(period)

    def action_save(self) -> None:
        if self._figures:
            self.attempt(_save(self, self._figures, None), only="open")


class PupilScreen(Page):
    TITLE = "Pupil"
    HELP = "Typed lists each wrong answer that was given as a whole word, whatever its length."
    DEFAULT_CSS = """
    PupilScreen VerticalScroll { margin: 0 1; }
    PupilScreen .heading { margin-top: 1; }
    """
    BINDINGS = [Binding("s", "save", "Save", tooltip="To print, or as a spreadsheet")]

    def __init__(self, figures: Figures, player: ListedPlayer) -> None:
        super().__init__()
        self.title, self.sub_title = player.name, figures.title
        self._figures, self._player = figures, player
        self._tables = [
            (grid, Table(grid.empty)) for grid in tables.pupil_page(figures, player, _WORDS_DOWN)
        ]

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            for grid, table in self._tables:
                yield Static(plain(grid.title.upper()), classes="heading")
                yield table

    def on_mount(self) -> None:
        for grid, table in self._tables:
            table.show(Sheet(grid.columns, grid.written()))

    def action_save(self) -> None:
        self.attempt(_save(self, self._figures, self._player), only="open")


def _grids_of(figures: Figures) -> list[tables.Grid]:
    by_words = tables.pupils_by_words(figures, tables.grid_words(figures, _WORDS_ACROSS))
    first, *others = tables.all_shares(figures)
    missed = tables.weak_words(figures, most=_WORDS_DOWN)
    # The games of words come first.
    return [_with_weak_words(first, figures) if missed.rows else first, *others, missed, by_words]


def _with_weak_words(shares: tables.Grid, figures: Figures) -> tables.Grid:
    rows = [
        [*row, ", ".join(each.word for each in figures.weak_words(player)[:_WEAK_WORDS_SHOWN])]
        for row, player in zip(shares.rows, figures.players, strict=True)
    ]
    return shares._replace(columns=[*shares.columns, _WEAK], rows=rows)


async def _save(page: Page, figures: Figures, player: ListedPlayer | None) -> None:
    name = await page.ask(Choose("Save as what?", _FORMATS if player else _FORMATS + _EXPORTS))
    if name and (path := await pick_to_save(page, "Save", name)):
        await asyncio.to_thread(_write, name, path, figures, player)
        page.flash(f"Saved {path}.", "good")


def _write(name: str, path: Path, figures: Figures, player: ListedPlayer | None) -> None:
    if name == "results.csv":
        grid = tables.results_export(figures.results)
    elif name == "players.csv":
        grid = tables.players_export(sorted(figures.players, key=lambda each: each.number))
    else:
        save_report(path, figures, player, workbook=name == "report.xlsx")
        return
    save_csv(path, grid.columns, grid.written())
