"""`parlour-server add-manager`."""

import os
import sys
from typing import Annotated

import typer

from server.commands.exits import fail, failing_clearly

_ALREADY = "there is a manager already, who can add others with parlour-admin"


def add_manager(name: Annotated[str, typer.Argument(help="A name no player has.")]) -> None:
    """Make the first manager, with the server running or not."""
    from server.accounts.names import checked_name
    from server.runtime.data_folder import store_path
    from store import accounts, audit, files

    with failing_clearly():
        checked = checked_name(name)
        try:
            # Checked twice, so that nobody types a password in vain.
            with files.opened(store_path()) as connection:
                if accounts.managers(connection):
                    fail(_ALREADY)
                accounts.require_free(connection, checked)
            password_hash = ask_new_password()
            with files.opened(store_path()) as connection:
                if not accounts.create_first_manager(connection, checked, password_hash):
                    fail(_ALREADY)
                audit.note(connection, checked.shown, "became the first manager")
        except accounts.NameTaken as taken:
            fail(f"{taken.holder} is a player's name; choose another")
    print(f"{checked.shown} is now a manager.")


def ask_new_password() -> str:
    """The hash of `PARLOUR_PASSWORD`, or else of a password typed twice."""
    from server.accounts import hashing

    password = os.environ.get("PARLOUR_PASSWORD")
    if password is None:
        if not sys.stdin.isatty():
            fail("there is no terminal to ask for a password; set PARLOUR_PASSWORD")
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    hashing.require_good_password(password)
    return hashing.hash_password(password)
