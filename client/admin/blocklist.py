"""Blocked words."""

from client.shell.dialogs import Confirm
from client.shell.form import Field, Form
from client.shell.menu_page import MenuPage
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import plain
from protocol.managing import Blocklist, ChangeBlocklist, GetBlocklist


class BlocklistScreen(MenuPage):
    TITLE = "Blocked words"
    HELP = """
        Parlour keeps slurs and obscenity out of names, chat and games. Words that you block
        are kept out in the same way, with their plurals.

        A player who already has such a name keeps it until you rename them under Players.
    """

    async def load(self) -> None:
        await self._ask_for(GetBlocklist())

    async def choose(self, word: str | None) -> None:
        await (self._unblock(word) if word else self._block())

    async def _ask_for(self, request: GetBlocklist | ChangeBlocklist) -> Blocklist:
        blocklist = await self.connection.request(request)
        entries: list[Entry] = [Item("Block words…", None)]
        if blocklist.words:
            entries += [Heading("Choose one to unblock it"), *(Item(w, w) for w in blocklist.words)]
        self.menu.show(entries)
        names = ", ".join(blocklist.names)
        self.set_status(plain(names and f"Names to rename, under Players: {names}", "$accent"))
        return blocklist

    async def _block(self) -> None:
        async def add(words: str) -> Blocklist:
            return await self._ask_for(ChangeBlocklist(add=words.replace(",", " ").split()))

        fields = [Field("Words", max_length=2000)]
        text = "One or more words, with spaces or commas between them."
        await self.ask(Form("Block words", text, fields, add, verb="Block"))

    async def _unblock(self, word: str) -> None:
        if await self.ask(Confirm("Unblock this word?", word)):
            await self._ask_for(ChangeBlocklist(remove=[word]))
