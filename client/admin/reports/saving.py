"""A report as a file: a page to print, or a workbook."""

import io
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from html import escape
from pathlib import Path

from client.admin.reports import tables
from client.admin.reports.figures import Figures, Share
from client.admin.reports.tables import Cell, Grid
from client.files import refuse_on_error
from protocol.errors import Code, Refusal
from protocol.rosters import ListedPlayer

_WORDS_ACROSS_A_PAGE = 12
_WORDS_PRINTED = 60
_MISSED_WORDS_PRINTED = 20
_WORDS_IN_A_WORKBOOK = 1000
_ROWS_OF_A_SHEET = 1_048_575
_WIDEST_COLUMN = 50
_STYLE = """
@page { margin: 14mm; }
body { margin: 0 auto; max-width: 182mm; font: 10pt/1.3 sans-serif; color: #000; }
h1 { font-size: 17pt; margin: 6mm 0 1mm; }
h2 { font-size: 12pt; margin: 6mm 0 2mm; break-after: avoid; }
article + article { break-before: page; }
table { border-collapse: collapse; margin-bottom: 3mm; }
tr { break-inside: avoid; }
th, td { padding: 0.6mm 2mm; border: 1px solid #bbb; text-align: left; unicode-bidi: plaintext; }
th { background: #eee; vertical-align: bottom; }
.marks { font-size: 8pt; }
.marks th + th span { writing-mode: vertical-rl; }
.marks td + td, .marks th + th { padding: 0.6mm; text-align: center; }
"""


def save_report(
    path: Path, figures: Figures, player: ListedPlayer | None, *, workbook: bool
) -> None:
    """As a workbook, or else as a page. With `player`, only theirs."""
    if not workbook:
        _write(path, _page(figures, player).encode())
    elif player:
        own = tables.results_sheet(figures.of(player))
        save_workbook(path, [*map(_without_bars, tables.pupil_page(figures, player)), own])
    else:
        save_workbook(path, list(_sheets(figures)))


def save_workbook(path: Path, grids: Sequence[Grid]) -> None:
    """A sheet for each. Text is never taken for a formula, a number or a link."""
    import xlsxwriter

    if any(len(grid.rows) > _ROWS_OF_A_SHEET for grid in grids):
        raise Refusal(Code.BAD_FILE, "That is too many rows for a spreadsheet. Choose fewer dates.")
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        text, percent, day, minute = (
            book.add_format({"num_format": code})
            for code in ("@", "0%", "yyyy-mm-dd", "yyyy-mm-dd hh:mm")
        )
        for grid in map(_with_shares_apart, grids):
            sheet = book.add_worksheet(grid.title.partition(":")[0])
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(grid.rows), len(grid.columns) - 1)
            for x, column in enumerate(grid.columns):
                sheet.write_string(0, x, column, bold)
                longest = max((len(str(row[x])) for row in grid.rows[:200]), default=0)
                sheet.set_column(x, x, min(max(len(column) + 3, longest + 1), _WIDEST_COLUMN))
            for y, row in enumerate(grid.rows, 1):
                for x, cell in enumerate(row):
                    if isinstance(cell, Share):
                        sheet.write_number(y, x, cell.right / cell.played, percent)
                    elif isinstance(cell, date):
                        sheet.write_datetime(
                            y, x, cell, minute if isinstance(cell, datetime) else day
                        )
                    elif isinstance(cell, int):
                        sheet.write_number(y, x, cell)
                    elif cell:
                        sheet.write_string(y, x, cell, text)
    _write(path, data.getvalue())


def _sheets(figures: Figures) -> Iterator[Grid]:
    yield from tables.all_shares(figures)
    yield tables.weak_words(figures)
    yield tables.pupils_by_words(figures, tables.grid_words(figures, _WORDS_IN_A_WORKBOOK))
    pages = [tables.pupil_page(figures, player)[1:] for player in figures.players]
    for grids in zip(*pages, strict=True):
        rows = [
            [p.name, *row]
            for p, grid in zip(figures.players, grids, strict=True)
            for row in grid.rows
        ]
        yield _without_bars(Grid(grids[0].title, ["Name", *grids[0].columns], rows))
    yield tables.results_sheet(figures.results)


def _without_bars(grid: Grid) -> Grid:
    """A bar is in a last column that has no heading."""
    if grid.columns[-1]:
        return grid
    return grid._replace(columns=grid.columns[:-1], rows=[row[:-1] for row in grid.rows])


def _with_shares_apart(grid: Grid) -> Grid:
    """Each share is followed by a column that says of how many."""
    first: Sequence[Cell] = grid.rows[0] if grid.rows else [None] * len(grid.columns)
    columns = []
    for column, cell in zip(grid.columns, first, strict=True):
        columns += [column, "of"] if isinstance(cell, Share) else [column]
    rows = []
    for row in grid.rows:
        cells: list[Cell] = []
        for cell in row:
            cells += (
                [cell if cell.played else None, cell.played] if isinstance(cell, Share) else [cell]
            )
        rows.append(cells)
    return grid._replace(columns=columns, rows=rows)


def _page(figures: Figures, only: ListedPlayer | None) -> str:
    """It needs no other file. Each pupil who has played gets a sheet of paper of their own."""
    articles = [] if only else [f"<h1>{escape(figures.title)}</h1>\n{_overview(figures)}"]
    for player in [only] if only else filter(figures.of, figures.players):
        grids = "".join(map(_table, tables.pupil_page(figures, player, _WORDS_PRINTED)))
        articles.append(f"<h1>{escape(player.name)}</h1><p>{escape(figures.title)}</p>\n{grids}")
    body = "".join(f"<article>{article}</article>\n" for article in articles)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(figures.title)}</title>\n<style>{_STYLE}</style>\n{body}</html>\n"
    )


def _overview(figures: Figures) -> str:
    grids = [*tables.all_shares(figures), tables.weak_words(figures, most=_MISSED_WORDS_PRINTED)]
    words = tables.grid_words(figures, _WORDS_PRINTED)
    marks = (
        _table(
            tables.pupils_by_words(figures, words[start : start + _WORDS_ACROSS_A_PAGE]), "marks"
        )
        for start in range(0, len(words), _WORDS_ACROSS_A_PAGE)
    )
    return "".join([*map(_table, grids), *marks])


def _table(grid: Grid, kind: str = "figures") -> str:
    title = f"<h2>{escape(grid.title)}</h2>"
    if not grid.rows:
        return f"{title}<p>{escape(grid.empty)}</p>\n"
    head = "".join(f"<th><span>{escape(column)}</span></th>" for column in grid.columns)
    rows = "".join(
        "<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row) + "</tr>\n"
        for row in grid.rows
    )
    return f'{title}<table class="{kind}"><thead><tr>{head}</tr></thead>\n{rows}</table>\n'


def _write(path: Path, data: bytes) -> None:
    with refuse_on_error("write", path):
        path.write_bytes(data)
