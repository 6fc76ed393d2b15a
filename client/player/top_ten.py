"""Display top 10."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from client.games.app import GameApp
from client.games.registry import PACKAGES, Leaderboard, game_entry
from client.shell.page import Page
from client.widgets.table import Cell, Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import clock_text, plain
from protocol.scores import GetTopTen, Ranking, TopTen

ROW_COLUMNS = 72


class TopTenScreen(Page):
    app: GameApp

    TITLE = "Top 10"
    HELP = """
        The best players on this server, one row each. Yours is marked, and if you are outside
        the ten it is shown beneath them with your rank. Equal players share a rank.

        Each game's own help says how it is scored.
    """
    DEFAULT_CSS = """
    TopTenScreen #sheet { width: 72; height: 19; }
    TopTenScreen TabRow { margin-bottom: 1; }
    """
    BINDINGS = [
        Binding("right,tab", "game(1)", "Game", key_display="←→"),
        Binding("left,shift+tab", "game(-1)", show=False),
        Binding("down", "board(1)", "Level", key_display="↑↓"),
        Binding("up", "board(-1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._games = list(PACKAGES)
        self._game_tabs = TabRow([game_entry(game).title for game in self._games])
        self._board_tabs = TabRow()
        self._table = Table("Nobody is here yet. Finish a game of this kind, and you are first.")

    def compose_body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield from (self._game_tabs, self._board_tabs, self._table)

    def on_mount(self) -> None:
        self._game_tabs.select(self._games.index(self.app.last_game or self._games[0]))

    def action_game(self, by: int) -> None:
        self._game_tabs.step(by)

    def action_board(self, by: int) -> None:
        self._board_tabs.step(by)

    def on_tab_row_changed(self, event: TabRow.Changed) -> None:
        game = self._games[self._game_tabs.index]
        boards = [b for b in game_entry(game).boards if b.revision <= self.app.server_revision]
        if event.tabs is self._game_tabs:
            self._board_tabs.show([board.title for board in boards])
        self.attempt(self._load(game, boards[self._board_tabs.index % len(boards)]), only="load")

    async def _load(self, game: str, board: Leaderboard) -> None:
        top = await self.connection.request(GetTopTen(game=game, level=board.level))
        self._table.show(_sheet(top, board))
        if top.own:
            self.set_status(f"Your rank is {top.own.rank}.")
        else:
            self.set_status(plain("Finish a game here to be ranked." if top.rows else "", "$muted"))


def _sheet(top: TopTen, board: Leaderboard) -> Sheet:
    timed = any(row.time_ms is not None for row in top.rows)
    columns = ["   ", "Rank", "Player", "Number", board.measure.rjust(7), "Time".rjust(8)]
    columns = columns if timed else columns[:-1]
    columns[2] += " " * (ROW_COLUMNS - sum(len(column) + 2 for column in columns))
    own = top.own.number if top.own else None

    def cells(row: Ranking) -> list[Cell]:
        time = None if row.time_ms is None else clock_text(row.time_ms)
        mark = "you" if row.number == own else ""
        written: list[Cell] = [mark, row.rank, row.name, row.number, row.score, time]
        return written[: len(columns)]

    rows = [cells(row) for row in top.rows]
    marked = next((index for index, row in enumerate(top.rows) if row.number == own), None)
    if top.own and marked is None:
        rows += [[""] * len(columns), cells(top.own)]
        marked = len(rows) - 1
    return Sheet(columns, rows, right=columns[3:], marked=marked)
