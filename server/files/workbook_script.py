"""Run by `workbooks`: a workbook on standard input, as JSON on standard output.

It imports nothing of ours, so that it starts quickly.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum


def main(most_rows: int, most_columns: int, most_cells: int, most_letters: int) -> object:
    """Each visible sheet's title and numbered rows, or None if there is too much."""
    sheets = []
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for index, about in enumerate(workbook.sheets_metadata):
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_index(index)
        first, last = (sheet.start or (0, 0))[0] + 1, (sheet.end or (0, 0))[0] + 1
        most_cells -= sheet.height * sheet.width
        most_rows -= last
        if most_rows < 0 or most_cells < 0:
            return None
        lines = []
        for number, row in enumerate(sheet.to_python(), first):
            cells = [_text_of(value) for value in row[:most_columns]]
            most_letters -= sum(map(len, cells))
            if most_letters < 0:
                return None
            if any(cells):
                lines.append((number, cells))
        sheets.append((about.name, lines))
    return sheets


def _text_of(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip()


if __name__ == "__main__":
    sys.stdout.buffer.write(json.dumps(main(*map(int, sys.argv[1:])), ensure_ascii=False).encode())
