"""Opening and upgrading the database file."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from store import backups
from store.errors import Conflict, StoreError
from store.locations import is_on_network, uri_of
from store.prepared import driver_of

MIGRATIONS = Path(__file__).parent / "migrations"
# A command such as `add-manager` may write while a server does.
_BUSY_SECONDS = 10


def connect(path: Path) -> Connection:
    """A connection that does nothing atomically outside `transaction`."""

    def open_file() -> sqlite3.Connection:
        raw = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # A write-ahead log needs shared memory, which a network folder can't be trusted with.
        journal = "DELETE" if is_on_network(path.parent) else "WAL"
        # Without `fullfsync`, macOS leaves a commit in the drive's cache.
        raw.executescript(
            f"PRAGMA fullfsync=ON; PRAGMA journal_mode={journal}; "
            "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON"
        )
        return raw

    engine = create_engine(
        "sqlite://",
        creator=open_file,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
    )
    try:
        return engine.connect()
    except DBAPIError as error:
        raise StoreError(f"{path} can't be opened: {error.orig}") from error


@contextmanager
def transaction(connection: Connection, *, writing: bool = True) -> Iterator[Connection]:
    """All or nothing. The database's own failures are raised as `StoreError`."""
    raw = driver_of(connection)
    try:
        try:
            raw.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection
            raw.commit()
        finally:
            if raw.in_transaction:
                raw.rollback()
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        kind = Conflict if isinstance(cause, sqlite3.IntegrityError) else StoreError
        raise kind(str(cause)) from error


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    """One transaction on an up-to-date store, for commands that run beside a server or alone."""
    upgrade(path)
    with connect(path) as connection, transaction(connection):
        yield connection


def inspecting(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    """Read-only, unless a killed server left a commit that SQLite must first roll back."""
    mode = "rw" if path.with_name(f"{path.name}-journal").exists() else "ro"
    return closing(sqlite3.connect(f"{uri_of(path.absolute())}?mode={mode}", uri=True))


def revisions() -> list[str]:
    """Oldest first. Read from the files' names, because importing Alembic is slow."""
    return sorted(file.name.split("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def revision_of(path: Path) -> str | None:
    """None for a new store. Raises `StoreError` if this version can't use the file."""
    _require_not_emptied(path)
    if not path.exists():
        return None
    try:
        with inspecting(path) as raw:
            if not raw.execute("SELECT 1 FROM sqlite_master").fetchone():
                return None
            latest = raw.execute("SELECT max(version_num) FROM alembic_version")
            revision: str = latest.fetchone()[0]
    except sqlite3.Error as error:
        raise _damaged(path, f"can't be read as a Parlour store: {error}") from error
    if revision not in revisions():
        raise StoreError(f"{path} was made by a newer Parlour; upgrade this one to use it")
    return revision


def upgrade(path: Path) -> None:
    """Create the store or bring it up to date, backing an old one up first."""
    revision = revision_of(path)
    if revision == revisions()[-1]:
        return
    if revision is None:
        backups.create_private(path)
    else:
        backups.back_up_beside(path, f"before-upgrade-from-{revision}")

    from alembic import command
    from alembic.config import Config

    with connect(path) as connection:
        # SQLite alters a table by copying it and dropping the old one, which must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        with transaction(connection):
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _require_not_emptied(path: Path) -> None:
    """Asked before SQLite looks, since it would delete the log of a file that has no pages."""
    log = path.with_name(f"{path.name}-wal")
    has_log = log.exists() and log.stat().st_size > 0
    if not path.exists():
        if has_log:
            raise _damaged(path, f"is missing, though {log.name} is there")
    elif not path.stat().st_size and (has_log or backups.newest(path)):
        raise _damaged(path, "is empty, though a server has kept its data here")


def _damaged(path: Path, how: str) -> StoreError:
    remedy = "Restore a backup, or move the folder away to start afresh"
    if newest := backups.newest(path):
        remedy = f'To bring back the newest backup: parlour-server restore "{newest}"'
    return StoreError(f"{path} {how}. It was left untouched. {remedy}")
