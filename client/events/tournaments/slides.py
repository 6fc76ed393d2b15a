"""What a projector shows of a tournament, one screenful at a time."""

from typing import NamedTuple

from humanize import ordinal
from textual.content import Content

from client.events.tournaments import tables, wording
from client.events.tournaments.bracket import bracket
from client.widgets.text import plain
from protocol.tournaments import Pairing, Standing, Tournament

TOP_BOARDS = 3
_GAP = 3
_STEP_HEIGHTS = {2: 5, 1: 7, 3: 3}
_NAMES_ON_A_STEP = 4


class Slide(NamedTuple):
    """Either a `drawing`, or a pairing whose game is shown `live`."""

    title: str
    drawing: Content | None = None
    live: Pairing | None = None


def slides(event: Tournament, width: int, height: int) -> list[Slide]:
    """Never empty."""
    if event.status == "open":
        return _paged(
            "To join, choose Tournaments in your menu", tables.standings(event), width, height
        )
    if tables.podium(event):
        final = _paged("Final standings", tables.standings(event), width, height)
        return [
            Slide("The winners", _podium(event, width)),
            *final,
            *_bracket(event, width, height),
        ]
    shown: list[Slide] = []
    for number in range(event.round, tables.latest_round(event) + 1):
        title = ("Next: " if number > event.round else "") + wording.round_name(event, number)
        if number == event.round or event.terms.format != "race":
            shown = _paged(title, tables.one_round(event, number), width, height) + shown
    shown += _bracket(event, width, height)
    if event.terms.format != "knockout":
        shown += _paged("Standings", tables.standings(event), width, height)
    playing = [pairing for pairing in event.pairings if pairing.room is not None]
    return shown + [Slide(f"Board {each.board}", live=each) for each in playing[:TOP_BOARDS]]


def _paged(title: str, rows: tables.Rows, width: int, height: int) -> list[Slide]:
    heading, *lines = _lines(rows, width)
    each = max(height - 2, 1)
    pages = [lines[start : start + each] for start in range(0, len(lines), each)] or [[]]
    return [
        Slide(
            f"{title} ({number} of {len(pages)})" if len(pages) > 1 else title,
            Content("\n" * (2 if 2 * len(lines) + 2 < height else 1)).join([heading, *page]),
        )
        for number, page in enumerate(pages, 1)
    ]


def _lines(rows: tables.Rows, width: int) -> list[Content]:
    grid = [[plain(cell) for cell in row] for row in (rows.columns, *rows.cells)]
    widths = [max(cell.cell_length for cell in column) for column in zip(*grid, strict=True)]
    while sum(widths) + _GAP * (len(widths) - 1) > width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1

    def fitted(cell: Content, column: int) -> Content:
        cut = cell.truncate(widths[column], ellipsis=True)
        if rows.columns[column] in ("Player", "Opponent"):
            cut = plain(cut, "bold")
        space = " " * (widths[column] - cut.cell_length)
        return Content.assemble(
            *((space, cut) if rows.columns[column] in rows.right else (cut, space))
        )

    lines = [Content(" " * _GAP).join(map(fitted, row, range(len(row)))) for row in grid]
    return [plain(lines[0].plain, "$muted"), *lines[1:]]


def _bracket(event: Tournament, width: int, height: int) -> list[Slide]:
    """From the first round that fits, once play has reached it."""
    first = max(event.rounds - (max(height - 1, 2).bit_length() - 1) + 1, 1)
    if event.terms.format != "knockout" or first > event.round + 1:
        return []
    return [Slide("Bracket", bracket(event, width, height, first))]


def _podium(event: Tournament, width: int) -> Content:
    span, winners = min(width // 3, 34), tables.podium(event)
    steps = [
        _step(rank, [row for row in winners if row.rank == rank], span) for rank in _STEP_HEIGHTS
    ]
    tallest = max(map(len, steps))
    raised = [[Content(" " * span)] * (tallest - len(step)) + step for step in steps]
    return Content("\n").join(Content("").join(parts) for parts in zip(*raised, strict=True))


def _step(rank: int, holders: list[Standing], span: int) -> list[Content]:
    def centred(text: str, style: str = "") -> Content:
        cut = plain(text).truncate(span - 2, ellipsis=True)
        left = (span - 2 - cut.cell_length) // 2
        return " " + plain((" " * left + cut).truncate(span - 2, pad=True), style) + " "

    if not holders:
        return []
    names = [row.name for row in holders]
    if len(names) > _NAMES_ON_A_STEP:
        names[_NAMES_ON_A_STEP - 1 :] = [f"and {len(names) - _NAMES_ON_A_STEP + 1} more"]
    face = ["", ordinal(rank), *[""] * (_STEP_HEIGHTS[rank] - 2)]
    block = "$on-accent on $accent" if rank == 1 else "$ink on $selected"
    return [
        *(centred(name, "bold $accent" if rank == 1 else "bold") for name in names),
        centred(wording.counted(holders[0].points, "point"), "$muted"),
        centred(""),
        *(centred(line, block) for line in face),
    ]
