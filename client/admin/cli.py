"""The `parlour-admin` command."""

import os
import pkgutil
import sys
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer
from pydantic import ValidationError

from client.admin import commands as command_modules
from client.games.registry import admin_entries
from client.managing import wording
from client.managing.script import Options, fail
from client.net.address import parse_address
from portable.streams import use_utf8
from protocol.errors import Refusal


def manage(
    context: typer.Context,
    server: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="With none, this machine's server.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The manager's name.")
    ] = None,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Manage a Parlour server: on screens, or with one of these commands.

    PARLOUR_PASSWORD stands in for the password prompt.
    """
    if show_version:
        print("parlour-admin", version("parlour"))
        raise typer.Exit
    if server is not None:
        parse_address(server)
    password = os.environ.pop("PARLOUR_PASSWORD", None)
    context.obj = Options(server, name, password)
    if context.invoked_subcommand is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            fail("the screens need a terminal; give a command, or see --help", 2)
        from client.admin.app import AdminApp

        sys.exit(AdminApp(server, name=name, password=password).launch())


def commands() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(manage)
    for module in pkgutil.iter_modules(command_modules.__path__, f"{command_modules.__name__}."):
        app.add_typer(import_module(module.name).COMMANDS)
    for game in admin_entries().values():
        if game.commands:
            app.add_typer(game.commands)
    return app


def main(arguments: list[str] | None = None) -> None:
    use_utf8()
    try:
        # On Windows, typer would otherwise expand $, % and * in the arguments.
        run = partial(commands(), standalone_mode=False, windows_expand_args=False)
        sys.exit(run(arguments, prog_name="parlour-admin"))
    except Refusal as refusal:
        fail(refusal.message)
    except ValidationError as error:
        fail(wording.invalid(error), 2)
    except typer.Abort:
        fail("stopped")
    except typer.TyperException as error:
        fail(f"{' '.join(error.format_message().split())} (See --help.)", error.exit_code)
