"""Telling a list's columns from their headings."""

import re
import unicodedata
from collections.abc import Sequence

from protocol.errors import Code, Refusal
from server.games.registry import LISTED_GAME, LISTED_LEVELS

HEADER_WITHIN = 30

_LONGEST_HEADING = 60
_WHOSE = "(?:student|pupil|player|member|learner|child)s?"
_NUMBER = "(?:number|num|no|nr|id)"
_SCORE = f"(?:{LISTED_GAME}|opening|level|scores?|totals?|points|pts)*"
# For each field, its headings without spaces or accents. Of two in one file, the earlier wins.
_HEADINGS = {
    "name": (
        f"(?:{_WHOSE})?(?:full|display)?names?|nameof{_WHOSE}",
        f"{_WHOSE}|nickname|nom|nombre|nome|naam|schuler(?:in)?|eleve|alumno|имя|фио",
        "username|user|login",
    ),
    "first": (f"(?:{_WHOSE})?(?:first|given|fore)names?|first|vorname|prenom|voornaam",),
    "last": (
        f"(?:{_WHOSE})?(?:last|family|sur)name|last|nachname|apellidos?|cognome|achternaam|фамилия",
    ),
    "number": (
        f"(?:registration|reg){_NUMBER}?",
        f"(?:{_WHOSE}|admission|account|roll){_NUMBER}",
        "number|nummer|numero|номер",
        "id",
        "num|no|nr|n",
    ),
    "group": (
        "group(?:name)?|gruppe|groupe|grupo|группа",
        "class(?:name)?|klasse|classe|clase|класс",
        "form|tutorgroup|homeroom|section|team|club",
    ),
    **{level: (f"{_SCORE}{level}{_SCORE}",) for level in LISTED_LEVELS},
}


def header_strength(cells: Sequence[str]) -> float:
    """0 for a line that can't be the header."""
    filled = [cell for cell in cells if cell]
    meanings = [meaning for cell in filled if (meaning := _meaning(cell))]
    fields = {field for field, _ in meanings}
    if not fields & {"name", "first", "last"} or filled[0].isdecimal():
        return 0
    # "Name" beats a title such as "Players".
    return len(fields) + (0.5 if ("name", 0) in meanings or "name" not in fields else 0)


def is_heading(cell: str) -> bool:
    return _meaning(cell) is not None


def columns_of(header: Sequence[str]) -> dict[str, int]:
    """Where each field is. Refuses two columns with an equal claim."""
    claims = sorted(
        (*meaning, index) for index, cell in enumerate(header) if (meaning := _meaning(cell))
    )
    best: dict[str, tuple[int, int]] = {}
    for field, rank, index in claims:
        best_rank, best_index = best.setdefault(field, (rank, index))
        if best_rank == rank and best_index != index:
            raise Refusal(
                Code.BAD_FILE,
                f"Two columns mean the same: {header[best_index]} and {header[index]}. Remove one.",
            )
    columns = {field: index for field, (_, index) in best.items()}
    if {"name", "first", "last"} <= columns.keys():
        for field in ("first", "last") if best["name"][0] == 0 else ("name",):
            del columns[field]
    return columns


def _meaning(heading: str) -> tuple[str, int] | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    letters = re.sub(r"[^\w#]|_", "", unicodedata.normalize("NFKD", heading).casefold())
    bare = letters.replace("#", "no")
    for field, patterns in _HEADINGS.items():
        for rank, pattern in enumerate(patterns):
            if re.fullmatch(pattern, bare):
                return field, rank
    return None
