"""CSV that opens in a spreadsheet with text as text, and numbers as numbers."""

import codecs
import os
import re
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from client.files import refuse_on_error
from protocol.csv_cells import as_text

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

# Some spreadsheets split at semicolons and tabs as well as at commas.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def csv_text(columns: Sequence[str], rows: Rows) -> str:
    return "".join(",".join(map(_cell, row)) + "\r\n" for row in (columns, *rows))


def save_csv(path: Path, columns: Sequence[str], rows: Rows) -> None:
    """Refuses, with the cause, a file that can't be written."""
    with refuse_on_error("write", path):
        path.write_bytes(_for_a_file(csv_text(columns, rows)))


def print_csv(columns: Sequence[str], rows: Rows) -> None:
    """In UTF-8 whatever the locale. Redirected to a file, it is what `save_csv` writes."""
    text = csv_text(columns, rows)
    sys.stdout.flush()
    sys.stdout.buffer.write(_for_a_file(text) if _printing_to_a_file() else text.encode())
    sys.stdout.buffer.flush()


def _for_a_file(text: str) -> bytes:
    # Excel needs the mark to see UTF-8. Scripts trip over it, so it is there only when it helps.
    return (b"" if text.isascii() else codecs.BOM_UTF8) + text.encode()


def _printing_to_a_file() -> bool:
    with suppress(OSError, ValueError):
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False


def _cell(value: Cell) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = as_text(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
