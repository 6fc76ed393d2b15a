"""What each column of a list holds, by its heading or by its cells."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum

from protocol.previews import NOT_USED
from server.games.hangman.dictionary.lookup import senses_of
from server.games.hangman.words.lists.headings import is_date, is_part, known, tokens_of
from server.games.hangman.words.lists.row import Row
from server.games.hangman.words.lists.terms import (
    are_terms,
    has_letters,
    is_term,
    without_marker,
)

_HEADER_WITHIN = 6
_SAMPLE_ROWS = 300


class Role(StrEnum):
    WORD = "word"
    TIP = "tip"
    SKIP = NOT_USED


def header_place(rows: Sequence[Row]) -> int | None:
    """Which row names the columns, if one does. Only titles can stand above it."""
    for place, row in enumerate(rows[:_HEADER_WITHIN]):
        if row.is_lone or row.only_words:
            if row.is_lower_word or row.only_words:
                return None
        elif _is_header(row, rows[place + 1 : place + _SAMPLE_ROWS]):
            return place
        elif not row.first[0].isupper():
            return None
    return None


def names_columns(row: Row) -> bool:
    """Whether it is surely a header, wherever it stands."""
    if row.is_lone or not row.first[0].isupper():
        return False
    names = [cell for cell in row.cells if has_letters(cell)]
    return all(_named_role(name) or is_part(name) for name in names)


def roles_of(header: Row | None, rows: Sequence[Row], unused: Collection[int]) -> list[Role]:
    """`unused` are columns that the file itself says are neither words nor tips."""
    width = max((len(row.cells) for row in rows if not row.only_words), default=1)
    sample = [row for row in rows[:_SAMPLE_ROWS] if not row.only_words]
    columns = {
        column: cells
        for column in range(width)
        if column not in unused
        and (cells := [row.cell(column) for row in sample if has_letters(row.cell(column))])
    }
    names = {column: header.cell(column) if header else "" for column in columns}
    named = {column: _named_role(name) for column, name in names.items()}
    words = _named_word_columns(names, columns)
    if not words:
        unnamed = {column: cells for column, cells in columns.items() if named[column] is None}
        among_words = any(row.only_words for row in rows[:_SAMPLE_ROWS])
        words = _likely_word_columns(unnamed or columns, sample, among_words)
    tips = [column for column, role in named.items() if role is Role.TIP] or [
        column
        for column, cells in columns.items()
        if column not in words
        and named[column] is not Role.SKIP
        and not _are_labels(cells, is_before=column < min(words))
    ]
    roles = dict.fromkeys([*unused, *columns], Role.SKIP)
    roles |= dict.fromkeys(tips, Role.TIP) | dict.fromkeys(words, Role.WORD)
    # A column that is empty in the rows looked at may be filled in later ones.
    other = Role.WORD if len(words) > 2 and not tips else Role.TIP
    return [
        roles.get(column, other if column > min(words) else Role.SKIP) for column in range(width)
    ]


def _named_role(name: str) -> Role | None:
    tokens = [token for token in tokens_of(name) if not token.isdigit()]
    if not tokens or len(tokens) > 3:
        return None
    if not known("tip_columns").isdisjoint(tokens):
        return Role.TIP
    if tokens[-1] in known("word_columns"):
        return Role.WORD
    is_other = tokens[-1] in known("other_columns") | known("parts") or tokens[0] == "part"
    return Role.SKIP if is_other and not is_part(name) else None


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    names = [cell for cell in row.cells if has_letters(cell)]
    if (row.numbered and any(map(str.isdigit, row.text[:1]))) or not all(map(is_term, names)):
        return False
    roles = [_named_role(name) for name in names]
    if Role.WORD in roles and (Role.TIP in roles or (below and None not in roles)):
        return True
    below = [other for other in below if not other.is_lone]
    if not below or len(below[0].cells) > 2 * len(row.cells):
        return False
    if all(map(_heads_words, names)):
        return not any(map(_heads_words, below[0].cells))
    if row.is_typed or (row.is_loose and not all(name[0].isupper() for name in names)):
        return False
    if Role.WORD in roles and (names[0][0].isupper() or names[0] in ("word", "words")):
        return True
    # Capitals over a column that has none.
    return all(name[0].isupper() for name in names) and any(
        all(other.cell(column)[:1].islower() for other in below if other.cell(column))
        and sum(bool(other.cell(column)) for other in below) > 1
        for column, name in enumerate(row.cells)
        if has_letters(name)
    )


def _heads_words(name: str) -> bool:
    return name.lower() in known("languages") or is_part(name) or is_date(name)


def _named_word_columns(names: dict[int, str], columns: dict[int, list[str]]) -> list[int]:
    parts = [column for column, name in names.items() if is_part(name) or is_date(name)]
    named = [column for column, name in names.items() if _named_role(name) is Role.WORD]
    # "Term" may be the school's, and then it repeats.
    return [column for column in named if not _repeats(columns[column])] or named or parts


def _likely_word_columns(
    columns: dict[int, list[str]], rows: Sequence[Row], among_words: bool
) -> list[int]:
    order = list(columns)
    if len(order) > 1 and _is_label_column(columns[order[0]], columns[order[1]], len(order), rows):
        # A row for each week holds that week's words.
        among_words |= _share(columns[order[0]], is_part) > 0.8 and not _repeats(columns[order[0]])
        del order[0]
    if len(order) < 2:
        return order or [0]
    if _is_grid([columns[column] for column in order], rows, among_words):
        return order

    def is_long(column: int) -> bool:
        return _is_long(columns.get(column, []))

    def is_short(column: int) -> bool:
        cells = columns[column]
        return _share(cells, lambda cell: is_term(cell, 2)) >= 0.8 and not _repeats(cells)

    def is_numbered(column: int) -> bool:
        beside = [row.cell(column - 1) for row in rows if column and row.cell(column)]
        is_after_number = _share(beside, lambda cell: cell.rstrip(".)").isdigit()) > 0.8
        return is_after_number or _share(columns[column], lambda c: c != without_marker(c)) > 0.8

    def holds_more_words(column: int) -> bool:
        """As a second numbered column does, or a second pair of word and clue."""
        if is_numbered(column) and (is_numbered(first) or rows[0].numbered):
            return not is_long(column)
        return is_short(column) and all(map(is_long, (first + 1, column - 1, column + 1)))

    first = next(filter(is_short, order), order[0]) if is_long(order[0]) else order[0]
    return [column for column in order if column == first or holds_more_words(column)]


def _is_grid(columns: list[list[str]], rows: Sequence[Row], among_words: bool) -> bool:
    """Whether all are words. But a column that repeats itself, as "noun" does, describes them."""
    cells = [cell for column in columns for cell in column]
    if all(row.is_lone or row.has_clue for row in rows):
        return False
    if len(columns) == 2 and not among_words:
        # In "apple, banana" both are words; in "chien, dog" the second is a clue.
        if not all(row.is_loose or row.is_lone for row in rows):
            return False
        if len(rows) > 1 and _share(cells, lambda cell: bool(senses_of(cell))) <= 0.8:
            return False
    if any(_is_long(column) and len(column) > 2 for column in columns):
        return False
    are_words = _share(cells, is_term) > 0.9 and _share(cells, lambda cell: " " not in cell) >= 0.5
    return are_words and (len(rows) == 1 or len(set(cells)) > 0.8 * len(cells))


def _is_label_column(cells: list[str], beside: list[str], count: int, rows: Sequence[Row]) -> bool:
    """Whether a first column holds days, weeks or topics, and the words come after it."""
    if _share(cells, is_part) > 0.8:
        return True
    if count > 2 and _share(cells, is_date) > 0.8 and _share(beside, is_term) > 0.8:
        return True
    if _share(beside, lambda cell: cell[0].islower() and are_terms(cell, fewest=3)) > 0.7:
        return _share(cells, lambda cell: not cell[0].islower() or " " in cell) > 0.7
    is_sparse = len(cells) * 2 < len(beside) <= len(rows)
    are_words = _share(beside, lambda cell: " " not in cell) > 0.7 and not _repeats(beside)
    return are_words and (is_sparse or _repeats(cells))


def _is_long(cells: list[str]) -> bool:
    return _share(cells, lambda cell: cell.count(" ") > 1) > 0.6


def _are_labels(cells: list[str], *, is_before: bool) -> bool:
    """Short cells before the words are their topics or days, and so are weeks anywhere."""
    return _share(cells, is_part) > 0.8 or (
        is_before and _share(cells, lambda c: is_term(c, 2)) > 0.6
    )


def _repeats(cells: list[str]) -> bool:
    return len(set(cells)) * 2 <= len(cells)


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, cells)) / len(cells) if cells else 0
