"""The running text of a web page, or of Excel's XML spreadsheet, whose tables are much alike."""

import re
from html.parser import HTMLParser

from protocol.errors import Code, Refusal
from server.files.paragraphs import Paragraphs, check_tags

_BLOCKS = frozenset(
    {"p", "div", "li", "table", "dd", "dt", "blockquote", "pre", "section", "hr", "body"}
)
_SKIPPED = frozenset(
    {"head", "script", "style", "nav", "svg", "rt", "figcaption", *(f"h{n}" for n in range(1, 7))}
)
_SPREADSHEET_TAGS = {"row": "tr", "cell": "td"} | dict.fromkeys(
    ("documentproperties", "officedocumentsettings", "excelworkbook", "worksheetoptions"), "head"
)
_VOID = frozenset({"br", "hr", "img", "meta", "link", "input", "col", "wbr"})
# HTML lets these go without an end tag: another element's start or end then ends them.
_ENDED_BY = {"head": _BLOCKS, "p": _BLOCKS | {"ul", "ol"}, "li": {"li"}}
_ENDED_WITH = {"p": _BLOCKS - {"p"}, "li": {"ul", "ol"}}
_APPARATUS = re.compile(
    r"\b(toc|pagenum|pageno|pagebreak|noteref|fnanchor|caption|pg-boilerplate|titlepage"
    r"|copyright-page|colophon|imprint|chapter-?(title|head))\b"
)
_OPENING = re.compile(
    r"<(!doctype html|html|head|body|meta|table|div|p|h[1-6]|[ou]l|workbook)[\s>]", re.I
)
_LONGEST_PREAMBLE = 4096
_LONGEST_TAG = 256 * 1024
_LONGEST_END_TAG = 100
_EMBEDDED_FILE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=\n]+")


def is_web_page(text: str) -> bool:
    """A comment or a declaration may come before the first tag, or it may be a fragment."""
    start = text[:_LONGEST_PREAMBLE].lstrip()
    return start.startswith("<") and _OPENING.search(start) is not None


def page_text(html: str) -> str:
    """The page's paragraphs, without headings or contents."""
    check_tags(max(html.count("<"), html.count("&") // 4, html.lower().count("ss:index") * 10))
    # The parser is never closed: on some versions of Python that is quadratic in open tags.
    html = _EMBEDDED_FILE.sub("", html) + "<p>"
    parser = _Parser()
    try:
        for start in range(0, len(html), _LONGEST_TAG):
            # Not `feed`, which on newer versions may keep the last pieces until it is closed.
            parser.rawdata += html[start : start + _LONGEST_TAG]
            parser.goahead(False)
            if parser.cdata_elem:
                # It would search all of a long script for its end again, with every piece.
                parser.handle_data(parser.rawdata[:-_LONGEST_END_TAG])
                parser.rawdata = parser.rawdata[-_LONGEST_END_TAG:]
            # A tag takes a hundred times its length in memory to parse.
            if len(parser.rawdata) > _LONGEST_TAG:
                raise ValueError("a tag or a comment is never closed")
    except (AssertionError, ValueError) as error:  # The first is for a broken declaration.
        raise Refusal(Code.BAD_FILE, "The file is a damaged web page.") from error
    parser.end_paragraph()
    return parser.paragraphs.text()


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs = Paragraphs()
        self._pieces: list[str] = []
        self._skipping = ""
        self._skip_depth = 0
        self._in_link = False
        self._only_links = True
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = _SPREADSHEET_TAGS.get(tag, tag)
        if tag in _ENDED_BY.get(self._skipping, ()):
            self._skipping = ""
        if self._skipping:
            self._skip_depth += tag == self._skipping
            return
        roles = " ".join(value or "" for name, value in attrs if name in ("class", "epub:type"))
        if tag in _BLOCKS or tag in ("tr", "td", "th"):
            self.end_paragraph()
        if tag in _SKIPPED or (tag not in _VOID and _APPARATUS.search(roles)):
            self._skipping, self._skip_depth = tag, 1
        elif tag == "tr":
            self.paragraphs.end_row()
        elif tag in ("td", "th"):
            column = dict(attrs).get("ss:index") or ""
            self.paragraphs.begin_cell(int(column) if re.fullmatch("[0-9]{1,2}", column) else 0)
        elif tag == "br":
            self._pieces.append("\n")
        elif tag == "a":
            self._in_link = any(name == "href" for name, _ in attrs)
        elif tag == "pre":
            self._preformatted = True

    def handle_endtag(self, tag: str) -> None:
        tag = _SPREADSHEET_TAGS.get(tag, tag)
        if tag in _ENDED_WITH.get(self._skipping, ()):
            self._skipping = ""
        if self._skipping:
            self._skip_depth -= tag == self._skipping
            if not self._skip_depth:
                self._skipping = ""
        elif tag in ("tr", "table"):
            self.end_paragraph()
            self.paragraphs.end_row()
        elif tag in _BLOCKS:
            self.end_paragraph()
            self._preformatted &= tag != "pre"
        elif tag == "a":
            self._in_link = False

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._pieces.append(data if self._preformatted else re.sub("[\n\t]", " ", data))
            self._only_links &= self._in_link or not any(map(str.isalnum, data))

    def end_paragraph(self) -> None:
        # A paragraph that is all link is an entry in a table of contents.
        if not self._only_links:
            self.paragraphs.add("".join(self._pieces))
        self._pieces.clear()
        self._only_links = True
