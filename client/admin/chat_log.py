"""Every chat, and deleting a line of one."""

import time

from client.admin.list_page import LivePage
from client.managing import wording
from client.managing.requests import latest_chat
from client.shell.dialogs import Choose
from client.widgets.menu import Item
from client.widgets.table import Sheet
from client.widgets.text import shortened
from protocol.chat import DeleteChatLine, LoggedLine
from protocol.managing import MutePlayer

_MOST_SHOWN = 300
_NAME_CELLS = 18
_COLUMNS = ["Time", "Where", "Name", "Said"]


class ChatLogScreen(LivePage):
    TITLE = "Chat"
    HELP = """
        What has been said in the lobby, in every room and in every tournament, newest first.

        Choose a line to read all of it, or to delete it from every screen. Muting someone deletes
        all their lines, and switching chat off under House rules clears every screen.
    """
    EMPTY = "Nothing has been said."

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[LoggedLine] = []

    async def load(self) -> None:
        lines = self._lines = await latest_chat(self.connection, _MOST_SHOWN)
        rows = list(map(_row, lines))
        sheet = Sheet(_COLUMNS, rows, optional=["Where", "Time"], shorten=["Said"])
        self.show_rows(sheet, [line.line for line in lines])

    async def open_row(self, index: int) -> None:
        line = self._lines[index]
        items = [
            Item("Delete this line", DeleteChatLine(line=line.line), enabled=not line.deleted),
            Item(f"Mute {line.name}", MutePlayer(name=line.name), "And delete all their lines"),
        ]
        if request := await self.ask(Choose(f"{line.name} in {line.place}", items, line.text)):
            await self.connection.request(request)
            self.flash("It has left every screen.", "good")
            await self.load()


def _row(line: LoggedLine) -> list[str]:
    """What was said matters most, so the rest is kept short in any window."""
    place, name = (shortened(text, _NAME_CELLS) for text in (line.place, line.name))
    return [time.strftime("%H:%M", time.localtime(line.at)), place, name, wording.said(line)]
