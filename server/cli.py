"""The `parlour-server` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from portable.streams import use_utf8
from server.commands import add_manager, backup, reset_password, restore, run
from server.commands.games.registry import COMMANDS


def options(
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if show_version:
        print("parlour-server", version("parlour"))
        raise typer.Exit


def commands() -> typer.Typer:
    app = typer.Typer(
        help="Host Parlour's games, and look after what a host keeps.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback(invoke_without_command=True)(options)
    app.command("run")(run.run)
    app.command("add-manager")(add_manager.add_manager)
    app.command("reset-password")(reset_password.reset_password)
    app.command("backup")(backup.backup)
    app.command("restore")(restore.restore)
    for command in COMMANDS:
        app.command()(command)
    return app


def main() -> None:
    use_utf8()
    try:
        arguments = sys.argv[1:] or ["--help"]
        sys.exit(commands()(arguments, "parlour-server", standalone_mode=False))
    except typer.Abort:
        sys.exit("parlour-server: stopped")
    except typer.TyperException as error:
        cause = " ".join(error.format_message().split())
        print(f"parlour-server: {cause} (See --help.)", file=sys.stderr)
        sys.exit(error.exit_code)
