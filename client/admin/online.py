"""Who is online, and what they are playing."""

import asyncio
from contextlib import suppress

from client.admin.list_page import ListPage, fixed_sheet
from client.admin.player_actions import manage_player
from client.managing import wording
from client.managing.requests import pages
from client.widgets.text import plain
from protocol.errors import Refusal
from protocol.managing import ListOnline, ListPlayers, Visitor

REFRESH_SECONDS = 1.0
_MOST_SHOWN = 300
_CELLS = {"Name": 20, "From": 15, "Doing": 36}


class OnlineScreen(ListPage):
    TITLE = "Who is online"
    HELP = """
        Everyone who is signed in, and what they are doing, kept up to date. Choose someone to
        rename, kick, mute or ban them.
    """

    def __init__(self) -> None:
        super().__init__()
        self._visitors: list[Visitor] = []

    def on_mount(self) -> None:
        self.attempt(self._keep_refreshing())

    async def open_row(self, index: int) -> None:
        visitor = self._visitors[index]
        async for page in pages(self.connection, ListPlayers(search=visitor.name)):
            for member in page.players:
                if member.number == visitor.number:
                    return await manage_player(self, member)
        return None

    async def _keep_refreshing(self) -> None:
        while True:
            # The title row says when the connection is lost.
            with suppress(Refusal):
                await self._load()
            await asyncio.sleep(REFRESH_SECONDS)

    async def _load(self) -> None:
        visitors: list[Visitor] = []
        async for page in pages(self.connection, ListOnline()):
            visitors += page.players
            if len(visitors) >= _MOST_SHOWN:
                break
        more = f" The first {len(visitors)} are shown." if page.next else ""
        self.set_status(plain(wording.online_summary(page) + more, "$muted"))
        if visitors != self._visitors:
            self._show(visitors)

    def _show(self, visitors: list[Visitor]) -> None:
        grid = self.table.grid
        chosen = self._visitors[grid.cursor_row].number if self._visitors else None
        rows = ((v.name, v.address, wording.doing(v)) for v in visitors)
        self._visitors = visitors
        self.table.show(fixed_sheet(_CELLS, rows))
        # The highlight stays on its player, so that Enter never means someone who just arrived.
        for index, visitor in enumerate(visitors):
            if visitor.number == chosen:
                grid.move_cursor(row=index)
