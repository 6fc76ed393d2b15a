"""Accepting connections, for browsers and for SSH, with a bound on what one address may open."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from weakref import WeakKeyDictionary

from client.guests.allowance import PerAddress

# A browser opens up to six at once, and a whole room may share an address.
CONNECTIONS_A_PLACE = 8
_LEAST_CONNECTIONS = 100
_NEW_PER_SECOND = 20
_RETRY_SECONDS = 0.05

log = logging.getLogger(__name__)


def bind(host: str, port: int) -> socket.socket:
    """Raises `OSError`."""
    family, *_, address = socket.getaddrinfo(host, port, 0, socket.SOCK_STREAM)[0]
    listening = socket.create_server(address[:2], family=family, backlog=1024)
    listening.setblocking(False)
    return listening


async def accept_forever(
    listening: socket.socket, serve: Callable[[socket.socket], Awaitable[object]], places: int
) -> None:
    """`serve` takes over each socket. No client's failure ends this."""
    most = max(CONNECTIONS_A_PLACE * places, _LEAST_CONNECTIONS)
    opened = PerAddress(_NEW_PER_SECOND, most)
    addresses: WeakKeyDictionary[socket.socket, str] = WeakKeyDictionary()
    starting: set[asyncio.Task[None]] = set()

    def held_by(address: str) -> int:
        return sum(its == address and each.fileno() != -1 for each, its in addresses.items())

    async def start(connection: socket.socket) -> None:
        try:
            await serve(connection)
        except Exception as error:  # A stranger's broken handshake needs no traceback.
            log.debug("a guest's connection failed: %r", error)

    while True:
        try:
            connection, (address, *_) = await asyncio.get_running_loop().sock_accept(listening)
        except OSError:
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        if opened.allows(address) and held_by(address) < most:
            opened.count(address)
            addresses[connection] = address
            task = asyncio.create_task(start(connection))
            starting.add(task)
            task.add_done_callback(starting.discard)
        else:
            connection.close()
        await asyncio.sleep(0)
