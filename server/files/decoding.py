"""Users' files as text, whatever encoding and line ends they were saved with."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from protocol.errors import Code, Refusal

MAX_FILE_BYTES = 20 * 1024 * 1024

_SAMPLE = 256 * 1024
_BYTE_ORDER_MARKS = (
    # UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = (
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "an RTF document"),
    (b"PK\x03\x04", "a binary zip archive or office document"),
    (b"\xd0\xcf\x11\xe0", "a binary office document"),
    (b"\x1f\x8b", "a binary gzip archive"),
    (b"\x89PNG", "a binary image"),
    (b"\xff\xd8\xff", "a binary image"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_EIGHT_BIT_WORD = re.compile(rb"[A-Za-z\xa8\xb8\xc0-\xff]{2,}")
_ASCII_LETTER = re.compile(rb"[A-Za-z]")
_SYMBOL_IN_WORD = re.compile(
    rb"[a-z][\x80-\x84\x86-\x90\x9a\x9d-\x9f\xa1-\xac\xb1-\xb3\xb9-\xbf][a-z]"
)


class Decoded(NamedTuple):
    text: str
    encoding: str


def read_limited(path: Path | str) -> bytes:
    """The file's bytes. Refuses, with the cause, one that can't be opened or is over 20 MB."""
    path = Path(path)
    if path.is_dir():
        raise Refusal(Code.BAD_FILE, f"Can't open {path}: it is a folder.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(Code.BAD_FILE, f"Can't open {path}: {error.strerror or error}.") from error
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(Code.BAD_FILE, "The file is too large: the limit is 20 MB.")


def decode_text(data: bytes) -> Decoded:
    """The text, with "\\n" line ends and no byte order mark, and the encoding its bytes show.

    Refuses, with the cause, a file that is empty or is not text.
    """
    for signature, kind in _SIGNATURES:
        if data[:1024].lstrip().startswith(signature):
            raise Refusal(Code.BAD_FILE, f"The file is {kind}. Save it as plain text first.")
    text, encoding = _decode(data)
    sample = text[:_SAMPLE].rstrip("\x00") or text[:1]
    if len(_CONTROL.findall(sample)) * 50 > len(sample):
        raise Refusal(Code.BAD_FILE, "The file is binary, not text.")
    # Files joined end to end have a mark in the middle, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if not text or text.isspace():
        raise Refusal(Code.BAD_FILE, "The file is empty.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, encoding)


def _decode(data: bytes) -> Decoded:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return Decoded(data.decode(encoding, "replace"), encoding)
    if codec := _unmarked_utf16(data[:_SAMPLE]):
        return Decoded(data.decode(codec, "replace"), "utf-16")
    if (text := _utf8(data)) is not None:
        return Decoded(text, "utf-8")
    encoding = _eight_bit_encoding(data)
    return Decoded(data.decode(encoding, "replace"), encoding)


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, every other byte of alphabetic text is too low to be a character."""
    even, odd = (len(re.findall(rb"[\x00-\x08]", sample[start::2])) for start in (0, 1))
    if max(even, odd) * 4 < len(sample) or min(even, odd) * 4 >= max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _utf8(data: bytes) -> str | None:
    """The text, if it is UTF-8 but for a few bytes pasted in from a Windows file."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("utf-8", "surrogateescape")
    strays = _STRAY_BYTE.subn("", text)[1]
    if strays * 3 > _NOT_ASCII.subn("", text)[1]:
        return None
    return _STRAY_BYTE.sub(
        lambda stray: stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "ignore"), text
    )


def _eight_bit_encoding(data: bytes) -> str:
    """Statistical detectors misjudge short files, so the shape of the words decides first.

    A Western word mixes accented letters with plain ones; a Cyrillic word has no plain ones.
    """
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 64) if first else 0
    sample = data[start : start + _SAMPLE]
    words = [word for word in _EIGHT_BIT_WORD.findall(sample) if not word.isascii()]
    unmixed = [word for word in words if not _ASCII_LETTER.search(word)]
    if len(unmixed) * 2 > len(words):
        letters = b"".join(unmixed)
        return "windows-1251" if len(letters) < 300 else _non_latin_encoding(letters, sample)
    western = "windows-1252" if re.search(rb"[\x80-\x9f]", data) else "latin-1"
    unusual = len(_SYMBOL_IN_WORD.findall(sample)) > max(5, len(words) // 20)
    return (unusual and _detected(sample)) or western


def _non_latin_encoding(letters: bytes, sample: bytes) -> str:
    """Six letters make up nearly half of any Russian text."""
    usual = {
        name: sum(map(letters.decode(name).lower().count, "оеаинт"))
        for name in ("windows-1251", "koi8-r")
    }
    best = max(usual, key=usual.__getitem__)
    return best if usual[best] * 3 > len(letters) else _detected(sample) or "windows-1251"


def _detected(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    best = from_bytes(sample).best()
    return re.sub("^cp(?=125)", "windows-", best.encoding).replace("_", "-") if best else None
