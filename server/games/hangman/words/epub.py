"""The running text of an EPUB, in reading order, or of a web page."""

import io
import posixpath
import re
import zipfile
import zlib
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

from protocol.errors import Code, Refusal
from server.files.decoding import Decoded, check_size, decode_text

_CONTAINER = "META-INF/container.xml"
_BLOCKS = frozenset(
    {"p", "div", "li", "tr", "td", "dd", "dt", "blockquote", "pre", "section", "hr", "body"}
)
_SKIPPED = frozenset(
    {"head", "script", "style", "nav", "svg", "rt", "figcaption", *(f"h{n}" for n in range(1, 7))}
)
_VOID = frozenset({"br", "hr", "img", "meta", "link", "input", "col", "wbr"})
_APPARATUS = re.compile(
    r"\b(toc|pagenum|pageno|pagebreak|noteref|fnanchor|caption|pg-boilerplate|titlepage"
    r"|copyright-page|colophon|imprint|chapter-?(title|head))\b"
)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    LookupError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,  # zipfile's word for a password or an unknown compression.
    AssertionError,  # html.parser's word for a broken declaration.
)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def is_web_page(text: str) -> bool:
    return bool(re.match(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", text[:500], re.IGNORECASE))


def read_epub(data: bytes) -> Decoded:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than an entry declares, so the sum is a true bound.
            check_size(sum(entry.file_size for entry in archive.infolist()))
            if _CONTAINER not in archive.namelist():
                raise Refusal(
                    Code.BAD_FILE,
                    "The file is a binary zip archive or office document, not an EPUB. "
                    "Save it as plain text or CSV first.",
                )
            pages = [decode_text(page) for page in _pages(archive) if page.strip()]
            text = "\n\n".join(page_text(page.text) for page in pages)
    except _DAMAGE as error:
        raise Refusal(Code.BAD_FILE, "The file is a damaged EPUB or zip archive.") from error
    return Decoded(text, pages[0].encoding if pages else "utf-8")


def page_text(html: str) -> str:
    """The page's paragraphs, with a blank line between them and without headings or contents."""
    parser = _Paragraphs()
    parser.feed(html)
    parser.close()
    parser.end_paragraph()
    return "\n\n".join(parser.paragraphs)


def _pages(archive: zipfile.ZipFile) -> list[bytes]:
    container = ElementTree.fromstring(archive.read(_CONTAINER))
    package_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = ElementTree.fromstring(archive.read(package_path))
    folder = posixpath.dirname(package_path)
    paths = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind(".//{*}item")
        if "nav" not in item.get("properties", "").split()
        and "image" not in item.get("media-type", "")
    }
    names = set(archive.namelist())
    spine = dict.fromkeys(
        paths.get(ref.get("idref"), "") for ref in package.iterfind(".//{*}itemref")
    )
    if "META-INF/encryption.xml" in names:
        locks = ElementTree.fromstring(archive.read("META-INF/encryption.xml"))
        if any(
            unquote(ref.get("URI", "")) in spine for ref in locks.iterfind(".//{*}CipherReference")
        ):
            raise Refusal(Code.BAD_FILE, "The EPUB is copy-protected (DRM), so it can't be read.")
    return [archive.read(path) for path in spine if path in names]


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._pieces: list[str] = []
        self._skipping = ""
        self._skip_depth = 0
        self._in_link = False
        self._only_links = True
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping:
            self._skip_depth += tag == self._skipping
            return
        roles = " ".join(value or "" for name, value in attrs if name in ("class", "epub:type"))
        if tag in _BLOCKS:
            self.end_paragraph()
        if tag in _SKIPPED or (tag not in _VOID and _APPARATUS.search(roles)):
            self._skipping, self._skip_depth = tag, 1
        elif tag == "br":
            self._pieces.append("\n")
        elif tag == "a":
            self._in_link = any(name == "href" for name, _ in attrs)
        elif tag == "pre":
            self._preformatted = True

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._skip_depth -= tag == self._skipping
            if not self._skip_depth:
                self._skipping = ""
        elif tag in _BLOCKS:
            self.end_paragraph()
            self._preformatted &= tag != "pre"
        elif tag == "a":
            self._in_link = False

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._pieces.append(data if self._preformatted else data.replace("\n", " "))
            self._only_links &= self._in_link or not any(map(str.isalpha, data))

    def end_paragraph(self) -> None:
        # A paragraph that is all link is an entry in a table of contents.
        if not self._only_links:
            self.paragraphs.append("".join(self._pieces).strip())
        self._pieces.clear()
        self._only_links = True
