"""Any user's file as a document or as tables, whichever kind of file it is."""

from typing import Literal, NamedTuple

from protocol.errors import Code, Refusal
from server.files.archives import is_zip, unpack
from server.files.decoding import check_size, decode_text
from server.files.delimited import Merit, delimiter_of, evenness, split_lines
from server.files.epub import is_epub, read_epub
from server.files.web_pages import is_web_page, page_text
from server.files.word_documents import is_word_document, word_text
from server.files.workbooks import Sheet, is_old_office_file, is_workbook, read_workbook


class Document(NamedTuple):
    """`encoding` is None for an office document, which has none to choose."""

    text: str
    encoding: str | None
    format: Literal["text", "html", "epub", "docx", "workbook"]


class Tables(NamedTuple):
    sheets: list[Sheet]
    encoding: str | None


def read_document(data: bytes, encoding: str | None = None) -> Document:
    """A row of a table or a workbook becomes a line, with tabs between its cells."""
    opened = _open(data, encoding)
    if isinstance(opened, Document):
        return opened
    return Document("\n\n".join(map(_as_text, opened)), None, "workbook")


def read_tables(
    data: bytes, encoding: str | None = None, merit: Merit = evenness, among: str = "\t;,|"
) -> Tables:
    """Anything but a workbook is one sheet, split at the delimiter with the most `merit`."""
    opened = _open(data, encoding)
    if not isinstance(opened, Document):
        return Tables(opened, None)
    delimiter = delimiter_of(opened.text, merit, among)
    lines = list(split_lines(opened.text, delimiter))
    return Tables([Sheet("", delimiter, lines)], opened.encoding)


def _open(data: bytes, encoding: str | None) -> Document | list[Sheet]:
    check_size(len(data))
    if is_old_office_file(data):
        return read_workbook(data)
    if not is_zip(data):
        text, encoding = decode_text(data, encoding)
        if is_web_page(text):
            return Document(page_text(text), encoding, "html")
        return Document(text, encoding, "text")
    entries = unpack(data)
    if is_epub(entries):
        return Document(*read_epub(entries, encoding), "epub")
    if is_word_document(entries):
        return Document(word_text(entries), None, "docx")
    if is_workbook(entries):
        return read_workbook(entries)
    raise Refusal(
        Code.BAD_FILE,
        "The file is a zip archive, but no EPUB, Word document or workbook. "
        "Unpack it, or save it as plain text or CSV.",
    )


def _as_text(sheet: Sheet) -> str:
    """Blank rows are kept, so that a line of the first sheet has its row's number."""
    rows = {
        line.number: "\t".join(" ".join(cell.split()) for cell in line.cells).rstrip("\t")
        for line in sheet.lines
    }
    return "\n".join(rows.get(number, "") for number in range(1, max(rows, default=0) + 1))
