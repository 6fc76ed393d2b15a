"""Telling what a list's columns hold, from their headings or else from their cells."""

import re
from collections.abc import Callable, Container, Sequence

from protocol.previews import NOT_USED
from server.classes.rosters.vocabulary import bare, listed, ranks_of
from server.files.delimited import Line
from server.games.registry import LISTED_LEVELS

MEANINGS = {
    "name": "Name",
    "first": "First name",
    "middle": "Middle of the name",
    "last": "Last name",
    "second_last": "Second last name",
    "number": "Number",
    "id": "School's id",
    "group": "Group",
    "role": "Role",
    "email": "Email (only to spot repeats)",
    **{level: f"{level.capitalize()} score" for level in LISTED_LEVELS},
    NOT_USED: "Not used",
}
NAME_PARTS = ("first", "name", "middle", "last", "second_last")

_NAMING = {"name", "first", "last"}
_LOGIN_RANK = 3
_SAMPLE = 200
_CLASS = re.compile(r"\d{1,2} ?[^\W\d_]{1,3}\d?|[^\W\d_]{1,4} ?\d{1,2}[^\W\d_]?")

# What each column that is used holds, by its index.
Columns = dict[int, str]


def header_strength(cells: Sequence[str]) -> float:
    """0 for a line that can't be the header."""
    filled = [cell for cell in cells if cell]
    ranks = [ranked for cell in filled if (ranked := ranks_of(cell))]
    meanings = {next(iter(ranked)) for ranked in ranks}
    if not meanings & _NAMING or filled[0].isdecimal():
        return 0
    # "Name" beats a title such as "Players".
    is_sure = "name" not in meanings or any(ranked.get("name") == 0 for ranked in ranks)
    return len(meanings) + (0.5 if is_sure else 0)


def columns_of(header: Sequence[str], lines: Sequence[Line]) -> tuple[Columns, list[int]]:
    """The columns, and any that have the same claim as one of them to hold the name or a score."""
    claims: dict[str, list[tuple[int, int]]] = {}
    for at, heading in enumerate(header):
        for meaning, rank in _claims(heading, _cells(lines, at)).items():
            claims.setdefault(meaning, []).append((rank, at))
    best = {meaning: min(ranked) for meaning, ranked in claims.items()}
    for meaning in _outdone(header, lines, best):
        del best[meaning]
    # Where one column is the best for both, it is the id, which gives a number if it can.
    columns = {best[meaning][1]: meaning for meaning in MEANINGS if meaning in best}
    columns.update((at, "role") for _, at in claims.get("role", ()))
    rivals = [
        at
        for meaning, (best_rank, best_at) in best.items()
        for rank, at in claims[meaning]
        if rank == best_rank and at != best_at and meaning in (*_NAMING, *LISTED_LEVELS)
    ]
    return columns, rivals


def guess_columns(lines: Sequence[Line], but: Container[int] = ()) -> Columns:
    """For a list with no heading that is known. Empty if no column looks like names."""
    width = max(len(line.cells) for line in lines[:_SAMPLE])
    cells = [_cells(lines, at) for at in range(width)]
    used = [at for at in range(width) if cells[at] and at not in but]
    if len(used) == 1:
        return {used[0]: "name"} if any(map(is_wordy, cells[used[0]])) else {}
    # The first cell may be a heading.
    cells = [column[1:] or column for column in cells]
    names = [at for at in used if _mostly(lambda c: is_wordy(c) and not c.islower(), cells[at])]
    if not names:
        return {}
    at = names[0]
    columns = {at: "name"}
    if at + 1 in names and not _mostly(lambda cell: " " in cell, cells[at]):
        columns = {at: "first", at + 1: "last"}
    classes = [at for at in used if _mostly(_CLASS.fullmatch, cells[at])]
    return columns | dict.fromkeys(classes[:1], "group")


def is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@:=]", cell)


def _claims(heading: str, cells: Sequence[str]) -> dict[str, int]:
    ranks = dict(ranks_of(heading))
    if {"number", "group"} <= ranks.keys():
        # "Reg" is a registration number, or a registration group.
        del ranks["group" if _mostly(str.isdecimal, cells) else "number"]
    if not cells:
        ranks.pop("id", None)
    return ranks


def _outdone(
    header: Sequence[str], lines: Sequence[Line], best: dict[str, tuple[int, int]]
) -> list[str]:
    """The name, or its parts, where a list has both. Beside one half, "Name" may be the other."""
    halves = [half for half in ("first", "last") if half in best]
    if "name" not in best or not halves:
        return []
    rank, at = best["name"]
    last_heading = bare(header[best["last"][1]]) if "last" in best else ""
    if rank == _LOGIN_RANK or last_heading in listed("headings", "beside_short_name"):
        return ["name"]
    parts = [part for part in NAME_PARTS if part in best and part != "name"]
    # A legal or a preferred name is only an aside to a whole one.
    is_aside = any(best[half][0] > 0 for half in halves)
    if is_aside and _mostly(lambda cell: " " in cell, _cells(lines, at)):
        return parts
    if len(halves) == 1:
        return []
    return parts if rank == 0 else ["name"]


def _cells(lines: Sequence[Line], at: int) -> list[str]:
    return [line.cells[at] for line in lines[:_SAMPLE] if at < len(line.cells) and line.cells[at]]


def _mostly(holds: Callable[[str], object], cells: Sequence[str]) -> bool:
    return sum(1 for cell in cells if holds(cell)) * 3 > len(cells) * 2
