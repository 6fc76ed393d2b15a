"""An event's results as a page to print, or as a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources
from pathlib import Path

from humanize import ordinal

from client.events.rows import Placed, Rows
from client.files import refuse_on_error
from client.spreadsheet import Cell, print_csv, save_csv
from protocol.errors import Code, Refusal
from protocol.text import printable


@dataclass(frozen=True)
class Report:
    """The page has the `podium`, the `tables` by title, and a `note`. The rest is for CSV."""

    name: str
    about: str
    podium: Sequence[Placed]
    tables: dict[str, Rows]
    note: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def file_stem(self) -> str:
        return re.sub(r"\W+", "-", self.name).strip("-").lower() or "results"


def save(report: Report, path: Path | None) -> None:
    """As CSV or as a page, by the name's ending; with no path, as CSV on standard output."""
    if path is None:
        print_csv(report.columns, report.rows)
    elif path.suffix.lower() == ".csv":
        save_csv(path, report.columns, report.rows)
    elif path.suffix.lower() in (".html", ".htm"):
        with refuse_on_error("write", path):
            path.write_text(_page(report), encoding="utf-8")
    else:
        raise Refusal(Code.BAD_FILE, "The file's name must end in .csv or .html.")


def _page(report: Report) -> str:
    style = resources.files(__package__).joinpath("results.css").read_text(encoding="utf-8")
    winners = (
        f'<li class="place-{each.place}"><span>{ordinal(each.place)}</span>'
        f"<b>{_text(each.name)}</b>{_text(each.note)}</li>"
        for each in report.podium
        if each.place <= 3
    )
    first, *others = (
        f"<section><h2>{_text(title)}</h2>{_table(rows)}</section>"
        for title, rows in report.tables.items()
    )
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(report.name)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
        f"<h1>{_text(report.name)}</h1>\n<p>{_text(report.about)}</p>",
        f'<ul class="podium">{"".join(winners)}</ul>',
        first,
        f'<p class="note">{_text(report.note)}</p>',
        *others,
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _table(rows: Rows) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        opened = (
            f'<{tag} class="{_alignment(column, rows)}">{_text(cell.strip())}</{tag}>'
            for column, cell in zip(rows.columns, cells, strict=True)
            if column != "Progress"
        )
        return f"<tr>{''.join(opened)}</tr>\n"

    body = "".join(line("td", cells) for cells in rows.cells)
    kind = "pairings" if "Opponent" in rows.columns else "list"
    head = line("th", rows.columns)
    return f'<table class="{kind}"><thead>{head}</thead><tbody>\n{body}</tbody></table>'


def _alignment(column: str, rows: Rows) -> str:
    return "right" if column in rows.right else "centre" if column.strip() == "Result" else "left"


def _text(text: str) -> str:
    return escape(printable(text))
