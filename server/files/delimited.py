"""Text as rows of cells: CSV, TSV and the like."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from protocol.errors import Code, Refusal

MOST_ROWS = 200_000
MOST_COLUMNS = 100
MOST_CELLS = 2_000_000

_SAMPLE_ROWS = 50
_SAMPLE_CHARACTERS = 64 * 1024
_LAST_LINE = "end"
# Excel's own way of naming the delimiter.
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n')


class Line(NamedTuple):
    """`number` counts from 1, as an editor or a spreadsheet does."""

    number: int
    cells: list[str]


# How likely a delimiter is, given the first lines as it splits them.
Merit = Callable[[str, Sequence[Line]], tuple[float, ...]]


def evenness(delimiter: str, lines: Sequence[Line]) -> tuple[float, ...]:
    """How many lines it splits into the same number of cells."""
    widths = Counter(len(line.cells) for line in lines if len(line.cells) > 1)
    return (max(widths.values(), default=0),)


def delimiter_of(text: str, merit: Merit = evenness, among: str = "\t;,|") -> str:
    """The one with the most merit. On a tie the first wins."""
    if (declared := _DECLARED.match(text)) and declared[1] in among:
        return declared[1]

    def merit_of(delimiter: str) -> tuple[float, ...]:
        lines: list[Line] = []
        # The sample may end inside a quote.
        with suppress(Refusal):
            lines.extend(islice(split_lines(text[:_SAMPLE_CHARACTERS], delimiter), _SAMPLE_ROWS))
        return merit(delimiter, lines)

    return max(among, key=merit_of)


def split_lines(text: str, delimiter: str) -> Iterator[Line]:
    """The lines that are not blank, with their cells stripped. Refuses a quote left open."""
    if text.count("\n") > MOST_ROWS or text.count(delimiter) > MOST_CELLS:
        raise Refusal(
            Code.BAD_FILE,
            f"The file has over {MOST_ROWS:,} lines or {MOST_CELLS:,} cells. Split it.",
        )
    if declared := _DECLARED.match(text):
        text = text[declared.end() - 1 :]
    if delimiter == " ":
        text = text.replace("\t", " ")
    # An unclosed quote would swallow the rest unnoticed, so a last line is added to be missed.
    reader = csv.reader(
        io.StringIO(f"{text}\n{_LAST_LINE}"), delimiter=delimiter, skipinitialspace=True
    )
    held = Line(0, [])
    start = 1
    try:
        for cells in reader:
            if any(held.cells):
                yield held
            held = Line(start, [cell.strip() for cell in cells[:MOST_COLUMNS]])
            start = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            Code.BAD_FILE, f"Line {start} is far too long, or has a quote that is not closed."
        ) from error
    if held.cells != [_LAST_LINE] or held.number != reader.line_num:
        raise Refusal(Code.BAD_FILE, f'Line {held.number} opens a quote (") and never closes it.')
