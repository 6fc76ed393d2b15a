"""Files on their way from managers. They are held in memory, and go with their connection."""

import itertools
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from protocol.codec import MAX_REQUEST_BYTES
from protocol.errors import Code, Refusal
from protocol.text import printable, tidy_name
from protocol.uploads import MAX_UPLOAD_BYTES, UploadBegun
from server.files.decoding import check_size
from server.files.previews import Contents
from server.games.content import ContentKind, Upload
from server.sessions.presence import Presence
from server.sessions.session import Session

MOST_BYTES_HELD = 8 * MAX_UPLOAD_BYTES
_CHUNK_ENVELOPE_BYTES = 256
_LONGEST_NAME = 100


class Received(NamedTuple):
    name: str
    data: bytes


class Checked(NamedTuple):
    kind: ContentKind[Any]
    upload: Upload


@dataclass
class Transfer:
    """`checked` is set once the file has been read, and awaits the manager's word."""

    id: int
    name: str
    size: int
    data: bytearray = field(default_factory=bytearray, repr=False)
    checked: Checked | None = None
    contents: Contents | None = None

    def whole(self) -> Received:
        if len(self.data) < self.size:
            raise Refusal(Code.BAD_REQUEST, "The whole file has not been sent.")
        return Received(self.name, bytes(self.data))

    def require_checked(self) -> Checked:
        if self.checked is None:
            raise Refusal(Code.BAD_REQUEST, "That upload has not been checked.")
        return self.checked


class Uploads:
    """One for each connection."""

    def __init__(self, presence: Presence, request_bytes: int) -> None:
        self._transfers: dict[Session, Transfer] = {}
        self._ids = itertools.count(1)
        self._chunk_bytes = min(request_bytes, MAX_REQUEST_BYTES) - _CHUNK_ENVELOPE_BYTES
        presence.on_departure.append(lambda session, _: self.drop(session))

    def begin(self, session: Session, name: str, size: int) -> UploadBegun:
        check_size(size)
        self.drop(session)
        if size + sum(transfer.size for transfer in self._transfers.values()) > MOST_BYTES_HELD:
            raise Refusal(Code.UNAVAILABLE, "Other managers are sending large files. Try later.")
        transfer = self._transfers[session] = Transfer(next(self._ids), _label(name), size)
        return UploadBegun(upload=transfer.id, chunk_bytes=self._chunk_bytes)

    def add(self, session: Session, upload: int, offset: int, data: bytes) -> None:
        transfer = self.get(session, upload)
        if offset != len(transfer.data):
            raise Refusal(Code.BAD_REQUEST, f"The next piece starts at {len(transfer.data)}.")
        if offset + len(data) > transfer.size:
            raise Refusal(Code.BAD_REQUEST, f"The file was to have {transfer.size} bytes.")
        transfer.data += data

    def get(self, session: Session, upload: int) -> Transfer:
        transfer = self._transfers.get(session)
        if transfer is None or transfer.id != upload:
            raise Refusal(Code.NOT_FOUND, "The server no longer has that upload. Send it again.")
        return transfer

    def drop(self, session: Session) -> None:
        self._transfers.pop(session, None)


def _label(name: str) -> str:
    label = tidy_name(printable(re.split(r"[/\\]", name)[-1]))
    return label[-_LONGEST_NAME:] or "unnamed"
