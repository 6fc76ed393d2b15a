"""Your statistics: totals, a chart, and each game's score."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import DataTable, Static

from client.games.app import GameApp
from client.games.history import date_text
from client.games.registry import PACKAGES, game_entry
from client.shell.page import Page
from client.widgets.chart import Chart
from client.widgets.table import Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import clock_text, level_name, plain
from protocol.scores import GetStatistics, ListResults, PastResult

LOOK_AHEAD_ROWS = 10


class StatisticsScreen(Page):
    app: GameApp

    TITLE = "Your statistics"
    HELP = """
        Your totals in one game, a chart of your latest scores or of your rating, and every game
        you have finished, newest first. Older ones are fetched as you move down the list.

        A game in which you took help is marked with an asterisk. Choose a game for two to
        review it.
    """
    CSS = """
    StatisticsScreen #sheet { width: 100%; max-width: 100; height: 100%; padding: 1 1 0 1; }
    StatisticsScreen #totals { margin-top: 1; max-height: 55%; }
    StatisticsScreen #lower { height: 1fr; margin-top: 1; }
    StatisticsScreen #past { width: 1fr; height: 100%; }
    StatisticsScreen #past DataTable { height: 100%; scrollbar-size-horizontal: 0; }
    StatisticsScreen #trend { width: 25%; height: 100%; max-height: 12; margin-left: 1; }
    StatisticsScreen #trend .heading { background: $bar; padding: 0 1; }
    StatisticsScreen Chart { height: 1fr; }
    StatisticsScreen #totals DataTable { max-height: 100%; }
    StatisticsScreen.large #sheet { max-width: 140; padding: 1 2; }
    StatisticsScreen.large #trend { width: 40%; max-height: 100%; margin-left: 2; }
    StatisticsScreen.narrow #sheet { padding: 0; }
    StatisticsScreen.narrow #totals { margin-top: 0; max-height: 40%; }
    StatisticsScreen.narrow #lower { layout: vertical; }
    StatisticsScreen.narrow #past { height: 1fr; }
    StatisticsScreen.narrow #trend { width: 100%; height: 4; margin: 0; }
    StatisticsScreen.short #sheet { padding-top: 0; overflow-y: auto; }
    StatisticsScreen.short #totals { margin-top: 0; max-height: 12; }
    StatisticsScreen.short #lower { height: 9; }
    """
    BINDINGS = [
        Binding("right,tab", "game(1)", "Game", key_display="←→", priority=True),
        Binding("left,shift+tab", "game(-1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._games = list(PACKAGES)
        self._tabs = TabRow([game_entry(game).title for game in self._games])
        self._totals = Table(id="totals")
        self._past = Table(selectable=True, id="past")
        self._trend = Static(classes="heading")
        self._chart = Chart()
        self._results: list[PastResult] = []
        self._next: int | None = None

    def compose_body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield self._tabs
            yield self._totals
            with Horizontal(id="lower"):
                yield self._past
                with Vertical(id="trend"):
                    yield self._trend
                    yield self._chart

    def on_mount(self) -> None:
        self.query_one("#trend").display = False
        grid = self._past.grid
        self.watch(grid, "scroll_y", lambda y: self._fetch_if_near_end(y + grid.size.height))
        self._tabs.select(self._games.index(self.app.last_game or self._games[0]))

    def action_game(self, by: int) -> None:
        self._tabs.step(by)

    def on_tab_row_changed(self) -> None:
        self._next = None
        self.attempt(self._load(self._games[self._tabs.index]), only="load")

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        self._fetch_if_near_end(event.cursor_row)
        if event.cursor_row > 0:
            self._past.scroll_visible(animate=False)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        result = self._results[event.cursor_row]
        review = game_entry(self._games[self._tabs.index]).review
        if self.is_active and review and result.room and result.players:
            self.app.push_screen(review(result.room, result.players))

    def _fetch_if_near_end(self, row: float) -> None:
        if self._next is not None and row + LOOK_AHEAD_ROWS >= len(self._results):
            before, self._next = self._next, None
            self.attempt(self._load_older(self._games[self._tabs.index], before), only="load")

    async def _load(self, game: str) -> None:
        entry = game_entry(game)
        statistics = await self.connection.request(GetStatistics(game=game))
        page = await self.connection.request(ListResults(game=game))
        self._results, self._next = page.results, page.next
        self._past.empty = f"No games yet. Go back, choose Play game, and then {entry.title}."
        totals = entry.statistics(statistics)
        self._totals.show(replace(totals, optional=totals.optional or totals.columns[:1:-1]))
        self._past.show(_results_sheet(self._results))
        self._past.grid.move_cursor(row=0)
        self._past.grid.focus(scroll_visible=False)
        self._show_trend()
        rating = "" if statistics.rating is None else f"Your rating is {statistics.rating}."
        self.set_status(rating)

    async def _load_older(self, game: str, before: int) -> None:
        page = await self.connection.request(ListResults(game=game, before=before))
        self._results, self._next = self._results + page.results, page.next
        self._past.show(_results_sheet(self._results))

    def _show_trend(self) -> None:
        counted = [result for result in reversed(self._results) if result.outcome != "abandoned"]
        rated = [result for result in counted if result.rating is not None]
        # A game's main rating, if it has moved, and never a mix of two.
        name = min((result.rating_name or "" for result in rated), default="")
        ratings = [r.rating for r in rated if r.rating and (r.rating_name or "") == name]
        self._chart.show(ratings or [result.score for result in counted], from_zero=not ratings)
        self._trend.update(plain((level_name(name) or "Rating") if ratings else "Recent scores"))
        self.query_one("#trend").display = bool(counted)


def _results_sheet(results: list[PastResult]) -> Sheet:
    against = "Opponent" if any(result.opponent for result in results) else "Level"
    columns = ["Date", against, "Result", "Score", "Time", ""]
    rows = [
        (
            date_text(result.at),
            result.opponent or level_name(result.level),
            level_name(result.outcome) + ("*" if result.assisted else ""),
            result.score,
            clock_text(result.time_ms),
            result.detail,
        )
        for result in results
    ]
    return Sheet(columns, rows, right=["Time"], optional=["", "Time", "Score"])
