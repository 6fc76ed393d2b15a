"""The time that awkward files take, at two sizes; on Linux, under a cap of 1 GiB.

    python -m tests.benchmarks.file_limits [--quick] [CASE...]

A reader is linear if four times the size takes about four times as long, or is refused sooner.
"""

import multiprocessing
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from protocol.errors import Refusal
from server.classes.rosters.reader import read_roster
from server.files.decoding import MAX_FILE_BYTES
from server.files.reading import read_document
from tests.support.word_files import epub
from tests.support.workbooks import edited, ods, word_document, workbook, xls

CAP = 2**30


def repeated(start, piece):
    return lambda size: (start + piece * (size // len(piece.encode()) - len(start))).encode()


def in_word(piece):
    def make(size):
        body = b"<w:body>" + piece * (size // len(piece))
        return edited(
            word_document("a"), "word/document.xml", lambda x: x.replace(b"<w:body>", body)
        )

    return make


def far_cell(size):
    far = f'r="AZ{min(size, 1_048_576)}"'.encode()
    sheet = "xl/worksheets/sheet1.xml"
    return edited(workbook(["Name"], ["Ada"]), sheet, lambda xml: xml.replace(b'r="A2"', far))


def repeated_rows(size):
    row = f'<table:table-row table:number-rows-repeated="{size // 40}">'.encode()
    return edited(
        ods(["a"] * 90), "content.xml", lambda xml: xml.replace(b"<table:table-row>", row)
    )


DOCUMENTS = {
    "open tags": repeated("<p>", "<a "),
    "open comments": repeated("<p>", "<!--" + " " * 20),
    "open quote": repeated("<p><a ", 'b="c" '),
    "open scripts": repeated("<p><script>", "</scrip" + " " * 20),
    "ampersands": repeated("<p>", "&a"),
    "cells": repeated("<table>", "<td>a" + " " * 16),
    "long class": lambda size: b'<p class="' + b"chapter-" * (size // 9) + b'">a',
    "epub": lambda size: epub(
        {"a.xhtml": "<p>a b c d e f g h i j k l m n o p q r s</p>" * (size // 45)}
    ),
    "epub of pages": lambda size: epub({f"{n}": "<p>é</p>" for n in range(size // 2200)}),
    "epub bomb": lambda size: epub({"a.xhtml": "a" * size * 10}),
    "docx": in_word(b"<w:p><w:r><w:t>some words of a story</w:t></w:r></w:p>" + b" " * 70),
    "docx of tags": in_word(b"<w:p/>" + b" " * 16),
    "xlsx far cell": far_cell,
    "ods repeats": repeated_rows,
    "xls far cells": lambda size: xls(["a"], cells=[(65535, 255, 1)], sheets=1 + size // 2**22),
}
CLASS_LISTS = {
    "ruled line": repeated("Name\n", "_"),
    "accents": repeated("Name,Class\n", ("a" + "\u0301\u0316" * 30_000 + ",") * 2 + "\n"),
    "commas": repeated("Name,Class\n", ","),
    "quotes": repeated("Name,Class\n", '""'),
    "spaces": repeated("1 Ada\n", "2" + " " * 100_000 + "a\n"),
    "digits": repeated("Number,Name,Easy\n", "1" * 60_000 + ",a," + "1 111" * 10_000 + "\n"),
    "wide rows": repeated("Name,Role,Class\n", "ab,cd," + "efgh," * 97 + "\n"),
    "headers": repeated("", "Name,Class,a\nName,Form,b\n" + " " * 200),
    "brackets": repeated("Name,Class\n", ("(" * 60 + ",") * 20 + "\n"),
    "one person": repeated("Number,Name,Class\n", "1,Ada,7B" + " " * 400 + "\n"),
    "footers": repeated("Name,Class\n", "Total: 1" + " " * 100 + "\n"),
}


def measure(case, size):
    """Seconds, and what came of it."""
    read, make = (
        (read_roster, CLASS_LISTS[case])
        if case in CLASS_LISTS
        else (read_document, DOCUMENTS[case])
    )
    data, start = make(size), time.perf_counter()
    try:
        read(data)
        outcome = "read"
    except Refusal as refusal:
        outcome = refusal.message[:60]
    return time.perf_counter() - start, outcome


def cap():
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


def main(arguments):
    full = (MAX_FILE_BYTES - 2**17) // (16 if "--quick" in arguments else 1)
    cases = [case for case in arguments if case != "--quick"] or [*DOCUMENTS, *CLASS_LISTS]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), cap) as pool:
        for case in cases:
            try:
                (quarter, _), (whole, outcome) = pool.map(measure, [case] * 2, [full // 4, full])
            except (MemoryError, BrokenExecutor):
                sys.exit(f"{case}: out of memory")
            print(f"{case:<15}{whole:6.2f} s {whole / quarter:5.1f}x  {outcome}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
