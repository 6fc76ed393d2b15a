"""The running text of a Word document."""

from collections.abc import Mapping
from typing import Any

from protocol.errors import Code, Refusal
from server.files.archives import repack
from server.files.paragraphs import Paragraphs, check_tags

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# A text box is stored twice, and moved text is kept where it was too.
_REPEATS = ("}Fallback", "}moveFrom")
# A style's name is in English, whatever Word's language.
_NOT_TEXT = ("heading", "title", "subtitle", "toc", "caption")


def is_word_document(entries: Mapping[str, bytes]) -> bool:
    return any(name.startswith("word/document") for name in entries)


def word_text(entries: Mapping[str, bytes]) -> str:
    """Its paragraphs and tables, without headings or contents."""
    import docx  # Slow to import.

    # An attribute takes as much memory as a tag.
    check_tags(sum(max(part.count(b"<"), part.count(b"=") // 2) for part in entries.values()))
    try:
        document = docx.Document(repack(entries))
        headings = {
            style.style_id
            for style in document.styles
            if (style.name or "").lower().startswith(_NOT_TEXT)
        }
        paragraphs = Paragraphs()
        _gather(document.element.body, headings, paragraphs, [])
    except Exception as error:  # A damaged document fails in python-docx in every possible way.
        raise Refusal(Code.BAD_FILE, "The file is a damaged Word document.") from error
    return paragraphs.text()


def _gather(parent: Any, headings: set[str], paragraphs: Paragraphs, pieces: list[str]) -> None:
    # python-docx's own `text` misses tracked insertions, and repeats merged cells.
    for element in parent:
        tag = str(element.tag)
        if tag == f"{_W}t":
            pieces.append(element.text or "")
        elif tag in _CHARACTERS:
            pieces.append(_CHARACTERS[tag])
        elif tag == f"{_W}p":
            if element.style not in headings:
                own: list[str] = []
                _gather(element, headings, paragraphs, own)
                paragraphs.add("".join(own))
        elif tag != f"{_W}pPr" and not tag.endswith(_REPEATS):
            if tag == f"{_W}tc":
                paragraphs.begin_cell()
            _gather(element, headings, paragraphs, pieces)
            if tag == f"{_W}tr":
                paragraphs.end_row()
