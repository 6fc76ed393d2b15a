"""`parlour-server backup`."""

from pathlib import Path
from typing import Annotated

import typer

from server.commands.exits import fail, failing_clearly


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it. An earlier one is renamed.")],
) -> None:
    """Save everything the server keeps in one file, even during play."""
    from server.runtime.data_folder import store_path
    from store import backups, files, restoring

    store = store_path()
    with failing_clearly():
        if files.revision_of(store) is None:
            fail(f"there is no server's data in {store.parent}, so nothing was backed up")
        if file.is_dir():
            fail(f"{file} is a folder; name a file, such as {file / 'parlour-backup.db'}")
        if not file.parent.is_dir():
            fail(f"there is no folder {file.parent}")
        if file.resolve().parent.samefile(store.parent) or restoring.is_same(file, store):
            fail(f"{file} is among the server's own files; choose a place outside {store.parent}")
        previous, replacing = backups.previous_of(file.resolve()), file.exists()
        for taken in (file, previous) if replacing else ():
            if taken.exists() and not restoring.may_replace(taken):
                fail(f"{taken} exists and is not a Parlour backup; choose another name")
        backups.back_up(store, file.resolve())
    print(f"Backed up to {file}. It holds the server's key, so keep it private.")
    if replacing and previous.exists():
        print(f"The copy that it replaced is now {previous.name}.")
