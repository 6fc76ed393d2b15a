from pathlib import Path

import typer

from client.games.registry import AdminEntry, UploadKind
from client.managing import file_options, script
from client.shell.menu_page import MenuPage
from client.widgets.menu import Item
from tests.support.nim import SetSticks


class PileScreen(MenuPage):
    async def load(self):
        self.menu.show([Item("Start with two sticks", 2)])

    async def choose(self, sticks):
        await self.connection.request(SetSticks(sticks=sticks))
        self.flash("The pile is set.")


def add_sticks(context: typer.Context, file: Path):
    file_options.upload_files(context, "sticks", [file], only_preview=False)


ADMIN = AdminEntry(
    settings_page=PileScreen,
    uploads=[UploadKind("sticks", "Spare sticks", "For nim", "Upload sticks", "One bar a stick.")],
    commands=script.command_group(add_sticks),
    scored=False,
)
