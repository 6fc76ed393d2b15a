"""Writing a client's own files, and reporting a failure with a user's."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from protocol.errors import Code, Refusal


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step with one that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def refuse_on_error(verb: str, path: Path) -> Iterator[None]:
    """Turn a failure to `verb` a user's file into a refusal that gives the cause."""
    try:
        yield
    except OSError as error:
        raise Refusal(Code.BAD_FILE, f"Can't {verb} {path}: {error.strerror or error}.") from error
