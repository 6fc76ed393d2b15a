"""Work that a manager sets for a group. `create_room {game, assignment}` plays it."""

from typing import Literal

from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.solo import SoloChoice

MAX_NAME_LENGTH = 40

Status = Literal["not-started", "started", "done"]


class Assignment(Model):
    """`assignment` is its id. It holds `out_of` words or puzzles. `due` is a date: 2026-01-31."""

    assignment: int
    name: str
    group: str
    game: str
    summary: str
    out_of: int
    due: str | None


class AssignmentSummary(Assignment):
    """Of the group's `pupils`, how many have `started` and how many have `finished`."""

    pupils: int
    started: int
    finished: int


class AssignmentSet(Assignment, Message):
    """The assignment as it now stands."""

    type = "assignment_set"


class CreateAssignment(SoloChoice, Request[AssignmentSet]):
    """Deal it, once, for everyone who is in the group or joins it later."""

    type = "create_assignment"
    name: Label
    group: Label
    game: Label
    due: Label | None = None


class EditAssignment(Request[AssignmentSet]):
    """Change those given. An empty `due` removes the date."""

    type = "edit_assignment"
    assignment: Id
    name: Label | None = None
    due: Label | None = None


class DeleteAssignment(Request[Ok]):
    """Results that it gave stay in the reports."""

    type = "delete_assignment"
    assignment: Id


class Assignments(Message):
    """Newest first."""

    type = "assignments"
    assignments: list[AssignmentSummary]
    next: int | None = None


class ListAssignments(Repeatable[Assignments]):
    """Those of one group, or of every group that is not archived."""

    type = "list_assignments"
    group: Label | None = None
    before: Id | None = None


class PupilWork(Model):
    """`marks` has a letter an item, by the first try: `y` right, `n` wrong, `-` not played."""

    number: int
    name: str
    status: Status
    done: int
    right: int
    marks: str
    late: bool
    online: bool


class AssignmentGrid(Assignment, Message):
    """`items` names its words or puzzles. `players` are in order of name."""

    type = "assignment_grid"
    items: list[str]
    players: list[PupilWork]
    next: int | None = None


class ShowAssignment(Repeatable[AssignmentGrid]):
    """How far each pupil has got."""

    type = "show_assignment"
    assignment: Id
    start: Id = 0


class OwnAssignment(Assignment):
    """`room` is the one that the player is in the middle of, if any."""

    done: int
    room: int | None


class OwnAssignments(Message):
    """Soonest due first."""

    type = "own_assignments"
    assignments: list[OwnAssignment]


class ListOwnAssignments(Repeatable[OwnAssignments]):
    """What you have been set and have not finished."""

    type = "list_own_assignments"


class AssignmentsChanged(Message):
    """Push: `list_own_assignments` may now give something else."""

    type = "assignments_changed"
