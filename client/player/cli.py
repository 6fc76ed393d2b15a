"""The `parlour` command."""

import argparse
import os
import sys
from contextlib import suppress

from client.games.registry import DESCRIPTION
from client.net.address import parse_address
from portable.streams import use_utf8
from protocol.errors import Refusal

_SEARCH_SECONDS = 3


def main() -> None:
    use_utf8()
    # argparse, since importing typer would delay the first screen.
    parser = argparse.ArgumentParser(
        prog="parlour",
        description=DESCRIPTION,
        epilog="PARLOUR_PASSWORD stands in for the password prompt.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "address",
        nargs="?",
        metavar="ADDRESS",
        help="host, host:port, or a ws:// or wss:// URL; with none, play on this machine",
    )
    parser.add_argument("--name", help="sign in with this name")
    parser.add_argument("--find", action="store_true", help="list the servers on the LAN")
    parser.add_argument(
        "--projector", action="store_true", help="show the current event, with nobody signed in"
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    arguments = parser.parse_args()
    if arguments.version:
        from importlib.metadata import version

        return print("parlour", version("parlour"))
    if arguments.find and (arguments.address is not None or arguments.name):
        parser.error("--find takes no address and no name")
    try:
        if arguments.find:
            return _print_servers()
        if arguments.address is not None:
            parse_address(arguments.address)
    except Refusal as refusal:
        sys.exit(f"parlour: {refusal}")

    password = os.environ.pop("PARLOUR_PASSWORD", None)
    with suppress(KeyboardInterrupt):
        if arguments.projector:
            from client.events.projector.app import ProjectorApp

            sys.exit(ProjectorApp(arguments.address).launch())
        from client.player.app import PlayerApp

        sys.exit(PlayerApp(arguments.address, name=arguments.name, password=password).launch())
    return None


def _print_servers() -> None:
    import asyncio

    from client.net.discovery import NONE_FOUND, Found, find_servers

    lists: list[list[Found]] = [[]]
    with suppress(TimeoutError, KeyboardInterrupt):
        asyncio.run(asyncio.wait_for(find_servers(lists.append), _SEARCH_SECONDS))
    for server in lists[-1]:
        print(server.url, server.name)
    if not lists[-1]:
        print(f"parlour: {NONE_FOUND}", file=sys.stderr)
