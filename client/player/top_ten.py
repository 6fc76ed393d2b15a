"""Display top 10."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from client.games.app import GameApp
from client.games.registry import PACKAGES, Leaderboard, game_entry
from client.player.profile_facts import profile_facts
from client.shell.page import Page
from client.widgets.table import Cell, Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import clock_text, plain
from protocol.profiles import GetProfile
from protocol.scores import GetTopTen, Ranking, TopTen

_ROW_COLUMNS = 71


class TopTenScreen(Page):
    app: GameApp

    TITLE = "Top 10"
    HELP = """
        The best players on this server, one row each. Yours is marked, and if you are outside
        the ten it is shown beneath them with your rank. Equal players share a rank.

        Each game's own help says how it is scored.
    """
    CSS = """
    TopTenScreen #sheet { width: 72; max-width: 100%; height: 20; max-height: 100%; }
    TopTenScreen #body { layout: horizontal; }
    TopTenScreen #profile { display: none; width: 40; height: 26; }
    TopTenScreen.large #sheet, TopTenScreen #profile { padding: 1 2; border: round $line; }
    TopTenScreen.large #sheet { width: 78; height: 26; }
    TopTenScreen.large.with-profiles #profile { display: block; }
    TopTenScreen.narrow #sheet { height: 100%; }
    TopTenScreen TabRow { margin-bottom: 1; }
    TopTenScreen.narrow TabRow, TopTenScreen.short TabRow { margin-bottom: 0; }
    TopTenScreen Table { height: 1fr; }
    TopTenScreen DataTable { max-height: 100%; }
    """
    AUTO_FOCUS = "DataTable"
    BINDINGS = [
        Binding("right", "game(1)", "Game", key_display="←→", priority=True),
        Binding("left", "game(-1)", show=False, priority=True),
        Binding("tab", "board(1)", "Level"),
        Binding("shift+tab", "board(-1)", show=False),
        Binding("g", "group", "Group", tooltip="Everyone, or a group of yours"),
        Binding("enter", "profile", "Profile", tooltip="This player's profile", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._games = list(PACKAGES)
        self._groups: list[str] = []
        self._numbers: list[int | None] = []
        self._game_tabs = TabRow([game_entry(game).title for game in self._games])
        self._board_tabs = TabRow()
        self._group_tabs = TabRow()
        self._group_tabs.display = False
        nobody = "Nobody is here yet. Finish a game of this kind, and you are first."
        self._table = Table(nobody, selectable=True)
        self._facts = Static()

    def compose_body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield from (self._game_tabs, self._board_tabs, self._group_tabs, self._table)
        yield VerticalScroll(self._facts, id="profile", can_focus=False)

    def on_mount(self) -> None:
        self.set_class(self.app.server_revision > 0, "with-profiles")
        self._game_tabs.select(self._games.index(self.app.last_game or self._games[0]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "profile":
            return bool(self._numbers) and self.app.server_revision > 0
        return action != "group" or bool(self._groups)

    def action_game(self, by: int) -> None:
        self._game_tabs.step(by)

    def action_board(self, by: int) -> None:
        self._board_tabs.step(by)

    def action_group(self) -> None:
        self._group_tabs.step(1)

    def action_profile(self) -> None:
        if self.is_active and (number := self._numbers[self._table.grid.cursor_row]):
            self.app.open_profile(number)

    def on_data_table_row_selected(self) -> None:
        self.action_profile()

    def on_data_table_row_highlighted(self) -> None:
        self._preview()

    def on_resize(self, _: object) -> None:
        self._preview()

    def _preview(self) -> None:
        if self.app.shape == "large" and self.has_class("with-profiles"):
            self.attempt(self._load_profile(), only="profile")

    async def _load_profile(self) -> None:
        """Of the player at the cursor, or else your own."""
        me, row = self.app.player.number if self.app.player else None, self._table.grid.cursor_row
        if number := (self._numbers[row] if row < len(self._numbers) else None) or me:
            profile = await self.connection.request(GetProfile(player=number))
            self._facts.update(profile_facts(profile, is_own=number == me))

    def on_tab_row_changed(self, event: TabRow.Changed) -> None:
        game = self._games[self._game_tabs.index]
        boards = [b for b in game_entry(game).boards if b.revision <= self.app.server_revision]
        if event.tabs is self._game_tabs:
            self._board_tabs.show([board.title for board in boards])
        self.attempt(self._load(game, boards[self._board_tabs.index % len(boards)]), only="load")

    async def _load(self, game: str, board: Leaderboard) -> None:
        group = [None, *self._groups][self._group_tabs.index]
        top = await self.connection.request(GetTopTen(game=game, level=board.level, group=group))
        if top.groups != self._groups and group is None:
            self._groups = top.groups
            self._group_tabs.show(["Everyone", *top.groups])
            self._group_tabs.display = bool(top.groups)
        rows: list[Ranking | None] = [*top.rows]
        if top.own and top.own not in rows:
            rows += [None, top.own]
        self._numbers = [row.number if row else None for row in rows]
        self._table.show(_sheet(top, rows, board, self.app.narrow))
        self._table.grid.focus()
        self._preview()
        self.refresh_bindings()
        if top.own:
            self.set_status(f"Your rank is {top.own.rank}.")
        else:
            self.set_status(plain("Finish a game here to be ranked." if top.rows else "", "$muted"))


def _sheet(top: TopTen, rows: list[Ranking | None], board: Leaderboard, narrow: bool) -> Sheet:
    timed = any(row.time_ms is not None for row in top.rows)
    columns = ["   ", "Rank", "Player", "Number", board.measure, "Time"]
    columns = columns if timed else columns[:-1]
    if not narrow:
        # So that the columns stay where they are from one board to the next.
        columns[4:] = [title.rjust(8) for title in columns[4:]]
        columns[2] += " " * (_ROW_COLUMNS - sum(len(column) + 2 for column in columns))

    def cells(row: Ranking | None) -> list[Cell]:
        if row is None:
            return [""] * len(columns)
        time = None if row.time_ms is None else clock_text(row.time_ms)
        mark = "you" if row == top.own else ""
        written: list[Cell] = [mark, row.rank, row.name, row.number, row.score, time]
        return written[: len(columns)]

    return Sheet(
        columns,
        [cells(row) for row in rows],
        right=columns[3:],
        marked=rows.index(top.own) if top.own else None,
        optional=["Number", columns[0]],
        shorten=[columns[2]],
    )
