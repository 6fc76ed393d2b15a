"""Where a database file is, as far as SQLite cares."""

import os
from functools import cache
from pathlib import Path, PurePath
from urllib.parse import quote

import psutil

_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afpfs", "webdav", "fuse.sshfs", "afs", "ceph")


def uri_of(path: PurePath) -> str:
    """For an absolute path. SQLite refuses a host in a URI, but takes one in the URI's path."""
    quoted = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{quoted}" if quoted.startswith("/") else f"file:///{quoted}"


@cache
def is_on_network(folder: Path) -> bool:
    # Resolving also turns a mapped drive into its share's name.
    given, folder = folder, folder.resolve()
    if folder.drive:
        return any(path.drive.startswith("\\\\") for path in (given, folder))
    mounts = [
        mount
        for mount in psutil.disk_partitions(all=True)
        if folder.is_relative_to(mount.mountpoint)
    ]
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return nearest is not None and nearest.fstype.startswith(_NETWORK_FILE_SYSTEMS)
