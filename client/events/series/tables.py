"""A series' tables as rows of text."""

from humanize import ordinal

from client.events.rows import Placed, Rows
from client.events.tournaments import wording
from protocol.errors import Code, Refusal
from protocol.series import Series


def rules(series: Series) -> str:
    counting = f"The best {series.best} count." if series.best else "Every event counts."
    points = ", ".join(map(str, series.points))
    return (
        f"From 1st place, {points} points; the same below {ordinal(len(series.points))}. {counting}"
    )


def leaders(series: Series) -> list[Placed]:
    return [
        Placed(row.rank, row.name, str(row.points), wording.counted(row.points, "point"))
        for row in series.standings
    ]


def players(series: Series) -> Rows:
    """With what they earned in each event, headed by its number in the list of winners."""
    numbers = [f"#{number}" for number in range(1, len(series.events) + 1)]
    groups = ["Group"] if series.groups else []
    cells = [
        [
            str(row.rank),
            row.name,
            *([row.group or ""] if groups else []),
            str(row.points),
            str(row.wins),
            *("–" if earned is None else str(earned) for earned in row.earned),
        ]
        for row in series.standings
    ]
    columns = ["Rank", "Player", *groups, "Points", "Wins", *numbers]
    return Rows(columns, cells, ["Rank", "Points", "Wins", *numbers], [*numbers, "Wins", "Group"])


def groups(series: Series) -> Rows:
    cells = [
        [
            str(row.rank),
            row.name,
            str(row.points),
            str(row.players),
            f"{row.points / row.players:.1f}",
        ]
        for row in series.groups
    ]
    columns = ["Rank", "Group", "Points", "Players", "Average"]
    return Rows(columns, cells, ["Rank", *columns[2:]], ["Players", "Average"])


def winners(series: Series) -> Rows:
    cells = [
        [
            f"#{number}",
            event.name,
            wording.date(event.created_at) if event.created_at else "",
            ", ".join(event.winners) or ("" if event.status == "finished" else f"({event.status})"),
        ]
        for number, event in enumerate(series.events, 1)
    ]
    return Rows(["No.", "Event", "Date", "Winner"], cells, ["No."], ["Date"])


def points_by_place(typed: str) -> list[int]:
    """From text such as "10, 8, 6"."""
    words = typed.replace(",", " ").split()
    if not words or not all(word.isdecimal() and len(word) <= 4 for word in words):
        raise Refusal(Code.BAD_REQUEST, "Give the points as whole numbers, such as 10,8,6.")
    return [int(word) for word in words]
