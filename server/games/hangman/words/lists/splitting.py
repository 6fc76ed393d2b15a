"""A list's text as rows of cells."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from protocol.errors import Refusal
from server.files.delimited import MOST_COLUMNS, delimiter_of, split_lines
from server.games.hangman.words.lists import cards
from server.games.hangman.words.lists.headings import is_date, is_part
from server.games.hangman.words.lists.row import Row
from server.games.hangman.words.lists.terms import (
    are_spaced_words,
    are_terms,
    has_letters,
    is_term,
    pieces_of,
    without_marker,
)

_SAMPLE_LINES = 100
_WIDE_SPACE = re.compile(r"[ \t]{2,}|\t")
# These expect no more than two spaces together.
_BESIDE = re.compile(r" {0,2}(?:[=|—：]|:(?!//)|--) {0,2}| {0,2}[-–] {1,2}| {2}| (?=[(\"“])|[,;] ?")
_LABELLED = re.compile(r"([^:\t,;]{1,40}?)(?::| [-–—] )\s*+(\S.*)")
_NUMBER = re.compile(r"(?:^|(?<=[\s,;]))\(?\d{1,4}(?:[.)]|(?= ))")
_DECLARED = re.compile(r'"?sep=([,;|\t])"?[,;\t]*$')
# Stands for a comma that is part of a clue. No text holds it, as control characters are gone.
_KEPT = "\x01"


def rows_of(text: str, delimiter: str = "") -> list[Row]:
    """The lines that have letters. A delimiter is guessed, unless one is given."""
    in_one_line = cards.quizlet_cards(text)
    lines = in_one_line or text.split("\n")
    declared = _DECLARED.match(lines[0])
    if declared:
        lines[0] = ""
    # "Monday: knee" is a word and its clue, unless other days have several words.
    first_lines = (_row_of_words(0, line, False) for line in lines[:_SAMPLE_LINES])
    has_labels = any(len(found) > 1 for found in first_lines)
    rows, others = [], []
    for number, line in enumerate(lines, 1):
        several = [] if delimiter or line.isalpha() else _row_of_words(number, line, has_labels)
        rows += several
        others.append("" if several else line)
    rows += _other_rows(others, declared[1] if declared else delimiter or _delimiter(others))
    rows.sort(key=lambda row: row.line)
    for row in rows:
        row.opens = row.line == 1 or not any(map(str.isalnum, lines[row.line - 2]))
        if in_one_line:
            row.line = 1
    return rows


def _row_of_words(number: int, line: str, has_labels: bool) -> list[Row]:
    """Of a line such as "Monday: knee, knock" or "1. rain  6. cloud", with its label first."""
    line, label = line.replace('"', "").strip(), ""
    if (labelled := _LABELLED.fullmatch(line)) and (is_part(labelled[1]) or is_date(labelled[1])):
        label, line = labelled.groups()
    pieces = [piece.strip(" \t,;") for piece in _NUMBER.split(line)]
    words = [piece for piece in pieces if has_letters(piece)]
    is_numbered = not pieces[0] and len(words) > 1
    if not (is_numbered and all(is_term(word) and not _BESIDE.search(word) for word in words)):
        if label and are_spaced_words(line):
            words = line.split()
        elif label and are_terms(
            line, fewest=1 if (has_labels or is_part(label)) and line.islower() else 2
        ):
            words = pieces_of(line)
        else:
            return []
        if len(words) == 1 and " " in line:
            return []
    row = Row(number, words, numbered=is_numbered, only_words=True)
    return [Row(number, [f"{label}:"]), row] if label else [row]


def _delimiter(lines: list[str]) -> str:
    """That of a table; or none, for lines that were typed each in its own way."""
    sample = [line[:1000] for line in islice(filter(has_letters, lines), _SAMPLE_LINES)]
    if sum("\t" in line.strip() for line in sample) * 3 >= len(sample) > 0:
        delimiter = "\t"
    else:
        found = (_BESIDE.search(_narrowed(without_marker(line))) for line in sample)
        firsts = Counter(first[0].strip() for first in found if first)
        if sum(firsts[mark] for mark in ";,|") * 2 <= firsts.total():
            return ""
        delimiter = delimiter_of("\n".join(sample), among="".join(m for m in ";,|" if firsts[m]))
    # A line with more words than a table has columns is read as a typed one.
    return "" if any(line.count(delimiter) >= MOST_COLUMNS for line in lines) else delimiter


def _other_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    for number, cells in _cells(lines, delimiter):
        if len(cells) == 1 and cells[0].isalpha():
            yield Row(number, cells)
            continue
        cells = cards.with_cloze_opened([cards.without_markup(cell).strip() for cell in cells])
        filled = [cell for cell in cells if cell]
        if not any(map(has_letters, filled)):
            continue
        numbered = not has_letters(filled[0]) or without_marker(filled[0]) != filled[0]
        is_whole_line = len(filled) == 1 and cells[0] and not lines[number - 1].startswith('"')
        if is_whole_line or not delimiter:
            row = _typed_row(number, without_marker("\t".join(filled)))
        else:
            cells[0] = without_marker(cells[0])
            row = Row(number, [_tidy(cell) for cell in cells])
            row.is_loose = delimiter in ",;" and _is_spaced(lines[number - 1], delimiter)
        row.numbered = numbered
        yield row


def _cells(lines: list[str], delimiter: str) -> list[tuple[int, list[str]]]:
    if not delimiter:
        return [(number, [line]) for number, line in enumerate(lines, 1) if line]
    if delimiter in ",;":
        lines = [_with_clue_kept_whole(line, delimiter) for line in lines]
    split = None
    if any('"' in line for line in lines):
        with suppress(Refusal):
            split = [(row.number, row.cells) for row in split_lines("\n".join(lines), delimiter)]
    # A clue may open a quotation and never close it, which must not swallow the next rows.
    if split is None or (delimiter == "\t" and any(_has_rows(cells) for _, cells in split)):
        split = [(n, line.split(delimiter, MOST_COLUMNS - 1)) for n, line in enumerate(lines, 1)]
    return [(number, [cell.replace(_KEPT, delimiter) for cell in cells]) for number, cells in split]


def _has_rows(cells: list[str]) -> bool:
    return any("\t" in cell.partition("\n")[2] for cell in cells)


def _is_spaced(line: str, delimiter: str) -> bool:
    return line.partition(delimiter)[2].startswith((" ", '" ', "” ", "’ "))


def _with_clue_kept_whole(line: str, delimiter: str) -> str:
    """A clue may have commas of its own, though it was typed without quotes."""
    cells = line.split(delimiter)
    if len(cells) < 3 or all(is_term(cell, 2) for cell in cells) or are_terms(line, fewest=3):
        return line
    kept = [cells[0]]
    has_word = False
    for before, cell in pairwise(cells):
        in_clue = has_word and cell.startswith(" ") and not cell.lstrip().startswith('"')
        has_word = has_word or has_letters(before)
        kept += [_KEPT if in_clue else delimiter, cell]
    return "".join(kept)


def _typed_row(number: int, line: str) -> Row:
    line = _narrowed(line)
    head, _, rest = line.partition(" ")
    if head.islower() and head.isalpha() and rest[:1].isupper() and rest.endswith((".", "!", "?")):
        return Row(number, [head, _tidy(rest)], is_typed=True)
    beside = _BESIDE.search(line)
    if beside is None or line.startswith(("#", "//")) or not has_letters(line[: beside.start()]):
        return Row(number, [_tidy(line)])
    in_columns = line.replace("  ", "\t")
    if beside[0].strip() in ("", ",", ";") and are_terms(in_columns, fewest=3):
        return Row(number, pieces_of(in_columns), only_words=True)
    if not has_letters(line[beside.end() :]):
        is_heading = beside[0].strip() in (":", "：")
        return Row(number, [_tidy(line[: beside.start()]) + ":" if is_heading else _tidy(line)])
    cells = [_tidy(line[: beside.start()]), _tidy(line[beside.end() :])]
    is_loose = beside[0].strip() in ("—", "--") or beside[0] in (" ", ", ", "; ")
    has_clue = beside[0].strip() not in ("", ",", ";")
    return Row(number, cells, is_typed=True, is_loose=is_loose, has_clue=has_clue)


def _narrowed(line: str) -> str:
    return _WIDE_SPACE.sub("  ", line.strip())


def _tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    is_wrapped = cell[:1] + cell[-1:] in ('""', "()", "“”") and cell.count(cell[0]) <= 2
    return cell[1:-1].strip() if is_wrapped else cell
