"""The question that `parlour-server run` puts at its terminal while it serves."""

import signal
import sys
from contextlib import suppress

import typer

from portable.streams import use_utf8
from server.commands.add_manager import add_manager
from server.runtime.data_folder import store_path
from store import accounts, files

_LATER = "To make one later: parlour-server add-manager NAME"


def _offer() -> None:
    print("\nThere is no manager yet, to run tournaments and look after players.")
    while name := input("A name for the first manager (Enter to skip): ").strip():
        # It has said why, if it refuses.
        with suppress(typer.Exit):
            add_manager(name)
        with files.opened(store_path()) as connection:
            if accounts.managers(connection):
                print("Managers sign in with parlour-admin.")
                return
    print(_LATER)


def main() -> None:
    use_utf8()
    # Unwinding lets the password prompt switch the terminal's echo back on.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32":
        # If the server is moved to the background, reading fails instead of suspending it.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    try:
        _offer()
    except (KeyboardInterrupt, EOFError, OSError, UnicodeError, typer.Abort):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        print()


if __name__ == "__main__":
    main()
