"""`parlour-server restore`."""

from pathlib import Path
from typing import Annotated

import typer

from server.commands.exits import fail, failing_clearly


def restore(file: Annotated[Path, typer.Argument(help="A file that backup wrote.")]) -> None:
    """Bring back everything in a backup. What it replaces is backed up first."""
    from server.runtime.data_folder import FolderInUse, holding_folder, store_path
    from store import restoring

    with failing_clearly():
        if not file.is_file():
            fail(
                f"{file} is a folder, not a backup" if file.is_dir() else f"there is no file {file}"
            )
        if restoring.is_same(file, store_path()):
            fail(f"{file} is the server's own store, not a backup")
        try:
            with holding_folder(take_over=False):
                replaced = restoring.restore(file, store_path())
        except FolderInUse as in_use:
            fail(f"{in_use}; stop it, or close Parlour, before you restore")
    print(f"Restored {file}.")
    if replaced:
        what = "The damaged store" if replaced.damaged else "The store"
        print(f"{what} that it replaced is kept in {replaced.kept}.")
