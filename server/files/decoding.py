"""Users' files as text, whatever encoding and line ends they were saved with."""

import codecs
from pathlib import Path
from typing import NamedTuple

from protocol.errors import Code, Refusal
from protocol.previews import ENCODINGS
from protocol.text import printable

MAX_FILE_BYTES = 20 * 1024 * 1024

_USUAL_NAMES = {
    "ascii": "utf-8",
    "utf-8-sig": "utf-8",
    "utf-16-le": "utf-16",
    "utf-16-be": "utf-16",
}
# A few accented names are too easily taken for one of these.
_NEVER_GUESSED = {"cp850", "iso8859-2", "windows-1256", "windows-1258"}
_GUESSED = (ENCODINGS.keys() - _NEVER_GUESSED) | _USUAL_NAMES.keys() | {"utf-32"}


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


def decode_text(data: bytes, encoding: str | None = None) -> Decoded:
    """The text, with "\\n" line ends and no byte order mark. `encoding` overrules the guess.

    Refuses, with the cause, a file that is empty or is not text.
    """
    check_size(len(data))
    codec = _known(encoding) if encoding else _guessed(data)
    try:
        text = data.decode(codec, "strict" if encoding else "replace")
    except UnicodeError as error:
        raise Refusal(Code.BAD_FILE, f"The file is not in {encoding}. Try another.") from error
    # Files joined end to end have a mark in the middle, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if not text or text.isspace():
        raise Refusal(Code.BAD_FILE, "The file is empty.")
    if text.startswith("{\\rtf"):
        raise Refusal(Code.BAD_FILE, "The file is an RTF document. Save it as plain text first.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, _USUAL_NAMES.get(codec, codec.replace("cp125", "windows-125")))


def _guessed(data: bytes) -> str:
    import chardet  # Slow to import.

    guess = chardet.detect(
        data.removesuffix(b"\x1a"),
        include_encodings=_GUESSED,
        max_bytes=MAX_FILE_BYTES,
        compat_names=False,
    )
    if guess["encoding"] is None:
        kind = "a PDF" if guess["mime_type"] == "application/pdf" else "binary"
        raise Refusal(
            Code.BAD_FILE,
            f"The file is {kind} ({guess['mime_type']}), not text. Save it as plain text first.",
        )
    return guess["encoding"]


def _known(encoding: str) -> str:
    try:
        # Python also has codecs that are not for text, and two whose time is not linear.
        b"a".decode(encoding, "ignore")
        codec = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        codec = None
    if codec is None or codec in ("idna", "punycode") or "escape" in codec or codec == "utf-7":
        raise Refusal(
            Code.BAD_REQUEST,
            f'There is no encoding "{printable(encoding)}". Try one of {", ".join(ENCODINGS)}.',
        )
    return codec
