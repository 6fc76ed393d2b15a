"""The people in a class list or an accounts file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from protocol.errors import Refusal
from protocol.rosters import MAX_GROUP_LENGTH
from protocol.text import name_key, printable, tidy_name
from server.accounts.names import checked_name
from server.classes.rosters.layouts import MANAGER_MARK, Cells, Layout, bad, layouts_of, quoted
from server.classes.rosters.sheets import Line, Sheet, read_sheets
from server.games.registry import LISTED_LEVELS
from store.accounts import Name

MOST_PEOPLE = 20_000

_MOST_DIGITS = 12
_PROBLEMS_SHOWN = 5
_NOTHING = frozenset({"", "-", "–", "—", "n/a", "na", "#n/a", "null"})
# Marks that text picks up from web pages and word processors.
_STRAY_MARKS = re.compile("[\u200b\u200e\u200f\u00ad\u2060]")


@dataclass(frozen=True)
class Person:
    """`place` is where in the file. `objection` is why this can't be a new account's name."""

    place: str
    name: Name
    number: int | None
    group: str | None
    scores: dict[str, int]
    manager: bool
    objection: str | None


@dataclass
class Roster:
    """`notes` say what in the file was passed over."""

    people: list[Person]
    notes: list[str]


def read_roster(
    data: bytes,
    accounts_file: bool = False,
    group: str | None = None,
    blocklist: frozenset[str] = frozenset(),
) -> Roster:
    """Refuses a file with any bad row, naming the first few. `group` is for rows with none."""
    group = _group(group or "")
    notes: list[str] = []
    problems: list[str] = []
    register = _Register()
    for place, layout, line in _entries(read_sheets(data), accounts_file, notes):
        try:
            cells = layout.cells_of(line)
            if not register.repeats(cells):
                register.add(_person(place, cells, layout.sheet.delimiter, group, blocklist))
        except Refusal as refusal:
            problems.append(f"{place}: {refusal}")
        if len(register.people) + len(problems) > MOST_PEOPLE:
            require_none(problems)
            raise bad(f"The file lists over {MOST_PEOPLE:,} people. Split it.")
    require_none(problems)
    if not register.people:
        raise bad("The file lists nobody.")
    return Roster(register.people, notes)


def require_none(problems: Sequence[str]) -> None:
    if problems:
        shown = list(problems[:_PROBLEMS_SHOWN])
        if more := len(problems) - len(shown):
            shown.append(f"And {more:,} more.")
        raise bad("\n".join(shown))


def _entries(
    sheets: Sequence[Sheet], accounts_file: bool, notes: list[str]
) -> Iterator[tuple[str, Layout, Line]]:
    filled = [sheet for sheet in sheets if sheet.lines]
    layouts = layouts_of(filled, accounts_file)
    for sheet in filled:
        if all(layout.sheet is not sheet for layout in layouts):
            notes.append(f"Sheet {quoted(sheet.title)} has no name column, and was left out.")
    for layout in layouts:
        title = layout.sheet.title
        word = f"Sheet {quoted(title)}, row" if filled[1:] else "Row" if title else "Line"
        if layout.unused:
            notes.append(f"Columns left out: {', '.join(map(quoted, layout.unused))}.")
        for line in layout.lines:
            place = f"{word} {line.number}"
            if layout.is_remark(line):
                text = " ".join(filter(None, line.cells))
                notes.append(f"{place} is not a person, and was left out: {quoted(text)}.")
            else:
                yield place, layout, line


class _Register:
    """The people so far, none of whom may be mistaken for another."""

    def __init__(self) -> None:
        self.people: list[Person] = []
        self._claims: dict[tuple[str, object], Person] = {}
        self._rows: set[tuple[tuple[str, str], ...]] = set()

    def repeats(self, cells: Cells) -> bool:
        """With a number, a repeated row is the same person. Without, it may be a namesake."""
        row = tuple(cells.items())
        seen = row in self._rows
        if cells.get("number"):
            self._rows.add(row)
        return seen

    def add(self, person: Person) -> None:
        name = person.name
        claims: dict[tuple[str, object], str] = {
            ("key", name.key): f"{name.shown} needs a surname or an initial: the name is also on",
            ("look", name.look): f"{name.shown} looks too much like the name on",
        }
        if person.number is not None:
            claims["number", person.number] = f"Number {person.number} is also on"
        for claim, complaint in claims.items():
            if other := self._claims.get(claim):
                raise bad(f"{complaint} {other.place[0].lower()}{other.place[1:]}.")
        self._claims.update(dict.fromkeys(claims, person))
        self.people.append(person)


def _person(
    place: str, cells: Cells, delimiter: str, group: str | None, blocklist: frozenset[str]
) -> Person:
    typed = _full_name(cells)
    if not typed:
        raise bad("There is no name.")
    try:
        name = checked_name(typed)
    except Refusal as refusal:
        raise bad(f"{quoted(typed)}: {refusal}") from refusal
    objection = None
    try:
        if blocklist:
            checked_name(typed, blocklist)
    except Refusal as refusal:
        objection = f"{quoted(typed)}: {refusal}"

    def figure(column: str, what: str) -> int | None:
        return _whole_number(cells.get(column, ""), delimiter, f"{name.shown}'s {what}")

    scores = {level: figure(level, f"{level} score") for level in LISTED_LEVELS}
    manager = MANAGER_MARK in cells
    return Person(
        place,
        name,
        figure("number", "number"),
        None if manager else _group(cells.get("group", "")) or group,
        {level: score for level, score in scores.items() if score is not None},
        manager,
        objection,
    )


def _full_name(cells: Cells) -> str:
    """Beside a first name or a surname, "Name" is the other half, unless it holds both."""
    first, name, last = (_cleaned(cells.get(part, "")) for part in ("first", "name", "last"))
    half, whole = name_key(first or last), name_key(name)
    if whole != half and f" {half} " in f" {whole.replace(',', ' ')} ":
        return name
    return tidy_name(f"{first} {name} {last}")


def _group(cell: str) -> str | None:
    group = tidy_name(printable(cell))
    if len(group) > MAX_GROUP_LENGTH:
        raise bad(f"The group {quoted(group)} has over {MAX_GROUP_LENGTH} characters.")
    return group or None


def _whole_number(cell: str, delimiter: str, what: str) -> int | None:
    text = _cleaned(cell)
    if text.casefold() in _NOTHING:
        return None
    # Where semicolons part the cells, the comma is the decimal mark.
    thousands = "." if delimiter == ";" else ","
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    match = re.fullmatch(rf"\+?({grouped}|\d+)(?:[.,]0{{0,2}})?", text)
    if not match:
        raise bad(f"{what} is {quoted(text)}. It must be a whole number, in digits only.")
    digits = re.sub(r"\D", "", match[1])
    if len(digits) > _MOST_DIGITS:
        raise bad(f"{what} has over {_MOST_DIGITS} digits.")
    return int(digits)


def _cleaned(cell: str) -> str:
    return tidy_name(_STRAY_MARKS.sub("", cell))
