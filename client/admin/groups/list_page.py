"""Class lists and groups: the menu."""

from functools import partial

from client.admin.groups.page import GroupScreen, archive
from client.admin.groups.questions import Pick, all_groups, choose_group_or_all, group_item
from client.admin.rosters.import_screen import import_class_list
from client.admin.rosters.slips_screen import renew_slips
from client.admin.task_page import TaskPage
from client.managing import wording
from client.shell.form import Field, Form
from client.widgets.menu import Entry, Heading, Item
from protocol.groups import CreateGroup, GroupDetails
from protocol.rosters import MAX_GROUP_LENGTH, Group


class GroupsScreen(TaskPage):
    TITLE = "Class lists and groups"
    HELP = """
        A class list is a spreadsheet or other file with a name on each row, and perhaps a number
        and a group. You see what would change before anything does. Each newcomer gets a slip
        with a PIN, and importing a list again changes no PIN.

        An accounts file has lines of "number name easy medium hard". A line with only a number
        and a name makes a manager.

        A player can be in several groups. Choose a group to add or move players, and to give it
        its own words, open games or chat setting.
    """

    async def load(self) -> None:
        start = partial(import_class_list, self)
        entries: list[Entry] = [
            Item("Import a class list…", partial(start, False), "From a spreadsheet or a document"),
            Item("Import an accounts file…", partial(start, True), "With its managers"),
            Item("New PIN slips…", self._renew, "When the old ones are lost"),
        ]
        if self.app.server_revision > 0:
            groups = await all_groups(self.connection, archived=True)
            entries.append(Item("New group…", self._create, "A club, or next year's class"))
            if current := [group for group in groups if not group.archived]:
                note = "Keeps its reports"
                entries.append(Item("Archive a year…", partial(self._archive, current), note))
            if groups:
                entries.append(Heading("Groups"))
            entries += (group_item(group, partial(self._open, group.name)) for group in groups)
        self.menu.show(entries)

    async def _renew(self) -> None:
        if (group := await choose_group_or_all(self)) is not None:
            await renew_slips(self, group or None)

    async def _create(self) -> None:
        async def create(name: str) -> GroupDetails:
            return await self.connection.request(CreateGroup(group=name))

        fields = [Field("Name", max_length=MAX_GROUP_LENGTH)]
        if group := await self.ask(Form("New group", "", fields, create, verb="Create")):
            await self._open(group.name)

    async def _archive(self, groups: list[Group]) -> None:
        sizes = {group.name: wording.count(group.players, "player") for group in groups}
        if names := await self.ask(Pick("Archive which groups?", sizes, "Next")):
            await archive(self, names)

    async def _open(self, name: str) -> None:
        self.app.push_screen(GroupScreen(name))
