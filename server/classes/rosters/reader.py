"""The people in a class list or an accounts file, and the rows that are nobody's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from protocol.csv_cells import as_written
from protocol.errors import Code, Refusal
from protocol.previews import NOT_USED, Choice, Reading
from protocol.text import name_key, printable
from server.accounts.names import checked_name
from server.classes.rosters.columns import MEANINGS, NAME_PARTS
from server.classes.rosters.layouts import (
    DELIMITERS,
    Cells,
    Layout,
    NumberedLines,
    Table,
    bad,
    delimiter_merit,
    layouts_of,
    quoted,
)
from server.classes.rosters.people import (
    Person,
    Place,
    cleaned,
    full_name,
    group_named,
    is_place_in_list,
    person_of,
    turned,
)
from server.classes.rosters.screening import NOT_A_PERSON, screened
from server.classes.rosters.vocabulary import bare, listed
from server.files.delimited import MOST_COLUMNS, Line
from server.files.previews import AS_GUESSED, UNTICKED, chosen
from server.files.reading import read_tables
from server.files.workbooks import Sheet

MOST_PEOPLE = 20_000

_MOST_LEFT_OUT = 50_000
_MOST_GROUPS_EACH = 20
_NAME_ORDERS = {"as-written": "As written", "turned": "Turned round, first name first"}


class LeftOut(NamedTuple):
    """A row that `is_bad` was meant for a person, and stops the import unless it is skipped."""

    place: Place
    text: str
    reason: str
    is_bad: bool = False
    allowable: bool = False


@dataclass
class Roster:
    """`notes` say which sheets and columns were passed over."""

    encoding: str | None
    reading: Reading
    people: list[Person] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_roster(
    data: bytes,
    accounts_file: bool = False,
    group: str | None = None,
    blocklist: frozenset[str] = frozenset(),
    reading: Reading = AS_GUESSED,
) -> Roster:
    """Refuses only a file that can't be read at all. `group` is for rows with none."""
    sheets, encoding = read_tables(data, reading.encoding, delimiter_merit, DELIMITERS)
    sheets = [_as_written(sheet) for sheet in sheets if sheet.lines]
    roster = Roster(encoding, reading)
    layouts = layouts_of(sheets, accounts_file)
    _choose_columns(roster, [layout for layout in layouts if isinstance(layout, Table)])
    reader = _Reader(roster, group_named(group or ""), blocklist)
    for at, sheet in enumerate(sheets, 1):
        own = [layout for layout in layouts if layout.sheet is sheet]
        if not own:
            roster.notes.append(
                f"Sheet {quoted(sheet.title)} has no name column, and was left out."
            )
        reader.read_sheet(sheet, at if len(sheets) > 1 else None, own)
    _choose_name_order(roster)
    return roster


def _as_written(sheet: Sheet) -> Sheet:
    for line in sheet.lines:
        cells = filter(None, line.cells) if sheet.delimiter == " " else line.cells
        line.cells[:] = [as_written(cell) if cell.startswith("'") else cell for cell in cells]
    return sheet


def _choose_columns(roster: Roster, tables: Sequence[Table]) -> None:
    """The choices are about the first table, and those that have its headings."""
    first = tables[0] if tables else None
    width = len(first.headings) or max(len(line.cells) for line in first.lines) if first else 0
    names = [f"column {at + 1}" for at in range(min(width, MOST_COLUMNS))]
    for name in roster.reading.choices:
        if name.startswith("column ") and name not in names:
            raise Refusal(Code.BAD_REQUEST, f"The list has no {printable(name)}.")
    if first is None:
        return
    picked = {
        at: m for at, name in enumerate(names) if (m := chosen(roster.reading, name, MEANINGS))
    }
    for table in tables:
        if table.headings == first.headings:
            table.overrule(picked)
    # With no header, a column is known by its first cell.
    examples = first.headings or [*(first.passed_over or first.lines)[0].cells, *[""] * width]
    for at, name in enumerate(names):
        label = f"{at + 1} {quoted(examples[at])}" if examples[at] else f"{at + 1}"
        meaning = first.columns.get(at, NOT_USED)
        roster.choices.append(
            Choice(name=name, label=f"Column {label}", value=meaning, options=MEANINGS)
        )
    unused = [cell for at, cell in enumerate(first.headings) if cell and at not in first.columns]
    if unused:
        roster.notes.append(f"Columns left out: {', '.join(map(quoted, unused))}.")


def _choose_name_order(roster: Roster) -> None:
    order = chosen(roster.reading, "names", _NAME_ORDERS) or "as-written"
    reversible = [p for p in roster.people if turned(p.name.shown) != p.name.shown]
    if reversible:
        label = f"Names like {quoted(reversible[0].name.shown)}"
        roster.choices.append(Choice(name="names", label=label, value=order, options=_NAME_ORDERS))
    if order == "turned":
        for person in reversible:
            person.name = checked_name(turned(person.name.shown), allow_blocked=True)


class _Reader:
    def __init__(self, roster: Roster, group: str | None, blocklist: frozenset[str]) -> None:
        self._roster, self._group, self._blocklist = roster, group, blocklist
        self._unticked = set(roster.reading.unticked)
        self._allowed = set(roster.reading.allowed)
        # Who has each id, number and so on, by which a second row of theirs is known.
        self._marked: dict[tuple[object, ...], Person] = {}

    def read_sheet(self, sheet: Sheet, number: int | None, layouts: Sequence[Layout]) -> None:
        """`number` is None for a file's only sheet."""
        word = f"Sheet {quoted(sheet.title)}, row" if number else "Row" if sheet.title else "Line"

        def place_of(line: Line) -> Place:
            key = f"{number}:{line.number}" if number else str(line.number)
            return Place(key, line.number, f"{word} {line.number}")

        if not layouts:
            for line in sheet.lines:
                self._leave_out(place_of(line), line, "Its sheet has no name column.")
        earlier: dict[str, Person] = {}
        # A later table may name the teacher again, with no role.
        others: dict[str, str] = {}
        for layout in layouts:
            before = len(self._roster.people)
            if isinstance(layout, Table) and layout.header and layout.rivals:
                doubt = (
                    f"Column {layout.rivals[0] + 1}, {quoted(layout.headings[layout.rivals[0]])}, "
                    "means the same as another. Remove one, or say what it holds."
                )
                self._leave_out(place_of(layout.header), layout.header, doubt, is_bad=True)
            passed = {}
            for line, cells, reason in _rows(layout):
                name = full_name(cells) if cells and (reason or others) else ""
                if name and reason:
                    passed[name] = f"It is left out on {word.lower()} {line.number} too."
                elif name and name_key(name) not in earlier:
                    reason = others.get(name)
                self._read_row(layout, place_of(line), line, cells, reason, earlier)
            others.update(passed)
            earlier.update((person.name.key, person) for person in self._roster.people[before:])

    def _read_row(
        self,
        layout: Layout,
        place: Place,
        line: Line,
        cells: Cells | None,
        reason: str | None,
        earlier: dict[str, Person],
    ) -> None:
        has_name = cells is not None and any(map(cells.get, NAME_PARTS))
        if reason and not (has_name and place.key in self._allowed):
            self._leave_out(place, line, reason, allowable=has_name)
        elif place.key in self._unticked:
            self._leave_out(place, line, UNTICKED)
        else:
            try:
                repeated = self._take(layout, place, line, cells or layout.cells_of(line), earlier)
            except Refusal as refusal:
                self._leave_out(place, line, refusal.message, is_bad=True)
            else:
                if repeated:
                    self._leave_out(place, line, f"The same person is on {_where(repeated)}.")
        if len(self._roster.people) > MOST_PEOPLE:
            raise bad(f"The file lists over {MOST_PEOPLE:,} people. Split it.")

    def _take(
        self, layout: Layout, place: Place, line: Line, cells: Cells, earlier: dict[str, Person]
    ) -> Person | None:
        """Returns the person, if an earlier row was theirs too."""
        table = layout if isinstance(layout, Table) else None
        if table and table.has_spare_cells(line):
            raise bad("It has more cells than the header. Put a name with a comma in quotes.")
        person = person_of(place, cells, layout.sheet.delimiter, self._blocklist)
        if place.key in self._allowed:
            person.is_blocked = False
        if not person.manager:
            person.groups = self._groups_in(cells, bool(table and table.has_several_groups))
        email = cleaned(cells.get("email", "")).casefold()
        key, school_id = person.name.key, person.school_id
        marks = {
            ("id", school_id): bool(school_id and not is_place_in_list(school_id)),
            ("email", key, email): bool(email),
            ("log", key): bool(table and table.is_log and not email and not school_id),
            # Each class may be numbered from 1.
            ("number", person.number, place.key.rpartition(":")[0], *person.groups): (
                person.number is not None
            ),
        }
        held = [mark for mark, applies in marks.items() if applies]
        same = next((self._marked[mark] for mark in held if mark in self._marked), None)
        if same and same.name.key != key:
            what = (
                f"Number {person.number}" if same.number == person.number is not None else "Its id"
            )
            raise bad(f"{what} is also on {_where(same)}.")
        if same is None and not school_id and person.number is None and not person.groups:
            same = earlier.get(key)
        if same is None:
            self._marked.update(dict.fromkeys(held, person))
            self._roster.people.append(person)
            return None
        if person.scores and same.scores and person.scores != same.scores:
            raise bad(f"{person.name.shown} has other scores on {_where(same)}.")
        same.scores = same.scores or person.scores
        same.groups = list(dict.fromkeys(same.groups + person.groups))[:_MOST_GROUPS_EACH]
        return same

    def _groups_in(self, cells: Cells, several: bool) -> list[str]:
        cell = cells.get("group", "")
        parts = cell.replace(";", ",").split(",")[:_MOST_GROUPS_EACH] if several else [cell]
        parts = [part for part in parts if bare(part) not in listed("rows", "no_group")]
        groups = list(dict.fromkeys(filter(None, map(group_named, parts))))
        return groups or ([self._group] if self._group else [])

    def _leave_out(
        self, place: Place, line: Line, reason: str, is_bad: bool = False, allowable: bool = False
    ) -> None:
        text = " ".join(filter(None, line.cells))[:200]
        self._roster.left_out.append(LeftOut(place, text, reason, is_bad, allowable))
        if len(self._roster.left_out) > _MOST_LEFT_OUT:
            raise bad(f"Over {_MOST_LEFT_OUT:,} of the file's rows are not people. Split it.")


def _rows(layout: Layout) -> Iterator[tuple[Line, Cells | None, str | None]]:
    """Each line, its cells if they are known yet, and any reason why it is nobody's."""
    if isinstance(layout, NumberedLines):
        for line in layout.sheet.lines:
            yield line, None, NOT_A_PERSON if layout.is_remark(line) else None
    elif not set(layout.columns.values()) & set(NAME_PARTS):
        for line in (*layout.passed_over, *layout.lines):
            yield line, None, "No column is taken for the name."
    else:
        for line in layout.passed_over:
            reason = "It is above the headings." if layout.header else "It looks like headings."
            yield line, layout.cells_of(line), reason
        yield from screened(layout)


def _where(person: Person) -> str:
    return person.place.words[0].lower() + person.place.words[1:]
