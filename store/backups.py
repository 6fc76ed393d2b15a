"""Copies of the store: on request, before a risky change, and one a day."""

import itertools
import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from store.errors import StoreError

DAILY_KEPT = 7
RESTORING_PREFIX = "restoring-"

_PARTIAL = ".partial"
_BUSY_SECONDS = 10


def folder_of(store: Path) -> Path:
    return store.parent / "backups"


def newest(store: Path) -> Path | None:
    # Each name begins with its date and time.
    return max(folder_of(store).glob("[0-9]*.db"), default=None)


def previous_of(target: Path) -> Path:
    return target.with_stem(f"{target.stem}-previous")


def back_up(store: Path, target: Path) -> None:
    """Copy a store, in use or not, to one self-contained file. `target` appears only whole.

    A file that it replaces is kept as `previous_of(target)`.
    """
    partial = target.with_name(target.name + _PARTIAL)
    try:
        _remove_partial(partial)
        create_private(partial)
        try:
            with closing(sqlite3.connect(store, timeout=_BUSY_SECONDS)) as source:
                source.execute("VACUUM INTO ?", (str(partial),))
            _flush_to_disk(partial)
            if target.exists() and target.stat().st_size:
                target.replace(previous_of(target))
            partial.replace(target)
        finally:
            _remove_partial(partial)
    except (sqlite3.Error, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        raise StoreError(f"the backup to {target} failed: {reason}") from error


def back_up_beside(store: Path, occasion: str) -> Path:
    """Back up into the store's `backups` folder, never over an earlier backup."""
    stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{occasion}"
    names = (f"{stem}.db" if count == 1 else f"{stem}-{count}.db" for count in itertools.count(1))
    target = next(file for name in names if not (file := folder_of(store) / name).exists())
    back_up(store, target)
    return target


def back_up_daily(store: Path) -> None:
    """Unless today has one. All but the last few go."""
    if any(folder_of(store).glob(f"{time.strftime('%Y-%m-%d')}-*-daily.db")):
        return
    made = back_up_beside(store, "daily")
    # By name, without the new one: a laptop whose clock is wrong may have dated it long ago.
    earlier = sorted(set(folder_of(store).glob("[0-9]*-daily.db")) - {made}, reverse=True)
    for old in earlier[DAILY_KEPT - 1 :]:
        with suppress(OSError):
            old.unlink()


def clear_leftovers(store: Path) -> None:
    """Those of an interrupted backup or restore. The caller holds the data folder."""
    for partial in folder_of(store).glob(f"*{_PARTIAL}*"):
        with suppress(OSError):
            partial.unlink()
    for folder in store.parent.glob(f"{RESTORING_PREFIX}*"):
        shutil.rmtree(folder, ignore_errors=True)


def create_private(path: Path) -> None:
    # It will hold the server's key and password hashes.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)


def _remove_partial(partial: Path) -> None:
    for file in (partial, partial.with_name(f"{partial.name}-journal")):
        file.unlink(missing_ok=True)


def _flush_to_disk(path: Path) -> None:
    with path.open("r+b") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There, `fsync` leaves it in the drive's cache. A network folder refuses this.
            with suppress(OSError):
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)
