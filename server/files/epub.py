"""The running text of an EPUB, in reading order."""

import posixpath
from collections.abc import Mapping
from urllib.parse import unquote
from xml.etree import ElementTree

from protocol.errors import Code, Refusal
from server.files.decoding import Decoded, decode_text
from server.files.paragraphs import check_tags
from server.files.web_pages import page_text

_CONTAINER = "META-INF/container.xml"
_LONGEST_INDEX = 2 * 1024 * 1024


def is_epub(entries: Mapping[str, bytes]) -> bool:
    return _CONTAINER in entries


def read_epub(entries: Mapping[str, bytes], encoding: str | None) -> Decoded:
    try:
        pages = [page for page in _pages(entries) if page.strip()]
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Refusal(Code.BAD_FILE, "The file is a damaged EPUB.") from error
    check_tags(sum(page.count(b"<") for page in pages))
    decoded = [decode_text(page, encoding) for page in pages]
    text = "\n\n".join(page_text(page.text) for page in decoded)
    return Decoded(text, decoded[0].encoding if decoded else "utf-8")


def _pages(entries: Mapping[str, bytes]) -> list[bytes]:
    container = _parsed(entries[_CONTAINER])
    package_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = _parsed(entries[package_path])
    folder = posixpath.dirname(package_path)
    paths = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind(".//{*}item")
        if "nav" not in item.get("properties", "").split()
        and "image" not in item.get("media-type", "")
    }
    spine = dict.fromkeys(
        paths.get(ref.get("idref"), "") for ref in package.iterfind(".//{*}itemref")
    )
    if "META-INF/encryption.xml" in entries:
        locks = _parsed(entries["META-INF/encryption.xml"])
        if any(
            unquote(ref.get("URI", "")) in spine for ref in locks.iterfind(".//{*}CipherReference")
        ):
            raise Refusal(Code.BAD_FILE, "The EPUB is copy-protected (DRM), so it can't be read.")
    return [entries[path] for path in spine if path in entries]


def _parsed(xml: bytes) -> ElementTree.Element:
    # Entities could make it a hundred times as long.
    if len(xml) > _LONGEST_INDEX or b"<!ENTITY" in xml.replace(b"\0", b""):
        raise ValueError("too long for an index")
    return ElementTree.fromstring(xml)
