"""The server's data folder: one server at a time, and the card that says which."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import asdict, fields
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from protocol.local import (
    ENTRY_HEADER,
    MAKE_WAY_PATH,
    ServerCard,
    card_lock_path,
    card_path,
    server_folder,
)
from server.errors import CannotStart
from store import backups

_TAKEOVER_SECONDS = 10


class FolderInUse(CannotStart):
    def __init__(self, card: ServerCard | None = None) -> None:
        holder = f"the server on {card.url} (process {card.pid})" if card else "another server"
        super().__init__(f"the data folder {server_folder()} is in use by {holder}")


def store_path() -> Path:
    return server_folder() / "parlour.db"


@contextmanager
def holding_folder(*, take_over: bool) -> Iterator[None]:
    """Raises `FolderInUse`. With `take_over`, a private server is asked to make way."""
    folder = server_folder()
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(folder / "server.lock")
            # The old server's clients try to start another at once; this keeps theirs out.
            with FileLock(folder / "handover.lock", timeout=_TAKEOVER_SECONDS if take_over else 0):
                held.enter_context(_take_over(lock) if take_over else lock.acquire(timeout=0))
        except Timeout as error:
            raise FolderInUse(read_card()) from error
        except OSError as error:
            raise CannotStart(
                f"the data folder {folder} can't be used: {error.strerror}"
            ) from error
        backups.clear_leftovers(store_path())
        _remove_card()
        held.callback(_remove_card)
        yield


@contextmanager
def showing_card(card: ServerCard) -> Iterator[None]:
    """Clients test this lock. Testing the folder's would turn away a server that is starting."""
    write_card(card)
    with FileLock(card_lock_path(), timeout=_TAKEOVER_SECONDS):
        yield


def write_card(card: ServerCard) -> None:
    write_private(card_path(), json.dumps(asdict(card)))


def read_card() -> ServerCard | None:
    try:
        values = json.loads(card_path().read_text(encoding="utf-8"))
        return ServerCard(
            **{f.name: values[f.name] for f in fields(ServerCard) if f.name in values}
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None


def write_private(path: Path, text: str) -> None:
    """Whole or not at all, and readable only by its owner."""
    descriptor, partial = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
    Path(partial).replace(path)


def _take_over(lock: FileLock) -> AbstractContextManager[object]:
    give_up = time.monotonic() + _TAKEOVER_SECONDS
    while True:
        try:
            return lock.acquire(timeout=0.1)
        except Timeout:
            card = read_card()
            if (card and not card.private) or time.monotonic() > give_up:
                raise
            if card:
                _ask_to_make_way(card)


def _ask_to_make_way(card: ServerCard) -> None:
    connection = HTTPConnection(urlsplit(card.url).netloc, timeout=2)
    # A failure means that it is already on its way out.
    with suppress(OSError, HTTPException):
        connection.request("GET", MAKE_WAY_PATH, headers={ENTRY_HEADER: card.secret})
        connection.getresponse()
    connection.close()


def _remove_card() -> None:
    # On Windows this fails while a client is reading it. A stale card does no harm.
    with suppress(OSError):
        card_path().unlink()
