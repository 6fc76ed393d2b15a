import struct

import pytest

from protocol.errors import Refusal
from server.files.reading import read_document, read_tables
from server.files.web_pages import _LONGEST_TAG, page_text
from tests.support.word_files import epub
from tests.support.workbooks import archive, edited, ods, word_document, workbook, xls

ROWS = [["word", "tip", "week"], ["café", "Coffee, tea", 1], [], ["lion", "A cat", 2.5]]
LINES = [
    (1, ["word", "tip", "week"]),
    (2, ["café", "Coffee, tea", "1"]),
    (4, ["lion", "A cat", "2.5"]),
]
TABLES = {
    "commas": 'word,tip,week\ncafé,"Coffee, tea",1\n\nlion,A cat,2.5\n'.encode(),
    "semicolons": "word;tip;week\ncafé;Coffee, tea;1\n;;\nlion;A cat;2.5\n".encode("utf-16"),
    "xlsx": workbook(*ROWS),
    "xls": xls(*ROWS),
    "ods": ods(*ROWS),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_table_has_the_same_cells_and_line_numbers_in_any_form(form):
    [sheet] = read_tables(TABLES[form]).sheets
    assert sheet.lines == LINES


def test_a_workbook_as_a_document_has_a_line_for_each_row():
    assert read_document(workbook([], ["lion", "A big\ncat"])) == (
        "\nlion\tA big cat",
        None,
        "workbook",
    )


def test_a_word_document_gives_its_paragraphs_and_tables_without_headings():
    data = word_document(("The ferry", "Heading 1"), "It rained.", [["owl", "A bird"], ["ox", ""]])
    assert read_document(data) == ("It rained.\n\nowl\tA bird\nox\t", None, "docx")


@pytest.mark.parametrize("start", ["<!DOCTYPE html>", "<!-- saved from a site -->\n<html>", ""])
def test_a_web_page_is_known_however_it_begins(start):
    page = f'{start}<h1>Title</h1><p class="a">Fish &amp; <b>chips</b><script>x</script><p>Peas'
    assert read_document(page.encode()) == ("Fish & chips\n\nPeas", "utf-8", "html")


def test_a_picture_inside_a_web_page_is_passed_over():
    page = b'<p>One.<img src="data:image/png;base64,' + b"QUJD" * 200_000 + b'"><p>Two.'
    assert read_document(page).text == "One.\n\nTwo."


def test_a_table_that_only_lays_out_a_page_keeps_its_paragraphs():
    page = b"<table><tr><td>Menu</td><td><p>One.</p><p>Two.</p></td></tr></table>"
    assert read_document(page).text == "Menu\n\nOne.\n\nTwo."


def test_an_epub_is_read_in_the_order_of_its_spine_without_its_contents():
    pages = {
        "b 1.xhtml": '<p><a href="a.xhtml">Next</a></p><p>First.</p>',
        "a.xhtml": "<p>Last.</p>",
    }
    assert read_document(epub(pages)) == ("First.\n\nLast.", "utf-8", "epub")


def understated(data):
    """The archive, with every entry said to be ten bytes long."""
    head, *entries = data.split(b"PK\x01\x02")
    lies = (entry[:20] + struct.pack("<I", 10) + entry[24:] for entry in entries)
    return b"PK\x01\x02".join([head, *lies])


LOCK = '<e xmlns="x"><CipherReference URI="OPS/a.xhtml"/></e>'
SHEET = "xl/worksheets/sheet1.xml"
REFUSED = {
    "unpacks to over 30 MB": lambda: archive({"a": bytes(31 * 2**20)}),
    "damaged or locked": lambda: understated(epub({"a.xhtml": "a" * 2**20})),
    "over 10,000 parts": lambda: archive(dict.fromkeys(map(str, range(10_001)), b"")),
    "copy-protected": lambda: epub({"a.xhtml": "a"}, {"META-INF/encryption.xml": LOCK}),
    "damaged EPUB": lambda: archive(
        {"META-INF/container.xml": '<!DOCTYPE a [<!ENTITY b "">]><a/>'}
    ),
    "damaged Word document": lambda: archive({"word/document.xml": "<"}),
    "no EPUB, Word document or workbook": lambda: archive({"notes.txt": "lion"}),
    "over 1,000,000 tags": lambda: b"<p>" * 1_000_001,
    "damaged web page": lambda: b"<p><a " + b"b " * 300_000,
    "not a workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "workbook is too large": lambda: edited(
        workbook(["a"], ["b"]), SHEET, lambda xml: xml.replace(b'r="A2"', b'r="A300000"')
    ),
    "over 200,000 lines": lambda: b"a\n" * 200_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_past_a_limit_or_damaged_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_tables(REFUSED[cause]())


def test_a_workbook_is_stopped_when_it_takes_too_much_memory(monkeypatch):
    monkeypatch.setattr("server.files.workbooks._MOST_MEMORY", 40 * 2**20)
    # Within the limit on cells, so that only the watch on memory can refuse it.
    with pytest.raises(Refusal, match="workbook is too large"):
        read_tables(xls(["a"], cells=[(7_700, 255, "b")]))


@pytest.mark.parametrize("before_a_piece_ends", range(-1, 11))
def test_a_long_script_is_left_out_wherever_its_end_falls(before_a_piece_ends):
    start = "<p>Fish<script>".ljust(3 * _LONGEST_TAG - before_a_piece_ends, "x")
    assert page_text(f"{start}</script><p>Peas").split() == ["Fish", "Peas"]
