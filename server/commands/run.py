"""`parlour-server run`."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from portable.streams import BackgroundHandler
from protocol.local import server_folder
from server.commands.exits import fail, failing_clearly

# Tells the client that started a private server to look for the other one.
_FOLDER_IN_USE = 3


def run(
    config_file: Annotated[
        Path | None,
        typer.Option("--config", metavar="FILE", help="Else config.toml in the settings folder."),
    ] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on.")] = None,
    port: Annotated[int | None, typer.Option(help="7444 by default; 0 takes a free one.")] = None,
    tls: Annotated[bool, typer.Option("--tls", help="Encrypt connections.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Listen on every interface, with TLS, and announce it.")
    ] = False,
    web: Annotated[
        bool, typer.Option("--web", help="Also serve the client to browsers, over plain HTTP.")
    ] = False,
    ssh: Annotated[bool, typer.Option("--ssh", help="Also serve the client over SSH.")] = False,
    private: Annotated[bool, typer.Option("--private", hidden=True)] = False,
) -> None:
    """Serve until Ctrl-C."""
    from server.config import load_config
    from server.net.addresses import EVERY_INTERFACE
    from server.runtime.data_folder import FolderInUse, holding_folder

    with failing_clearly():
        if private:
            config = load_config(config_file, host="127.0.0.1", port=0, tls=False)
        elif lan:
            config = load_config(config_file, host=host or EVERY_INTERFACE, port=port, tls=True)
        else:
            config = load_config(config_file, host=host, port=port, tls=tls or None)
        try:
            with holding_folder(take_over=not private):
                from server.host.serve import run_server

                _start_log(config.server.log_level, private)
                run_server(config, private=private, lan=lan, web=web, ssh=ssh)
        except FolderInUse as error:
            fail(str(error), _FOLDER_IN_USE)


def _start_log(level: str, private: bool) -> None:
    # A private server has no terminal, so it keeps the log of its latest run in a file.
    file = server_folder() / "private.log"
    handler = logging.FileHandler(file, "w", "utf-8") if private else BackgroundHandler(sys.stderr)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
    logging.captureWarnings(True)
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.getLogger("server").setLevel(level.upper())
