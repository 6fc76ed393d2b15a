"""Files from managers: sending one, seeing what it would do, and choosing among those kept."""

from typing import Annotated

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.previews import Findings, Reading
from protocol.revisions import Since

MAX_UPLOAD_BYTES = 20 * 1024 * 1024


class UploadBegun(Message):
    """Send the file in pieces of at most `chunk_bytes`."""

    type = "upload"
    upload: int
    chunk_bytes: int


class BeginUpload(Request[UploadBegun]):
    """A connection has one upload: this replaces any earlier. `name` is a label, never a path."""

    type = "begin_upload"
    name: str = Field(max_length=1000)
    size: Id


class SendChunk(Request[Ok]):
    """The next piece. `offset` is the number of bytes sent before it."""

    type = "send_chunk"
    upload: Id
    offset: Id
    data: bytes = Field(repr=False)


class DropUpload(Request[Ok]):
    """Forget this connection's upload, if it has one, and stop checking it."""

    type = "drop_upload"


class CheckProgress(Message):
    """Push: how far `check_upload` has got."""

    type = "check_progress"
    upload: int
    done: int
    total: int


class Preview(Message):
    """What a file holds. `next` is the `start` that gives the following lines, or nil."""

    type = "preview"
    name: str
    lines: list[str]
    next: int | None = None
    findings: Findings | None = None


class CheckUpload(Request[Preview]):
    """Read a finished upload as `words`, `puzzles` or `pictures`. Nothing is kept or used yet.

    It may be checked again, with another `reading`.
    """

    type = "check_upload"
    upload: Id
    kind: Label
    reading: Annotated[Reading | None, Since(1)] = None


class ListPreview(Repeatable[Preview]):
    """The preview of a checked `upload`, or of a kept `file`."""

    type = "list_preview"
    upload: Id | None = None
    file: Label | None = None
    start: Id = 0


class KeptFile(Model):
    """`file` identifies it. The `default` one is in use while no other of its kind is."""

    file: str
    kind: str
    name: str
    in_use: bool
    default: bool
    added_at: int


class FileChosen(Message):
    """The file as it now stands."""

    type = "file_chosen"
    file: KeptFile


class UseUpload(Request[FileChosen]):
    """Keep a checked upload, and put it to use."""

    type = "use_upload"
    upload: Id


class KeepUpload(Request[FileChosen]):
    """Keep a checked upload without putting it to use, so that a race or set work can name it."""

    type = "keep_upload"
    upload: Id


class UseFile(Request[FileChosen]):
    """Put a kept file to use, or aside."""

    type = "use_file"
    file: Label
    in_use: bool = True


class Files(Message):
    """Newest first. `next` is the `start` that gives the following page, or nil."""

    type = "files"
    files: list[KeptFile]
    next: int | None = None


class ListFiles(Repeatable[Files]):
    """The kept files of one kind, or of all."""

    type = "list_files"
    kind: Label | None = None
    start: Id = 0
