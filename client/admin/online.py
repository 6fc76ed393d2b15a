"""Who is online, and what they are playing."""

from textual.binding import Binding

from client.admin.chat_log import ChatLogScreen
from client.admin.groups.questions import choose_group_or_all
from client.admin.house_rules import announce
from client.admin.list_page import LivePage
from client.admin.player_actions import find_member, manage_player
from client.managing import wording
from client.managing.requests import pages
from client.widgets.table import Sheet
from client.widgets.text import plain
from protocol.managing import ListOnline, Visitor

_MOST_SHOWN = 300
_COLUMNS = ["Name", "Group", "Progress", "Doing"]


class OnlineScreen(LivePage):
    TITLE = "Who is online"
    HELP = """
        Everyone who is signed in, what they are doing and how far they are, kept up to date.
        Choose someone to see their address, or to rename, kick, mute or ban them.
    """
    EMPTY = "Nobody in this group is online."
    BINDINGS = [
        Binding("a", "announce", "Announce", tooltip="A message for everyone"),
        Binding("c", "read_chat", "Chat", tooltip="Read every chat, and delete a line"),
        Binding("g", "choose_group", "Group", tooltip="Show only one group"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._visitors: list[Visitor] = []
        self._group: str | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("read_chat", "choose_group") or self.app.server_revision > 0

    async def open_row(self, index: int) -> None:
        visitor = self._visitors[index]
        member = await find_member(self.connection, visitor.name)
        await manage_player(self, member, f"from {visitor.address}")

    def action_announce(self) -> None:
        self.attempt(announce(self), only="open")

    def action_read_chat(self) -> None:
        self.app.push_screen(ChatLogScreen())

    def action_choose_group(self) -> None:
        self.attempt(self._choose_group(), only="open")

    async def _choose_group(self) -> None:
        if (group := await choose_group_or_all(self)) is not None:
            self._group, self.sub_title = group or None, group
            await self.load()

    async def load(self) -> None:
        visitors: list[Visitor] = []
        async for page in pages(self.connection, ListOnline(group=self._group)):
            visitors += page.players
            if len(visitors) >= _MOST_SHOWN:
                break
        more = f" The first {len(visitors)} are shown." if page.next else ""
        self.set_status(plain(wording.online_summary(page) + more, "$muted"))
        self._visitors = visitors
        rows = [(v.name, ", ".join(v.groups), v.progress, wording.doing(v)) for v in visitors]
        sheet = Sheet(_COLUMNS, rows, optional=["Group"], shorten=["Name", "Group", "Doing"])
        self.show_rows(sheet, [visitor.number for visitor in visitors])
