"""Telling a backup from other files, and putting one in the store's place."""

import itertools
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from store import audit, backups, files
from store.errors import StoreError

_JOURNALS = ("-wal", "-shm", "-journal")
_BUSY_SECONDS = 2


class Replaced(NamedTuple):
    """Where the earlier store is now. A `damaged` one is kept just as it was."""

    kept: Path
    damaged: bool


def is_same(path: Path, store: Path) -> bool:
    return path.exists() and store.exists() and path.samefile(store)


def may_replace(path: Path) -> bool:
    """Whether an existing file is only an earlier backup, or empty. A store in use is neither."""
    if not path.is_file() or any(map(Path.exists, _files_of(path)[1:])):
        return False
    try:
        return not path.stat().st_size or files.revision_of(path) is not None
    except StoreError:
        return False


def restore(backup: Path, store: Path) -> Replaced | None:
    """None if there was no store. No server may be using it.

    Raises `StoreError` with both files as they were. `backup` is only ever read.
    """
    with tempfile.TemporaryDirectory(prefix=backups.RESTORING_PREFIX, dir=store.parent) as folder:
        ready = _checked_copy(backup, Path(folder))
        replaced = _set_aside(store) if any(map(Path.exists, _files_of(store))) else None
        # Those of a killed server would be played into the restored file.
        for journal in _files_of(store)[1:]:
            journal.unlink(missing_ok=True)
        ready.replace(store)
    return replaced


def _checked_copy(backup: Path, folder: Path) -> Path:
    """Whole, up to date and in one file."""
    copy, ready = folder / "copy.db", folder / "ready.db"
    # A store that was copied by hand may have its last commits in a journal beside it.
    for source, target in zip(_files_of(backup)[:2], _files_of(copy), strict=False):
        if source == backup or source.exists():
            shutil.copyfile(source, target)
    try:
        _require_whole(copy)
        with files.opened(copy) as connection:
            audit.note(connection, "(the host)", f"restored the backup {_name_of(backup)}")
    except StoreError as error:
        raise StoreError(str(error).replace(str(copy), str(backup))) from error
    backups.back_up(copy, ready)
    return ready


def _require_whole(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise StoreError(f"{path} is not a Parlour backup")
    if not _is_sound(path):
        raise StoreError(f"{path} is damaged or cut short; try another backup")
    with closing(sqlite3.connect(path)) as raw:
        tables = {name for (name,) in raw.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"alembic_version", "accounts", "ledger", "settings"}:
        raise StoreError(f"{path} is not a Parlour backup")


def _set_aside(store: Path) -> Replaced:
    """Afterwards, the store's journals hold nothing that is not kept elsewhere."""
    if _is_sound(store):
        kept = backups.back_up_beside(store, "before-restore")
        _fold_journal_in(store)
        return Replaced(kept, damaged=False)
    stem = backups.folder_of(store) / f"{time.strftime('%Y-%m-%d-%H%M%S')}-damaged"
    folders = (stem.with_name(f"{stem.name}-{count}") for count in itertools.count(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir(mode=0o700, parents=True)
    for file in filter(Path.exists, _files_of(store)):
        shutil.copy(file, folder)
    return Replaced(folder, damaged=True)


def _is_sound(store: Path) -> bool:
    if not store.exists() or not store.stat().st_size:
        return False
    try:
        with files.inspecting(store) as raw:
            return bool(raw.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def _fold_journal_in(store: Path) -> None:
    """This fails while anything else has the store open, a backup for instance."""
    try:
        with closing(sqlite3.connect(store, timeout=_BUSY_SECONDS)) as raw:
            raw.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        raise StoreError(f"{store} can't be replaced now: {error}") from error


def _name_of(path: Path) -> str:
    return path.name.encode(errors="replace").decode()


def _files_of(store: Path) -> list[Path]:
    """The store and the journals that SQLite may keep beside it."""
    return [store.with_name(store.name + ending) for ending in ("", *_JOURNALS)]
