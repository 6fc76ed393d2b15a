"""What the commands and screens for assignments share."""

from client.connection import Connection
from client.managing.requests import pages
from protocol.assignments import Assignment, AssignmentGrid, PupilWork, ShowAssignment

_MARKS = str.maketrans("yn-", "✓✗·")


async def whole_grid(connection: Connection, assignment: int) -> AssignmentGrid:
    parts = [page async for page in pages(connection, ShowAssignment(assignment=assignment))]
    players = [player for page in parts for player in page.players]
    return parts[0].model_copy(update={"players": players, "next": None})


def terms(work: Assignment) -> str:
    facts = [work.group, work.game.capitalize(), work.summary]
    return " · ".join([*facts, f"due {work.due}"] if work.due else facts)


def status(pupil: PupilWork) -> str:
    return pupil.status.replace("-", " ").capitalize() + (", late" if pupil.late else "")


def marks(pupil: PupilWork) -> str:
    return pupil.marks.translate(_MARKS)


def totals(grid: AssignmentGrid) -> str:
    statuses = [pupil.status for pupil in grid.players]
    counts = {name: statuses.count(name) for name in ("not-started", "started", "done")}
    return ", ".join(f"{count:,} {name.replace('-', ' ')}" for name, count in counts.items()) + "."
