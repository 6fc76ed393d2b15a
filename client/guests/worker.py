"""A process that runs many guests' clients. It ends when the gateway's connection closes."""

import asyncio
import gc
import importlib
import os
import pkgutil
import sys
from functools import partial

from client.guests.channel import ALIVE_SECONDS, WORKER_VARIABLE, Channel, Opening
from client.guests.guest import Guest
from client.guests.logs import start_log
from client.guests.metering import meter_new_tasks
from client.guests.textual_adapter import prepare_for_many
from portable import loop

_SCREENS = ("client.events", "client.games", "client.player")
# A screen makes thousands of objects that last. By default a tenth of the time goes on rechecking.
_GC_THRESHOLDS = (10_000, 5, 5)


def main() -> None:
    start_log()
    port, secret = os.environ.pop(WORKER_VARIABLE).split()
    if sys.platform != "win32":
        os.nice(5)  # A room full of guests must not slow the server that they share.
    # Now, since an import in mid-game would hold up every guest.
    for name in _SCREENS:
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            importlib.import_module(module.name)
    prepare_for_many()
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    loop.run(_serve(int(port), secret))


async def _serve(port: int, secret: str) -> None:
    try:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError:
        return
    writer.write(secret.encode())
    channel = Channel(reader, writer)
    guests: dict[int, Guest] = {}
    # A crowd starts one at a time, so that those who are playing are answered in between.
    starting = asyncio.Lock()
    meter_new_tasks()
    alive = asyncio.create_task(_say_alive(channel))
    async for number, kind, *values in channel.messages():
        if kind == "start":
            guests[number] = Guest(Opening(**values[0]), partial(channel.send, number))
            guests[number].start(starting, on_end=partial(guests.pop, number))
        elif guest := guests.get(number):
            guest.receive(kind, values)
    alive.cancel()
    os._exit(0)  # Nothing here needs saving, and closing each client would take seconds.


async def _say_alive(channel: Channel) -> None:
    while True:
        channel.send(0, "alive")
        await asyncio.sleep(ALIVE_SECONDS)


if __name__ == "__main__":
    main()
