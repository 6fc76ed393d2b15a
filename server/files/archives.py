"""Zip archives, which EPUBs and office documents are, unpacked no further than a limit."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from protocol.errors import Code, Refusal

MOST_UNPACKED_BYTES = 30 * 1024 * 1024
MOST_ENTRIES = 10_000

_ENTRY_MARK = b"PK\x01\x02"
_NOT_READ = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".emf", ".wmf"),
    *(".ttf", ".otf", ".woff", ".woff2", ".odttf", ".mp3", ".mp4", ".m4a"),
)
# RuntimeError is zipfile's word for a password.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
    OverflowError,
)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unpack(data: bytes) -> dict[str, bytes]:
    """The entries by name, with pictures, fonts and sounds left empty.

    The archive's own word on its sizes is not trusted.
    """
    if data.count(_ENTRY_MARK) > MOST_ENTRIES:
        raise Refusal(Code.BAD_FILE, f"The file is an archive of over {MOST_ENTRIES:,} parts.")
    entries = {}
    room = MOST_UNPACKED_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for entry in archive.infolist():
                entries[entry.filename] = content = _read(archive, entry, room + 1)
                room -= len(content)
                if room < 0:
                    raise Refusal(Code.BAD_FILE, "The file is too large: it unpacks to over 30 MB.")
    except _DAMAGE as error:
        raise Refusal(
            Code.BAD_FILE, "The file is a damaged or locked EPUB, office document or zip archive."
        ) from error
    return entries


def repack(entries: Mapping[str, bytes]) -> io.BytesIO:
    """An archive whose sizes are true, for a library that would believe any."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in entries.items():
            if name:
                archive.writestr(name, content)
    output.seek(0)
    return output


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    if entry.filename.lower().endswith(_NOT_READ):
        return b""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("only these two can be read a little at a time")
    with archive.open(entry) as part:
        return part.read(most)
