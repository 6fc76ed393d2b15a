"""A top 10 of each game, side by side. Only a large window shows them."""

from collections.abc import Mapping

from textual.containers import Horizontal

from client.games.registry import PACKAGES, Leaderboard, game_entry, game_title
from client.shell.page import Page
from client.widgets.table import Cell, Sheet, Table
from client.widgets.text import clock_text, plain
from protocol.scores import GetTopTen


def daily_boards() -> dict[str, Leaderboard]:
    return {
        game: board
        for game in PACKAGES
        for board in game_entry(game).boards
        if board.level == "daily"
    }


class Leaders(Horizontal):
    """`boards` are by game. Its page calls `load` as it comes into view or changes size."""

    DEFAULT_CSS = """
    Leaders { display: none; height: 13; }
    .large Leaders { display: block; }
    Leaders > Table { width: 1fr; height: 100%; border: round $line; border-title-color: $muted; }
    """
    SCOPED_CSS = False

    def __init__(self, page: Page, boards: Mapping[str, Leaderboard]) -> None:
        self._page = page
        self._tables = [
            (game, board, Table("Nobody is ranked yet."))
            for game, board in boards.items()
            if board.revision <= page.app.server_revision
        ]
        for game, board, table in self._tables:
            table.border_title = plain(f"{game_title(game)} · {board.title}".upper())
        super().__init__(*(table for _, _, table in self._tables))

    def load(self) -> None:
        if self._page.app.shape == "large":
            self._page.attempt(self._load(), only="leaders")

    async def _load(self) -> None:
        for game, board, table in self._tables:
            top = await self._page.connection.request(GetTopTen(game=game, level=board.level))
            columns = ["", "Player", board.measure]
            rows: list[list[Cell]] = [[row.rank, row.name, row.score] for row in top.rows]
            if any(row.time_ms for row in top.rows):
                columns.append("Time")
                for cells, row in zip(rows, top.rows, strict=True):
                    cells.append(clock_text(row.time_ms or 0))
            marked = top.rows.index(top.own) if top.own in top.rows else None
            table.show(Sheet(columns, rows, right=["Time"], marked=marked, optional=["Time"]))
