import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from store import files, settings
from store.database import Database
from store.errors import Conflict, StoreError
from store.journal import ActionRow
from store.migrations.draft import missing_steps

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9000", "{latest}"
def upgrade():
    op.add_column("settings", sa.Column("added", sa.Text))
    {then}
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "odd name #1 100%25" / "parlour.db"
    with files.opened(path) as connection:
        settings.put(connection, "kept", "yes")
    return path


def add_migration(tmp_path, monkeypatch, then=""):
    folder = shutil.copytree(files.MIGRATIONS, tmp_path / "migrations")
    text = NEXT_MIGRATION.format(latest=files.revisions()[-1], then=then)
    (folder / "versions" / "9000_next.py").write_text(text)
    monkeypatch.setattr(files, "MIGRATIONS", folder)


def settings_in(path):
    with closing(sqlite3.connect(path)) as raw:
        return raw.execute("SELECT * FROM settings").fetchall()


def test_the_migrations_make_the_declared_tables():
    assert missing_steps().as_diffs() == []


def test_an_upgrade_backs_up_first(path, tmp_path, monkeypatch):
    add_migration(tmp_path, monkeypatch)
    files.upgrade(path)
    (backup,) = (path.parent / "backups").iterdir()
    assert (settings_in(backup), settings_in(path)) == ([("kept", "yes")], [("kept", "yes", None)])


def test_a_failed_upgrade_changes_nothing(path, tmp_path, monkeypatch):
    add_migration(tmp_path, monkeypatch, then="op.drop_table('missing')")
    with pytest.raises(StoreError):
        files.upgrade(path)
    assert settings_in(path) == [("kept", "yes")]


def test_a_newer_store_is_refused_untouched(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as raw:
        raw.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer Parlour"):
        files.upgrade(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_store_is_refused_untouched(tmp_path):
    path = tmp_path / "parlour.db"
    path.write_text("shopping list " * 100)
    with pytest.raises(StoreError, match="can't be read as a Parlour store"):
        files.upgrade(path)
    assert path.read_text().startswith("shopping")


async def test_one_bad_write_fails_alone(path):
    def half_done(connection):
        settings.put(connection, "half", "done")
        raise KeyError

    database = Database(path)
    outcomes = await asyncio.gather(
        database.write(settings.put, "before", "1"),
        database.write(half_done),
        database.append(ActionRow(room=404, number=1, actor=0, elapsed_ms=0, action=b"")),
        database.write(settings.put, "after", "2"),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [type(None), KeyError, Conflict, type(None)]
    assert set(await database.read(settings.everything)) == {"kept", "before", "after"}
    await database.close()
