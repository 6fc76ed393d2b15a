import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from store import accounts, backups, files, locations


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\school\staff\fri day.db"), "file:////school/staff/fri%20day.db"),
        (PureWindowsPath(r"C:\100%\a.db"), "file:///C:/100%25/a.db"),
        (PurePosixPath("/what?/a.db"), "file:///what%3F/a.db"),
    ],
)
def test_a_uri_names_no_host(path, uri):
    assert locations.uri_of(path) == uri


def test_the_nearest_mount_says_whether_a_folder_is_on_the_network(tmp_path, monkeypatch):
    if tmp_path.drive:
        pytest.skip("Windows tells a share by its name")
    kinds = {"/": "ext4", f"{tmp_path}/share": "cifs", f"{tmp_path}/share/usb": "vfat"}
    mounts = [SimpleNamespace(mountpoint=at, fstype=kind) for at, kind in kinds.items()]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    folders = ["shared", "share/parlour", "share/usb/parlour"]
    assert [locations.is_on_network(tmp_path / name) for name in folders] == [False, True, False]


def test_a_store_moved_to_a_share_works_without_a_write_ahead_log(tmp_path, monkeypatch):
    store = tmp_path / "parlour.db"
    files.upgrade(store)
    monkeypatch.setattr(files, "is_on_network", lambda folder: True)
    with files.opened(store) as connection:
        accounts.create(connection, accounts.Name(*["ada"] * 3), "player")
    with closing(sqlite3.connect(store)) as raw:
        assert raw.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    with files.opened(backups.back_up_beside(store, "daily")) as connection:
        assert accounts.find(connection, "ada")


def test_commits_ask_macos_to_reach_the_disk(tmp_path):
    with files.connect(tmp_path / "parlour.db") as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
