"""The highest ratings, for the lobby of a large window."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from client.connection import Connection
from client.games.registry import game_title, rated_game
from client.widgets.table import Sheet, Table
from client.widgets.text import plain
from protocol.scores import GetTopTen


class Leaders(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._game = rated_game() or ""
        self._table = Table("Nobody has played a rated game yet.")

    def compose(self) -> ComposeResult:
        yield Static(plain(f" {game_title(self._game).upper()} RATINGS"), classes="heading")
        yield self._table

    async def load(self, connection: Connection) -> None:
        top = await connection.request(GetTopTen(game=self._game))
        rows = [(row.rank, row.name, row.score) for row in top.rows]
        marked = top.rows.index(top.own) if top.own in top.rows else None
        self._table.show(Sheet(["Rank", "Player", "Rating"], rows, marked=marked))
