"""The sheets of an xlsx, xls or ods workbook."""

import io
from collections.abc import Mapping
from typing import NamedTuple

from protocol.errors import Code, Refusal
from server.files.archives import repack
from server.files.delimited import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Line, too_long

_SAVE_AGAIN = "Save it again as .xlsx or .csv, with no password."


class Sheet(NamedTuple):
    """Without its blank lines. A text file has no `title`, and a workbook no `delimiter`."""

    title: str
    delimiter: str
    lines: list[Line]


def is_old_office_file(data: bytes) -> bool:
    """An .xls or a .doc, or a newer file with a password."""
    return data.startswith(b"\xd0\xcf\x11\xe0")


def is_workbook(entries: Mapping[str, bytes]) -> bool:
    return "xl/workbook.xml" in entries or b"spreadsheet" in entries.get("mimetype", b"")


def read_workbook(source: bytes | Mapping[str, bytes]) -> list[Sheet]:
    """The visible sheets of an .xls file, or of an archive's entries."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    file = io.BytesIO(source) if isinstance(source, bytes) else repack(source)
    sheets = []
    cells = 0
    try:
        with CalamineWorkbook.from_filelike(file) as workbook:
            for index, about in enumerate(workbook.sheets_metadata):
                if about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = workbook.get_sheet_by_index(index)
                cells += sheet.height * sheet.width
                if sheet.height > MOST_ROWS or cells > MOST_CELLS:
                    raise too_long()
                rows = enumerate(sheet.to_python(), sheet.start[0] + 1 if sheet.start else 1)
                lines = (Line(at, list(map(_text_of, row[:MOST_COLUMNS]))) for at, row in rows)
                sheets.append(Sheet(about.name, "", [line for line in lines if any(line.cells)]))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is no `Exception`.
        raise Refusal(
            Code.BAD_FILE, f"The file is damaged or locked, or is not a workbook. {_SAVE_AGAIN}"
        ) from error
    return sheets


def _text_of(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip()
