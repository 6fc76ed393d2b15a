"""The audit log."""

from textual.binding import Binding

from client.admin.list_page import ListPage
from client.managing import wording
from client.shell.dialogs import Notice
from client.widgets.table import Sheet
from protocol.managing import Deed, ListAuditLog


class AuditLogScreen(ListPage):
    TITLE = "Audit log"
    HELP = """
        Everything that managers have done, newest first. Choose an entry to read all of it.
        No password, PIN or join code is ever written here.
    """
    EMPTY = "Nothing has been done yet."
    BINDINGS = [Binding("o", "older", "Older")]

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Deed] = []
        self._before: int | None = None

    def on_mount(self) -> None:
        self.action_older()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "older" or self._before is not None

    def action_older(self) -> None:
        self.attempt(self._load(), only="load")

    async def open_row(self, index: int) -> None:
        entry = self._entries[index]
        await self.ask(Notice(wording.when(entry.at), f"{entry.manager} {entry.deed}"))

    async def _load(self) -> None:
        page = await self.connection.request(ListAuditLog(before=self._before))
        first_new = len(self._entries)
        self._entries += page.deeds
        self._before = page.next
        rows = [(wording.when(entry.at), entry.manager, entry.deed) for entry in self._entries]
        columns = ["When", "Who", "What"]
        self.table.show(Sheet(columns, rows, optional=["Who"], shorten=["Who", "What"]))
        self.table.grid.move_cursor(row=first_new)
        self.refresh_bindings()
