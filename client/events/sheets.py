"""An event's rows, for a table on screen."""

from client.events.rows import Rows
from client.widgets.table import Sheet

_CUT_SHORT = ("Player", "Opponent", "Games", "Event", "Winner", "Group", "Answer", "Missed by")


def sheet_of(rows: Rows, marked: int | None = None) -> Sheet:
    return Sheet(rows.columns, rows.cells, rows.right, marked, rows.optional, _CUT_SHORT)
