"""What one connection may send, and one address may open, in a browser or over SSH alike."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from typing import cast

from client.guests.allowance import Allowance, PerAddress

# A browser opens up to six at once, and a whole room may share an address.
CONNECTIONS_A_PLACE = 8
LEAST_CONNECTIONS = 100
_NEW_PER_SECOND = 20
# Far more than fingers and a mouse produce.
BYTES_PER_SECOND, BYTES_AT_ONCE = 16_000, 32_000
_PIECE_BYTES = 2048
_LEAST_BYTES_A_PIECE = 64
_BACKLOG = 1024


def bind(host: str, port: int) -> socket.socket:
    """Raises `OSError`."""
    family, *_, address = socket.getaddrinfo(host, port, 0, socket.SOCK_STREAM)[0]
    return socket.create_server(address[:2], family=family, backlog=_BACKLOG)


async def listen(
    listening: socket.socket, new_protocol: Callable[[], asyncio.Protocol], places: int
) -> asyncio.Server:
    addresses = _Addresses(max(CONNECTIONS_A_PLACE * places, LEAST_CONNECTIONS))
    return await asyncio.get_running_loop().create_server(
        lambda: _Limited(addresses, new_protocol), sock=listening, backlog=_BACKLOG
    )


class _Addresses:
    def __init__(self, most: int) -> None:
        self._most = most
        self._open: Counter[str] = Counter()
        self._opened = PerAddress(_NEW_PER_SECOND, most)

    def admit(self, address: str) -> bool:
        if self._open[address] >= self._most or not self._opened.allows(address):
            return False
        self._opened.count(address)
        self._open[address] += 1
        return True

    def release(self, address: str) -> None:
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]


class _Limited(asyncio.Protocol):
    """Stands before the library's protocol, so that no kind of message can flood it."""

    def __init__(self, addresses: _Addresses, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._addresses, self._new_protocol = addresses, new_protocol
        self._inner: asyncio.Protocol | None = None
        self._allowance = Allowance(BYTES_PER_SECOND, BYTES_AT_ONCE)
        self._unread = bytearray()
        self._resuming: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")  # None if it was reset at once.
        if peer and self._addresses.admit(peer[0]):
            self._address = peer[0]
            self._inner = self._new_protocol()
            self._inner.connection_made(transport)
        else:
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if self._resuming is None:
            self._pass_on()
        if self._resuming is not None:
            self._transport.pause_reading()

    def _pass_on(self) -> None:
        """One piece, and the next in a later turn of the loop."""
        if self._inner is None or self._transport.is_closing():
            return
        piece = bytes(self._unread[:_PIECE_BYTES])
        del self._unread[:_PIECE_BYTES]
        self._allowance.spend(max(len(piece), _LEAST_BYTES_A_PIECE))
        self._inner.data_received(piece)
        if (owed := self._allowance.seconds_owed) or self._unread:
            self._resuming = asyncio.get_running_loop().call_later(owed, self._resume)

    def _resume(self) -> None:
        self._resuming = None
        if self._unread:
            self._pass_on()
        if self._resuming is None and not self._transport.is_closing():
            self._transport.resume_reading()

    def eof_received(self) -> bool | None:
        return self._inner.eof_received() if self._inner else None

    def pause_writing(self) -> None:
        if self._inner:
            self._inner.pause_writing()

    def resume_writing(self) -> None:
        if self._inner:
            self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._inner:
            self._addresses.release(self._address)
            self._inner.connection_lost(exc)
