"""`parlour-server reset-password`."""

from typing import Annotated

import typer

from protocol.text import name_key, printable
from server.commands.add_manager import ask_new_password
from server.commands.exits import fail, failing_clearly


def reset_password(name: Annotated[str, typer.Argument(help="Who has forgotten theirs.")]) -> None:
    """Give a manager, or a player, a new password, with the server running or not."""
    from server.runtime.data_folder import store_path
    from store import accounts, audit, files

    with failing_clearly():
        if not store_path().exists():
            fail(f"there is no server's data in {store_path().parent}")
        with files.opened(store_path()) as connection:
            account = accounts.find(connection, name_key(name))
            managers = ", ".join(manager.name for manager in accounts.managers(connection))
        if account is None:
            known = f"the managers are {managers}" if managers else "there is no manager yet"
            fail(f"nobody here is called {printable(name)}; {known}")
        password_hash = ask_new_password()
        with files.opened(store_path()) as connection:
            if not accounts.change(connection, account.number, password_hash=password_hash):
                fail(f"{account.name} has just been deleted")
            audit.note(connection, "(the host)", f"reset the password of {account.name}")
    print(f"{account.name} has a new password.")
