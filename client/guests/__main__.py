"""Run by the server, which writes its orders on standard input and then holds that open.

The reply is one line on standard output: the port, or why there is none.
"""

import asyncio
import json
import logging
import socket
import sys

from aiohttp import web

from client.guests.website import Website
from protocol.local import WebOrders


async def _serve(orders: WebOrders) -> None:
    try:
        family, *_, address = socket.getaddrinfo(orders.host, orders.port, 0, socket.SOCK_STREAM)[0]
        listening = socket.create_server(address[:2], family=family)
    except OSError as error:
        print(json.dumps({"errno": error.errno}), flush=True)
        return
    runner = web.AppRunner(Website(orders).application(), access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.SockSite(runner, listening).start()
        print(json.dumps({"port": listening.getsockname()[1]}), flush=True)
        # textual-serve prints what a guest's client complains of. That belongs in the log.
        sys.stdout = sys.stderr
        await asyncio.to_thread(sys.stdin.read)
    finally:
        await runner.cleanup()


if __name__ == "__main__":
    # A stranger's broken request needs no traceback on the host's screen.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    if line := sys.stdin.readline():
        asyncio.run(_serve(WebOrders(**json.loads(line))))
