"""The assignments, and setting another."""

import re
from functools import partial
from typing import Any

from client.admin.assignments.grid import AssignmentScreen, due_field
from client.admin.groups.questions import all_groups, group_item
from client.admin.solo_form import Solo, choose_solo
from client.admin.task_page import TaskPage
from client.games.registry import game_title
from client.managing.requests import pages
from client.shell.dialogs import Choose
from client.shell.form import Field, Form
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import shortened
from protocol import assignments as wire
from protocol.errors import Code, Refusal

_NAME_CELLS = 24
_GROUP_CELLS = 14
# Not the end of a typed name, such as "Unit 3.1".
_EXTENSION = re.compile(r"\.[A-Za-z]+$")


class AssignmentsScreen(TaskPage):
    TITLE = "Assignments"
    HELP = """
        An assignment heads the menu of each pupil in a group until they have done it. Everyone
        gets the same words or puzzles, and can stop and carry on later, even if the game is
        closed. The files in use for everyone else don't change.

        Choose one to watch the class do it, or to try it yourself.
    """

    async def load(self) -> None:
        listed = pages(self.connection, wire.ListAssignments())
        items = [self._item(each) async for page in listed for each in page.assignments]
        entries: list[Entry] = [Item("Set work…", self._create)]
        self.menu.show([*entries, Heading("Latest first"), *items] if items else entries)

    def _item(self, work: wire.AssignmentSummary) -> Item:
        facts = [
            shortened(work.group, _GROUP_CELLS),
            f"{work.finished} of {work.pupils} done",
        ]
        note = " · ".join([*facts, f"due {work.due}"] if work.due else facts)
        return Item(shortened(work.name, _NAME_CELLS), partial(self._open, work.assignment), note)

    async def _open(self, assignment: int) -> None:
        self.app.push_screen(AssignmentScreen(assignment))

    async def _create(self) -> None:
        items = [group_item(group, group.name) for group in await all_groups(self.connection)]
        if not items:
            raise Refusal(
                Code.NOT_FOUND, "Work is set for a group. Make one under Class lists first."
            )
        if not (group := await self.ask(Choose("Set work for which group?", items))):
            return
        solo = None
        while solo := await choose_solo(self, f"Work for {group}", racing=False, start=solo):
            if made := await self.ask(self._last_questions(group, solo)):
                await self._open(made.assignment)
                return

    def _last_questions(self, group: str, solo: Solo) -> Form[wire.AssignmentSet]:
        async def create(name: str, due: str) -> wire.AssignmentSet:
            terms: dict[str, Any] = {"name": name, "group": group, "game": solo.game, "due": due}
            return await self.connection.request(
                wire.CreateAssignment(**terms, **dict(solo.choice))
            )

        name = _EXTENSION.sub("", solo.file_name) or game_title(solo.game)
        longest = wire.MAX_NAME_LENGTH
        fields = [Field("Name", name[:longest], max_length=longest), due_field(None)]
        return Form(f"Work for {group}", "Pupils see this name.", fields, create, verb="Set it")
