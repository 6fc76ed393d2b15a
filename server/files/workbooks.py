"""The sheets of an xlsx, xls or ods workbook."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from protocol.errors import Code, Refusal
from server.files.archives import repack
from server.files.decoding import MAX_FILE_BYTES
from server.files.delimited import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Line

_SCRIPT = Path(__file__).with_name("workbook_script.py")
_MOST_MEMORY = 500 * 1024 * 1024
_MOST_SECONDS = 60
_WATCH_SECONDS = 0.02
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
    """The visible sheets of an .xls file, or of an archive's entries.

    calamine fills in every cell up to the furthest, and aborts if memory runs out. So it runs in a
    process of its own, which is stopped at a limit.
    """
    limits = (MOST_ROWS, MOST_COLUMNS, MOST_CELLS, MAX_FILE_BYTES)
    with TemporaryFile() as given, TemporaryFile() as answer:
        given.write(source if isinstance(source, bytes) else repack(source).getbuffer())
        given.seek(0)
        with subprocess.Popen(
            [sys.executable, "-P", str(_SCRIPT), *map(str, limits)],
            stdin=given,
            stdout=answer,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child:
            finished = _watch(child)
        if finished and child.returncode != 0:
            raise Refusal(
                Code.BAD_FILE,
                f"The file is damaged, locked or too large, or is not a workbook. {_SAVE_AGAIN}",
            )
        answer.seek(0)
        sheets = json.load(answer) if finished else None
    if sheets is None:
        raise Refusal(
            Code.BAD_FILE,
            f"The workbook is too large: the limit is {MOST_ROWS:,} rows and {MOST_CELLS:,} cells, "
            "with any empty ones between. Copy the list to a new workbook.",
        )
    return [Sheet(title, "", [Line(*line) for line in lines]) for title, lines in sheets]


def _watch(child: "subprocess.Popen[bytes]") -> bool:
    """Wait for it to end. False if it had to be stopped."""
    import psutil

    deadline = time.monotonic() + _MOST_SECONDS
    while child.poll() is None:
        time.sleep(_WATCH_SECONDS)
        with suppress(psutil.Error):
            # On Windows, a virtual environment's Python only starts the real one.
            family = [process := psutil.Process(child.pid), *process.children()]
            used = sum(member.memory_info().rss for member in family)
            if used > _MOST_MEMORY or time.monotonic() > deadline:
                for member in reversed(family):
                    with suppress(psutil.Error):
                        member.kill()
                return False
    return True
