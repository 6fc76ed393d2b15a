"""A tournament's results for scripts, spreadsheets and printing. It must hold every round."""

from collections.abc import Iterable
from html import escape
from importlib import resources
from pathlib import Path
from typing import Any

from humanize import ordinal

from client.events.tournaments import tables, wording
from client.files import refuse_on_error
from client.spreadsheet import Cell, save_csv
from protocol.errors import Code, Refusal
from protocol.text import printable
from protocol.tournaments import Tournament


def as_json(event: Tournament) -> dict[str, Any]:
    names = tables.names(event)
    return {
        "id": event.tournament,
        "name": event.name,
        "status": event.status,
        "terms": event.terms.model_dump() | {"rounds": event.rounds},
        "round": event.round,
        "rounds": [
            [
                {
                    "players": [names[entrant] for entrant in pairing.entrants],
                    **pairing.model_dump(exclude={"round", "entrants"}),
                }
                for pairing in tables.pairings_of(event, number)
            ]
            for number in range(1, tables.latest_round(event) + 1)
        ],
        "standings": [row.model_dump(exclude={"entrant"}) for row in event.standings],
    }


def save(event: Tournament, path: Path) -> None:
    """As CSV or as a page, by the name's ending."""
    if path.suffix.lower() == ".csv":
        save_csv(path, *spreadsheet(event))
        return
    if path.suffix.lower() not in (".html", ".htm"):
        raise Refusal(Code.BAD_FILE, "The file's name must end in .csv or .html.")
    with refuse_on_error("write", path):
        path.write_text(page(event), encoding="utf-8")


def page(event: Tournament) -> str:
    style = resources.files(__package__).joinpath("results.css").read_text(encoding="utf-8")
    standing = "Final standings" if event.status == "finished" else f"Standings ({event.status})"
    winners = (
        f'<li class="place-{row.rank}"><span>{ordinal(row.rank)}</span>'
        f"<b>{_text(row.name)}</b>{wording.counted(row.points, 'point')}</li>"
        for row in tables.podium(event)
    )
    rounds = (
        f"<section><h2>{wording.round_name(event, number)}</h2>"
        f"{_table(tables.one_round(event, number))}</section>"
        for number in range(1, event.round + 1)
    )
    explained = "buchholz_cut_1" in tables.tie_breaks(event)
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(event.name)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
        f"<h1>{_text(event.name)}</h1>",
        f"<p>{_text(event.summary)} · {wording.stage(event)}</p>",
        f'<ul class="podium">{"".join(winners)}</ul>',
        f"<h2>{escape(standing)}</h2>\n{_table(tables.standings(event))}",
        f'<p class="note">{escape(tables.TIE_BREAKS_EXPLAINED)}</p>' if explained else "",
        *rounds,
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)


def spreadsheet(event: Tournament) -> tuple[list[str], list[list[Cell]]]:
    """A row for each player, with their points and their opponent in each round."""
    names, numbers = tables.names(event), range(1, event.round + 1)
    rounds: dict[tuple[int, int, str], Cell] = {}
    for pairing in event.pairings:
        for side, entrant in enumerate(pairing.entrants):
            if pairing.points:
                rounds[entrant, pairing.round, "points"] = pairing.points[side]
            if len(pairing.entrants) == 2:
                rounds[entrant, pairing.round, "opponent"] = names[pairing.entrants[1 - side]]
    fields = ["rank", "number", "name", "points", *tables.tie_breaks(event), "status", "seed"]
    facts = ["points"] if event.terms.format == "race" else ["opponent", "points"]
    rows = [
        [getattr(row, field) for field in fields]
        + [rounds.get((row.entrant, number, fact)) for number in numbers for fact in facts]
        for row in event.standings
    ]
    return fields + [f"round_{number}_{fact}" for number in numbers for fact in facts], rows


def _table(rows: tables.Rows) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        opened = (
            f'<{tag} class="{_alignment(column, rows)}">{_text(cell.strip())}</{tag}>'
            for column, cell in zip(rows.columns, cells, strict=True)
        )
        return f"<tr>{''.join(opened)}</tr>\n"

    body = "".join(line("td", cells) for cells in rows.cells)
    kind = "pairings" if "Opponent" in rows.columns else "list"
    head = line("th", rows.columns)
    return f'<table class="{kind}"><thead>{head}</thead><tbody>\n{body}</tbody></table>'


def _alignment(column: str, rows: tables.Rows) -> str:
    return "right" if column in rows.right else "centre" if column.strip() == "Result" else "left"


def _text(text: str) -> str:
    return escape(printable(text))
