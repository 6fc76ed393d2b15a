"""Players: finding an account."""

from textual.app import ComposeResult
from textual.widgets import Input

from client.admin.list_page import ListPage
from client.admin.player_actions import manage_player
from client.managing import wording
from client.managing.requests import request_with_retry
from client.widgets.table import Sheet
from client.widgets.text import plain
from protocol.managing import ListPlayers, Member

_COLUMNS = ["Number", "Name", "Group", "Status"]


class PlayersScreen(ListPage):
    TITLE = "Players"
    HELP = """
        Type part of a name, a registration number or a group. Choose a player to rename, kick,
        mute, ban, merge or delete them, or to give them a new PIN. Choose a manager to remove them.

        Leavers are listed only when you search for them.
    """
    EMPTY = "Nobody matches."
    DEFAULT_CSS = "PlayersScreen Input { margin: 1 1 0 1; }"
    AUTO_FOCUS = "Input"

    def __init__(self, group: str | None = None) -> None:
        super().__init__()
        self._group, self.sub_title = group, group or ""
        self._members: list[Member] = []
        self._listed_for = ""
        self._search = Input(
            placeholder="Find by name, number or group", max_length=100, compact=True
        )
        self.table.grid.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._search
        yield self.table

    def on_mount(self) -> None:
        self.attempt(self._load(), only="load")

    def on_input_changed(self) -> None:
        self.table.grid.move_cursor(row=0)
        self.attempt(self._load(), only="load")

    async def open_row(self, index: int) -> None:
        if self._listed_for != self._search.value:  # Enter came before the search's reply.
            await self._load()
        if index < len(self._members):
            await manage_player(self, self._members[index])
            await self._load()

    async def _load(self) -> None:
        search = self._search.value
        page = await request_with_retry(
            self.connection, ListPlayers(search=search, group=self._group)
        )
        self._members, self._listed_for = page.players, search
        rows = [
            (m.number, m.name, wording.groups_of(m), wording.account_status(m))
            for m in page.players
        ]
        self.table.show(
            Sheet(_COLUMNS, rows, optional=["Number", "Group"], shorten=["Name", "Group"])
        )
        count = (
            f"The first {len(rows)}. Type to find others." if page.next else f"{len(rows)} found."
        )
        self.set_status(plain(count, "$muted"))
