"""One assignment's live grid."""

from datetime import date, timedelta

from textual.binding import Binding

from client.admin.assignments import requests
from client.admin.list_page import LivePage
from client.games.app import GameApp
from client.shell.dialogs import Confirm, Notice
from client.shell.form import Field, Form
from client.widgets.table import Sheet
from client.widgets.text import plain
from protocol import assignments as wire
from protocol.rooms import CreateRoom

_COLUMNS = ["Name", "Online", "Status", "Right", "First tries", "Wrong"]
_OPTIONAL = ["Wrong", "Online", "First tries"]
_ITEMS_SHOWN = 30


def due_field(due: str | None) -> Field:
    return Field("Due", due or "", f"as {date.today() + timedelta(7)}, or leave empty")


class AssignmentScreen(LivePage):
    app: GameApp

    TITLE = "Assignment"
    HELP = """
        Kept up to date as the class plays. Right counts first tries, out of what has been played.
        Choose a pupil to see all that they got wrong.

        Your own try counts for nothing, here or anywhere else.
    """
    EMPTY = "The group has no players yet."
    BINDINGS = [
        Binding("t", "try_it", "Try it"),
        Binding("e", "edit", "Name or date"),
        Binding("d", "delete", "Delete"),
    ]

    def __init__(self, assignment: int) -> None:
        super().__init__()
        self._assignment = assignment
        self._grid: wire.AssignmentGrid | None = None

    async def load(self) -> None:
        grid = self._grid = await requests.whole_grid(self.connection, self._assignment)
        self.title, self.sub_title = grid.name, requests.terms(grid)
        self.set_status(plain(requests.totals(grid), "$muted"))
        rows = [_row(grid, pupil) for pupil in grid.players]
        sheet = Sheet(_COLUMNS, rows, optional=_OPTIONAL, shorten=["Name", "First tries", "Wrong"])
        self.show_rows(sheet, [pupil.number for pupil in grid.players])

    async def open_row(self, index: int) -> None:
        assert self._grid
        pupil, items = self._grid.players[index], self._grid.items
        wrong = _wrong(self._grid, pupil)
        if (more := len(wrong) - _ITEMS_SHOWN) > 0:
            wrong[_ITEMS_SHOWN:] = [f"and {more:,} more"]
        played = f"{pupil.done} of {len(items)} played, {pupil.right} right at the first try."
        await self.ask(Notice(pupil.name, f"{played}\n\nWrong: {', '.join(wrong) or 'none'}."))

    def action_try_it(self) -> None:
        if grid := self._grid:
            self.attempt(
                self.app.play(CreateRoom(game=grid.game, assignment=grid.assignment)), only="open"
            )

    def action_edit(self) -> None:
        async def change(name: str, due: str) -> wire.AssignmentSet:
            request = wire.EditAssignment(assignment=self._assignment, name=name, due=due)
            return await self.connection.request(request)

        if grid := self._grid:
            fields = [
                Field("Name", grid.name, max_length=wire.MAX_NAME_LENGTH),
                due_field(grid.due),
            ]
            self.app.push_screen(Form(grid.name, "", fields, change, verb="Save"))

    def action_delete(self) -> None:
        self.attempt(self._delete(), only="open")

    async def _delete(self) -> None:
        text = "It leaves the pupils' menus, and this grid goes. Their results stay in the reports."
        if await self.ask(Confirm(f"Delete {self.title}?", text, yes="Delete", careful=True)):
            await self.connection.request(wire.DeleteAssignment(assignment=self._assignment))
            self.action_back()


def _row(grid: wire.AssignmentGrid, pupil: wire.PupilWork) -> list[str]:
    return [
        pupil.name,
        "yes" if pupil.online else "",
        requests.status(pupil),
        f"{pupil.right}/{pupil.done}" if pupil.done else "",
        requests.marks(pupil),
        ", ".join(_wrong(grid, pupil)[:_ITEMS_SHOWN]),
    ]


def _wrong(grid: wire.AssignmentGrid, pupil: wire.PupilWork) -> list[str]:
    return [item for item, mark in zip(grid.items, pupil.marks, strict=False) if mark == "n"]
