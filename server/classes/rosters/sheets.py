"""A text file or a workbook, as rows of cells."""

import csv
import io
import itertools
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from protocol.csv_cells import as_written
from protocol.errors import Code, Refusal
from server.classes.rosters.columns import HEADER_WITHIN, header_strength, is_heading
from server.files.decoding import decode_text

MOST_ROWS = 200_000

_MOST_COLUMNS = 100
_MOST_UNPACKED_BYTES = 30 * 1024 * 1024
# On a tie the first wins, so that a lone column of "Lovelace, Ada" is not split.
_DELIMITERS = "\t,;| "
_LAST_LINE = "end"
_SAVE_AGAIN = "Save it again as .xlsx or .csv, with no password."


class Line(NamedTuple):
    """`number` counts from 1, as an editor or a spreadsheet does."""

    number: int
    cells: list[str]


class Sheet(NamedTuple):
    """Without its blank lines. A text file has no `title`, and a workbook no `delimiter`."""

    title: str
    delimiter: str
    lines: list[Line]


def read_sheets(data: bytes) -> list[Sheet]:
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(Code.BAD_FILE, f"This is an old or a locked Office file. {_SAVE_AGAIN}")
    text = decode_text(data).text
    if text.count("\n") > MOST_ROWS:
        raise _too_long()
    delimiter = _delimiter_of(text)
    return [Sheet("", delimiter, [line for line in _split(text, delimiter) if any(line.cells)])]


def _delimiter_of(text: str) -> str:
    """The one that gives the best header or, with no header, that follows the lines' numbers."""

    def merit(delimiter: str) -> tuple[float, int]:
        strength, numbered = 0.0, 0
        try:
            filled = (line.cells for line in _split(text, delimiter) if any(line.cells))
            for cells in itertools.islice(filled, HEADER_WITHIN):
                if delimiter != " " or _is_spaced_header(cells):
                    strength = max(strength, header_strength(cells))
                numbered += len(cells) > 1 and next(filter(None, cells)).rstrip(".)").isdecimal()
        except Refusal:
            pass
        # A lone "Players" may be no more than a title.
        return (strength, 0) if strength > 1 else (0, numbered)

    return max(_DELIMITERS, key=merit)


def _is_spaced_header(words: list[str]) -> bool:
    """Every word is a heading, and they are not one heading together, as "First name" is."""
    return all(map(is_heading, filter(None, words))) and not is_heading(" ".join(words))


def _split(text: str, delimiter: str) -> Iterator[Line]:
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
            yield held
            held = Line(start, [as_written(cell.strip()) for cell in cells])
            start = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            Code.BAD_FILE, f"Line {start} is far too long, or has a quote that is not closed."
        ) from error
    if held.cells != [_LAST_LINE] or held.number != reader.line_num:
        raise Refusal(Code.BAD_FILE, f'Line {held.number} opens a quote (") and never closes it.')


def _workbook(data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook  # Slow to import.

    try:
        with warnings.catch_warnings(action="ignore"):
            unpacked = _unpacked(data)
            values, formulas = (
                load_workbook(io.BytesIO(unpacked), True, data_only=cached, keep_links=False)
                for cached in (True, False)
            )
            return [
                Sheet(sheet.title, "", list(_lines_of(sheet, formulas[sheet.title])))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook fails in openpyxl in every possible way.
        raise Refusal(
            Code.BAD_FILE, f"This is damaged, or is not an .xlsx workbook. {_SAVE_AGAIN}"
        ) from error


def _unpacked(data: bytes) -> bytes:
    """The archive without compression. Its own word on its sizes is not trusted."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(output, "w") as copy:
        for member in source.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("only these two can be read a little at a time")
            with source.open(member) as part:
                copy.writestr(member.filename, part.read(_MOST_UNPACKED_BYTES - output.tell() + 1))
            if output.tell() > _MOST_UNPACKED_BYTES:
                raise Refusal(
                    Code.BAD_FILE, "The workbook unpacks to over 30 MB. Save the list as .csv."
                )
    return output.getvalue()


def _lines_of(values: Any, formulas: Any) -> Iterator[Line]:
    # Some programs write a wrong size, which would cut the list short.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for number, (row, typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if number > MOST_ROWS:
            raise _too_long()
        cells = [_text_of(*pair) for pair in zip(row[:_MOST_COLUMNS], typed, strict=False)]
        if any(cells):
            yield Line(number, cells)


def _text_of(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that no spreadsheet has worked out yet has only its own text.
        value = typed.value if cell.data_type == "n" and isinstance(typed.value, str) else ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return as_written(str(value).strip())


def _too_long() -> Refusal:
    return Refusal(Code.BAD_FILE, f"The file has over {MOST_ROWS:,} lines. Split it.")
