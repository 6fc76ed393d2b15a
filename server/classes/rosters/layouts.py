"""The two shapes of a list: a table under a header, and lines that begin with a number."""

import re
from collections.abc import Sequence

from protocol.errors import Code, Refusal
from protocol.text import name_key, printable
from server.classes.rosters.columns import HEADER_WITHIN, columns_of, header_strength
from server.classes.rosters.sheets import Line, Sheet
from server.games.registry import LISTED_LEVELS

# A line's text by field, with `MANAGER_MARK` among the fields of a manager's line.
Cells = dict[str, str]
MANAGER_MARK = "manager"

_QUOTED_LENGTH = 30
_LIST_NUMBER = re.compile(r"\d+[.)]?")
_FIGURE = re.compile(r"[-+]?\d")
_SUMMING_UP = re.compile(r"(?:grand )?totals?(?::.*)?|sum|average|mean", re.IGNORECASE)


def bad(reason: str) -> Refusal:
    return Refusal(Code.BAD_FILE, reason)


def quoted(text: str) -> str:
    cut = printable(text[:_QUOTED_LENGTH]) + "…" * (len(text) > _QUOTED_LENGTH)
    return f'"{cut}"'


class Table:
    """It lists only players: a pupil with no scores must never become a manager."""

    def __init__(self, sheet: Sheet, header_index: int) -> None:
        self.sheet = sheet
        self._header = sheet.lines[header_index].cells
        if sheet.delimiter == " ":
            self._header = list(filter(None, self._header))
        self._columns = columns_of(self._header)
        used = self._columns.values()
        self.unused = [cell for at, cell in enumerate(self._header) if cell and at not in used]
        # A list of several pages repeats its header.
        heading = list(map(name_key, self._header))
        self.lines = [
            line
            for line in sheet.lines[header_index + 1 :]
            if list(map(name_key, line.cells)) != heading
        ]

    def is_remark(self, line: Line) -> bool:
        """A comment, or the totals at the foot."""
        first, *others = filter(None, line.cells)
        if first.startswith("# ") and not others:
            return True
        number = self._fields(line).get("number", "")
        at_foot = line.number >= self.lines[-2:][0].number
        return at_foot and not number.isdecimal() and bool(_SUMMING_UP.fullmatch(first))

    def cells_of(self, line: Line) -> Cells:
        if self.sheet.delimiter.strip(" ") and any(line.cells[len(self._header) :]):
            raise bad("It has more cells than the header. Put a name with a comma in quotes.")
        return self._fields(line)

    def _fields(self, line: Line) -> Cells:
        cells = line.cells
        if self.sheet.delimiter == " " and "name" in self._columns:
            cells = self._with_name_joined(list(filter(None, cells)))
        return {field: cells[at] if cells[at:] else "" for field, at in self._columns.items()}

    def _with_name_joined(self, words: list[str]) -> list[str]:
        start = self._columns["name"]
        end = start + 1 + max(len(words) - len(self._header), 0)
        return [*words[:start], " ".join(words[start:end]), *words[end:]]


class NumberedLines:
    """`number name`, with all three scores or none."""

    unused: Sequence[str] = ()

    def __init__(self, sheet: Sheet, first: Line, accounts_file: bool) -> None:
        self.sheet = sheet
        self.lines = sheet.lines
        self._first = first
        self._accounts_file = accounts_file

    def is_remark(self, line: Line) -> bool:
        """A comment, or a title. A line that ends in scores has only lost its number."""
        words = " ".join(line.cells).split()
        scored = len(words) > len(LISTED_LEVELS) and all(
            map(_FIGURE.match, words[-len(LISTED_LEVELS) :])
        )
        return words[0].startswith("#") or (line.number < self._first.number and not scored)

    def cells_of(self, line: Line) -> Cells:
        number, *rest = _trimmed(line.cells)
        spaced = self.sheet.delimiter == " " or not rest
        if not rest:
            number, *rest = number.split()
        if not _LIST_NUMBER.fullmatch(number):
            raise bad(f"It starts with {quoted(number)}, not with a number.")
        name, scores = self._parted(rest) if spaced else (rest[0], rest[1:])
        if len(scores) not in (0, len(LISTED_LEVELS)):
            raise bad(
                f"{quoted(name)} needs three scores or none, not {len(scores)}. "
                "Put a name that holds a number or a comma in quotes."
            )
        cells = {"number": number.rstrip(".)"), "name": name}
        if self._accounts_file and not scores:
            cells[MANAGER_MARK] = ""
        return cells | dict(zip(LISTED_LEVELS, scores, strict=False))

    @staticmethod
    def _parted(words: Sequence[str]) -> tuple[str, Sequence[str]]:
        """The name ends at the first figure, so that a mistyped score never makes a manager."""
        words = list(filter(None, words))
        figures = (at for at, word in enumerate(words) if at and _FIGURE.match(word))
        end = next(figures, len(words))
        return " ".join(words[:end]), words[end:]


Layout = Table | NumberedLines


def layouts_of(sheets: Sequence[Sheet], accounts_file: bool) -> list[Layout]:
    """Every sheet that has a header; failing that, the first that has numbered lines."""
    tables: list[Layout] = []
    for sheet in sheets:
        strengths = [header_strength(line.cells) for line in sheet.lines[:HEADER_WITHIN]]
        # A lone "Players" above numbered lines is their title.
        if max(strengths) > 1 or (any(strengths) and not _first_numbered(sheet)):
            tables.append(Table(sheet, strengths.index(max(strengths))))
    if tables or not sheets:
        return tables
    for sheet in sheets:
        if first := _first_numbered(sheet):
            return [NumberedLines(sheet, first, accounts_file)]
    if accounts_file:
        raise bad('No line reads "number name easy medium hard".')
    raise bad('No column is headed "Name". Put that heading above the names.')


def _first_numbered(sheet: Sheet) -> Line | None:
    for line in sheet.lines[:HEADER_WITHIN]:
        number, *rest = " ".join(line.cells).split()
        if _LIST_NUMBER.fullmatch(number) and any(map(str.isalpha, "".join(rest))):
            return line
    return None


def _trimmed(cells: Sequence[str]) -> Sequence[str]:
    filled = [at for at, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1]
