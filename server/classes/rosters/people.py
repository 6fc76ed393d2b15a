"""One row of a list as a person."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from protocol.accounts import MAX_NAME_LENGTH
from protocol.errors import Refusal
from protocol.rosters import MAX_GROUP_LENGTH
from protocol.text import name_key, printable, tidy_name
from server.accounts.names import checked_name
from server.classes.rosters.columns import NAME_PARTS
from server.classes.rosters.layouts import MANAGER_MARK, Cells, bad, quoted
from server.games.registry import LISTED_LEVELS
from store.accounts import Name

_MOST_DIGITS = 12
_LONGEST_ID = 64
# Normalising is slow on a long run of accents, so a cell is cut first.
_LONGEST_CELL = 250
_NOTHING = frozenset({"", "-", "–", "—", "n/a", "na", "#n/a", "null"})
# Marks that text picks up from web pages and word processors.
_STRAY_MARKS = re.compile("[\u200b\u200e\u200f\u00ad\u2060]")
# What a spreadsheet leaves of a long id, which is then many pupils' at once.
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_LETTERED_NUMBER = re.compile(r"(?=.*\d)(?=.*[^\W\d])\w[\w/-]*")


class Place(NamedTuple):
    """`key` names the row in a `Reading`, and `words` in a message."""

    key: str
    line: int
    words: str


@dataclass
class Person:
    """`is_blocked` means that the name can't be a new account's."""

    place: Place
    name: Name
    number: int | None
    school_id: str | None
    groups: list[str]
    scores: dict[str, int]
    manager: bool
    is_blocked: bool


def person_of(place: Place, cells: Cells, delimiter: str, blocklist: frozenset[str]) -> Person:
    """Refuses a row that can't be one. The groups are left to the caller."""
    typed = full_name(cells)
    if not typed:
        raise bad("There is no name.")
    is_blocked = False
    try:
        name = checked_name(typed, blocklist)
    except Refusal:
        is_blocked = True
        try:
            name = checked_name(typed, allow_blocked=True)
        except Refusal as refusal:
            raise bad(f"{quoted(typed)}: {refusal}") from refusal
    scores = {
        level: _whole_number(cells.get(level, ""), delimiter, f"{name.shown}'s {level} score")
        for level in LISTED_LEVELS
    }
    return Person(
        place,
        name,
        *_number_and_id(cells, delimiter, name.shown),
        [],
        {level: score for level, score in scores.items() if score is not None},
        MANAGER_MARK in cells,
        is_blocked,
    )


def full_name(cells: Cells) -> str:
    """Beside a first name or a surname, "Name" is the other half, unless it holds both."""
    parts = {part: cleaned(cells.get(part, "")) for part in NAME_PARTS}
    half, whole = name_key(parts["first"] or parts["last"]), name_key(parts["name"])
    if whole != half and f" {half} " in f" {whole.replace(',', ' ')} ":
        return parts["name"]
    return tidy_name(" ".join(parts.values()))


def turned(name: str) -> str:
    """Turns "Adams, Ruby" into "Ruby Adams". Any other name stays as it is."""
    halves = [half.strip() for half in name.split(",")]
    return f"{halves[1]} {halves[0]}" if len(halves) == 2 and all(halves) else name


def with_ending(name: Name, ending: str) -> Name:
    """For a namesake."""
    start = name.shown[: MAX_NAME_LENGTH - len(ending) - 1].rstrip()
    return checked_name(f"{start} {ending}", allow_blocked=True)


def is_place_in_list(school_id: str) -> bool:
    """So short a number tells pupils apart only within one class."""
    return school_id.isdecimal() and len(school_id) < 4


def group_named(cell: str) -> str | None:
    group = tidy_name(printable(cell[:_LONGEST_CELL]))
    if len(group) > MAX_GROUP_LENGTH:
        raise bad(f"The group {quoted(group)} has over {MAX_GROUP_LENGTH} characters.")
    return group or None


def cleaned(cell: str) -> str:
    return tidy_name(_STRAY_MARKS.sub("", " ".join(cell.split())[:_LONGEST_CELL]))


def _number_and_id(cells: Cells, delimiter: str, name: str) -> tuple[int | None, str | None]:
    """An id in plain digits serves as the number too, and a number with letters as the id."""
    number, school_id = (cleaned(cells.get(meaning, "")) for meaning in ("number", "id"))
    if school_id.casefold() in _NOTHING or _ROUNDED.fullmatch(school_id):
        school_id = ""
    if len(school_id) > _LONGEST_ID or printable(school_id) != school_id:
        raise bad(f"{name}'s id has over {_LONGEST_ID} characters, or invisible ones.")
    if len(number) <= _LONGEST_ID and _LETTERED_NUMBER.fullmatch(number):
        return None, school_id or number
    digits = _digits(school_id, delimiter)
    if digits and not digits.startswith("0"):
        school_id = digits
        if "number" not in cells and len(digits) <= _MOST_DIGITS:
            return int(digits), school_id
    return _whole_number(number, delimiter, f"{name}'s number"), school_id or None


def _whole_number(cell: str, delimiter: str, what: str) -> int | None:
    text = cleaned(cell)
    if text.casefold() in _NOTHING:
        return None
    digits = _digits(text, delimiter)
    if digits is None:
        raise bad(f"{what} is {quoted(text)}. It must be a whole number, in digits only.")
    if len(digits) > _MOST_DIGITS:
        raise bad(f"{what} has over {_MOST_DIGITS} digits.")
    return int(digits)


def _digits(text: str, delimiter: str) -> str | None:
    # Where semicolons part the cells, the comma is the decimal mark.
    thousands = "." if delimiter == ";" else ","
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    match = re.fullmatch(rf"\+?({grouped}|\d+)(?:[.,]0{{0,2}})?", text)
    return re.sub(r"\D", "", match[1]) if match else None
