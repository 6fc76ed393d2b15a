"""The gateway. The server runs it, and it ends when its standard input closes.

Its one line of output gives its ports and SSH fingerprint, or says why it can't listen.
"""

import asyncio
import json
import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from client.guests.listening import bind, listen
from client.guests.logs import start_log
from client.guests.memory import Memories
from client.guests.orders import ORDERS_VARIABLE, Orders
from client.guests.places import Places
from client.guests.pool import Worker, usual_size
from portable import loop
from protocol.local import server_folder

_GOODBYE_SECONDS = 0.2


def main() -> None:
    start_log()
    # A stranger's broken request needs no traceback on the host's screen.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    orders = Orders(**json.loads(os.environ.pop(ORDERS_VARIABLE)))
    wanted = {"web": orders.port if orders.browsers else None, "ssh": orders.ssh_port}
    sockets: dict[str, socket.socket] = {}
    for service, port in wanted.items():
        try:
            if port is not None:
                sockets[service] = bind(orders.host, port)
        except OSError as error:
            print(json.dumps({"service": service, "errno": error.errno}), flush=True)
            return
    reply: dict[str, Any] = {service: each.getsockname()[1] for service, each in sockets.items()}
    if "ssh" in sockets:
        from client.guests.ssh import host_key

        reply["fingerprint"] = host_key(orders.ssh_seed).get_fingerprint()
    print(json.dumps(reply), flush=True)
    memories = Memories(server_folder() / "guests")
    try:
        loop.run(_serve(orders, sockets, memories))
    finally:
        memories.close()


async def _serve(orders: Orders, sockets: dict[str, socket.socket], memories: Memories) -> None:
    workers = [Worker() for _ in range(min(usual_size(), orders.guests))]
    places = Places(orders, workers, memories)
    async with AsyncExitStack() as running:
        protocols: dict[str, Callable[[], asyncio.Protocol]] = {}
        # Each library is slow to import, so only those in use are.
        if "web" in sockets:
            from client.guests.website import Website

            website = Website(orders, places)
            await website.runner.setup()
            running.push_async_callback(website.runner.cleanup)
            protocols["web"] = website.new_protocol
        if "ssh" in sockets:
            from client.guests.ssh import SshService, host_key

            protocols["ssh"] = SshService(host_key(orders.ssh_seed), places).new_protocol
        for service, new_protocol in protocols.items():
            running.callback((await listen(sockets[service], new_protocol, orders.guests)).close)
        tasks = [asyncio.create_task(worker.keep_running()) for worker in workers]
        tasks.append(asyncio.create_task(_until_input_closes()))
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        places.close()
        await asyncio.sleep(_GOODBYE_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        ended.pop().result()


async def _until_input_closes() -> None:
    closed, running = asyncio.Event(), asyncio.get_running_loop()

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        running.call_soon_threadsafe(closed.set)

    threading.Thread(target=wait, daemon=True).start()
    await closed.wait()


if __name__ == "__main__":
    main()
