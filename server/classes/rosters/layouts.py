"""The shapes of a list: tables, with or without a header, and lines that begin with a number."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from protocol.errors import Code, Refusal
from protocol.previews import NOT_USED
from protocol.text import printable
from server.classes.rosters.columns import (
    Columns,
    columns_of,
    guess_columns,
    header_strength,
    is_wordy,
)
from server.classes.rosters.vocabulary import bare, listed, ranks_of
from server.files.delimited import Line, evenness
from server.files.workbooks import Sheet
from server.games.registry import LISTED_LEVELS

# On a tie the first wins, so that a lone column of "Lovelace, Ada" is not split.
DELIMITERS = "\t,;| "
# A line's text by meaning, with `MANAGER_MARK` among the meanings of a manager's line.
Cells = dict[str, str]
MANAGER_MARK = "manager"

_HEADER_WITHIN = 30
_NAME_WITHIN = 6
_MOST_TABLES = 500
_QUOTED_LENGTH = 30
_LIST_NUMBER = re.compile(r"\d+[.)]?")
_FIGURE = re.compile(r"[-+]?\d")
_BULLET = re.compile(r"[-*•·–] +")


def bad(reason: str) -> Refusal:
    return Refusal(Code.BAD_FILE, reason)


def quoted(text: str) -> str:
    cut = printable(text[:_QUOTED_LENGTH]) + ("…" if len(text) > _QUOTED_LENGTH else "")
    return f'"{cut}"'


def delimiter_merit(delimiter: str, lines: Sequence[Line]) -> tuple[float, ...]:
    """The best gives a header; failing that, follows the lines' numbers, or makes columns."""
    rows = [line.cells for line in lines[:_HEADER_WITHIN]]
    headers = [cells for cells in rows if delimiter != " " or _is_spaced_header(cells)]
    strength, is_split = max(
        ((header_strength(cells), len(cells) > 1) for cells in headers), default=(0, False)
    )
    [even] = evenness(delimiter, lines)
    is_table = delimiter != " " and even * 2 > len(lines)
    # A lone "Players" may be no more than a title.
    if strength > 1 or (strength and is_split and is_table):
        return strength, is_split
    numbered = sum(
        len(cells) > 1 and next(filter(None, cells)).rstrip(".)").isdecimal() for cells in rows
    )
    # Two words with a comma between them are one name.
    is_name = delimiter == "," and all(
        len(cells) == 1 or (len(cells) == 2 and all(map(is_wordy, cells))) for cells in rows
    )
    return (
        0,
        0,
        numbered if numbered * 3 > len(rows) else 0,
        even if is_table and not is_name else 0,
    )


@dataclass
class Table:
    """It lists only players: a pupil with no scores must never become a manager.

    `passed_over` holds the lines above it, and `rivals` the columns that may mean what others do.
    """

    sheet: Sheet
    header: Line | None
    lines: Sequence[Line]
    columns: Columns
    rivals: Sequence[int] = ()
    passed_over: Sequence[Line] = ()
    headings: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.headings = self.header.cells if self.header else []
        self._bare_headings = set(map(bare, self.headings))

    @property
    def is_log(self) -> bool:
        return not self._bare_headings.isdisjoint(listed("headings", "log"))

    @property
    def has_several_groups(self) -> bool:
        return not self._bare_headings.isdisjoint(listed("headings", "several_groups"))

    def overrule(self, meanings: Mapping[int, str]) -> None:
        """A meaning that is given to one column is taken from the column that was guessed."""
        moved = set(meanings.values()) - {"role"}
        kept = {at: meaning for at, meaning in self.columns.items() if meaning not in moved}
        self.columns = {at: m for at, m in (kept | dict(meanings)).items() if m != NOT_USED}
        if meanings:
            self.rivals = ()

    def has_spare_cells(self, line: Line) -> bool:
        is_delimited = self.header is not None and self.sheet.delimiter not in ("", " ")
        return is_delimited and any(line.cells[len(self.headings) :])

    def cells_of(self, line: Line) -> Cells:
        row = self._spaced(line.cells) if self.sheet.delimiter == " " else line.cells
        cells: Cells = {}
        for at, meaning in sorted(self.columns.items()):
            cell = row[at] if at < len(row) else ""
            if self.header is None and (bullet := _BULLET.match(cell)):
                cell = cell[bullet.end() :]
            between = "|" if meaning == "role" else " "
            cells[meaning] = between.join(filter(None, (cells.get(meaning), cell)))
        return cells

    def _spaced(self, words: list[str]) -> list[str]:
        start = next((at for at, meaning in self.columns.items() if meaning == "name"), None)
        if start is None:
            return words
        end = start + 1 + max(len(words) - len(self.headings), 0)
        return [*words[:start], " ".join(words[start:end]), *words[end:]]


@dataclass
class NumberedLines:
    """`number name`, with all three scores or none."""

    sheet: Sheet
    first: Line
    accounts_file: bool

    def is_remark(self, line: Line) -> bool:
        """A comment, or a title. A line that ends in scores has only lost its number."""
        words = " ".join(line.cells).split()
        scored = len(words) > len(LISTED_LEVELS) and all(
            map(_FIGURE.match, words[-len(LISTED_LEVELS) :])
        )
        return words[0].startswith("#") or (line.number < self.first.number and not scored)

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
        if self.accounts_file and not scores:
            cells[MANAGER_MARK] = ""
        return cells | dict(zip(LISTED_LEVELS, scores, strict=False))

    @staticmethod
    def _parted(words: Sequence[str]) -> tuple[str, Sequence[str]]:
        """The name ends at the first figure, so that a mistyped score never makes a manager."""
        figures = (at for at, word in enumerate(words) if at and _FIGURE.match(word))
        end = next(figures, len(words))
        return " ".join(words[:end]), words[end:]


Layout = Table | NumberedLines


def layouts_of(sheets: Sequence[Sheet], accounts_file: bool) -> list[Layout]:
    """The tables of every sheet that has a header; failing that, one sheet without."""
    layouts: list[Layout] = []
    for sheet in sheets:
        for table in _tables(sheet):
            layouts.append(table)
            if len(layouts) > _MOST_TABLES:
                raise bad(f"The file has over {_MOST_TABLES} tables. Split it.")
    if layouts or not sheets:
        return layouts
    for sheet in sheets:
        if (first := _first_numbered(sheet)) and (accounts_file or _is_numbered_list(sheet, first)):
            return [NumberedLines(sheet, first, accounts_file)]
    if accounts_file:
        raise bad('No line reads "number name easy medium hard".')
    tables = [_without_header(sheet) for sheet in sheets]
    return [next((table for table in tables if table.columns), tables[0])]


def _tables(sheet: Sheet) -> Iterator[Table]:
    lines = sheet.lines
    strengths = [header_strength(line.cells) for line in lines[:_HEADER_WITHIN]]
    best = max(strengths)
    # A lone "Players" above numbered lines is their title.
    if best == 0 or (
        best == 1 and _first_numbered(sheet) and _filled(lines[strengths.index(1)]) == 1
    ):
        return
    # A later table may have more columns that are known, but a title has only one cell.
    first = next(
        at
        for at, strength in enumerate(strengths)
        if strength == best or (strength > 1 and _is_all_headings(lines[at]))
    )
    heading = _trimmed(lines[first].cells)
    starts = [first] + [
        at
        for at in range(first + 1, len(lines))
        if _is_later_header(lines[at]) and _trimmed(lines[at].cells) != heading
    ]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        header, body = lines[start], lines[start + 1 : end]
        above = lines[:first] if start == first else ()
        yield Table(sheet, header, body, *columns_of(header.cells, body), above)


def _is_all_headings(line: Line) -> bool:
    return _filled(line) > 1 and all(ranks_of(cell) for cell in line.cells if cell)


def _is_later_header(line: Line) -> bool:
    """A pupil's row may say "Student" and "Class 1" too, but seldom "Name"."""
    filled = [cell for cell in line.cells if cell]
    if len(filled) < 2 or not all(map(is_wordy, filled[:2])):
        return False
    ranks = [ranks_of(cell) for cell in filled[:_NAME_WITHIN]]
    has_halves = all(any(half in ranked for ranked in ranks) for half in ("first", "last"))
    return has_halves or any(ranked.get("name") == 0 for ranked in ranks)


def _without_header(sheet: Sheet) -> Table:
    lines = sheet.lines
    if len(lines) == 1 and _filled(lines[0]) > 2 and all(map(is_wordy, lines[0].cells)):
        lines = [Line(at, [cell]) for at, cell in enumerate(lines[0].cells, 1)]
    first, *others = lines
    known = {at for at, cell in enumerate(first.cells) if ranks_of(cell)}
    if others and len(known) * 2 >= len(first.cells) > 1 and is_wordy("".join(first.cells)):
        # Only the name's heading is not known, or there is no such column.
        guessed = guess_columns(lines, but=known)
        return Table(sheet, first, others, guessed | columns_of(first.cells, others)[0])
    columns = guess_columns(lines)
    # Headings in a language that is not known: words, above a column that has none.
    has_header = (
        _filled(first) > 1
        and len(others) > 0
        and all(is_wordy(cell) for cell in first.cells if cell)
        and all(not all(map(is_wordy, filter(None, line.cells))) for line in others[:5])
    )
    if has_header:
        return Table(sheet, None, others, columns, passed_over=[first])
    return Table(sheet, None, lines, columns)


def _is_spaced_header(words: list[str]) -> bool:
    """Every word is a heading, and they are not one heading together, as "First name" is."""
    return all(map(ranks_of, filter(None, words))) and not ranks_of(" ".join(words))


def _first_numbered(sheet: Sheet) -> Line | None:
    return next(filter(_is_numbered, sheet.lines[:_HEADER_WITHIN]), None)


def _is_numbered(line: Line) -> bool:
    number, *rest = " ".join(line.cells).split()
    return bool(_LIST_NUMBER.fullmatch(number)) and any(map(str.isalpha, "".join(rest)))


def _is_numbered_list(sheet: Sheet, first: Line) -> bool:
    """Not a bare list with a footer such as "28 pupils", nor a table of several worded columns."""
    sample = [line for line in sheet.lines[:_HEADER_WITHIN] if not line.cells[0].startswith("#")]
    worded = sum(any(map(str.isalpha, cell)) for cell in first.cells)
    is_table = sheet.delimiter != " " and worded > 1
    has_header = sum(map(bool, map(ranks_of, sheet.lines[0].cells))) > 1
    return not (is_table or has_header) and sum(map(_is_numbered, sample)) * 3 > len(sample)


def _filled(line: Line) -> int:
    return sum(map(bool, line.cells))


def _trimmed(cells: Sequence[str]) -> Sequence[str]:
    filled = [at for at, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1]
