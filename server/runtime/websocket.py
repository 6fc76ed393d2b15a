"""One WebSocket on asyncio: the only place where the server drives the websockets library."""

import asyncio
import logging
import struct
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from server.runtime.rates import Rate

HANDSHAKE_SECONDS = 10.0
PING_SECONDS = 20.0
_CLOSE_SECONDS = 2.0
# Past either, the rest waits for a later turn of the event loop, so that a flood holds nobody up.
_BYTES_AT_ONCE = 4096
_MESSAGES_WAITING = 16
# Of pings, pongs and fragments, which are never a request and would be taken without end.
_EXTRAS_PER_SECOND, _EXTRAS_BURST = 50, 1000

log = logging.getLogger(__name__)


class Closed(Exception):
    """There will be no more messages."""


class WebSocket(asyncio.Protocol):
    """`on_request` answers the handshake, with `protocol.send_response`."""

    transport: asyncio.Transport

    def __init__(
        self,
        protocol: ServerProtocol,
        outbox_bytes: int,
        on_request: Callable[["WebSocket", Request], None],
    ) -> None:
        self.protocol = protocol
        self._outbox_bytes = outbox_bytes
        self._on_request = on_request
        self._loop = asyncio.get_running_loop()
        self._unread = b""
        self._messages: deque[bytes | str] = deque()
        self._fragments: list[Frame] = []
        self._extras: Rate | None = None
        self._waiter: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._heard = self._lost = self._ending = False

    async def receive(self) -> bytes | str:
        """Raises `Closed`."""
        while not self._messages:
            if self._lost:
                raise Closed
            self._waiter = self._loop.create_future()
            await self._waiter
        if self._unread and len(self._messages) == _MESSAGES_WAITING:
            self._loop.call_soon(self._parse_more)
        return self._messages.popleft()

    def send(self, data: bytes) -> bool:
        """Never waits. False if the client was dropped just now, for not reading."""
        transport = self.transport
        if self.protocol.state is not State.OPEN or transport.is_closing():
            return True
        if transport.get_write_buffer_size() > self._outbox_bytes:
            transport.abort()
            return False
        transport.write(_binary_frame(data))
        return True

    def close(self, code: int, reason: str) -> None:
        if self.protocol.state is State.OPEN:
            self.protocol.send_close(code, reason)
            self._flush()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport  # type: ignore[assignment]
        self._after(HANDSHAKE_SECONDS, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        self._heard = True
        if not self._unread and len(data) <= _BYTES_AT_ONCE and not self._is_backed_up():
            self._parse(data)
            return
        if not self._unread:
            self.transport.pause_reading()
            self._loop.call_soon(self._parse_more)
        self._unread += data

    def connection_lost(self, error: Exception | None) -> None:
        self._lost, self._unread = True, b""
        if self._timer:
            self._timer.cancel()
        # Both refer back to the protocol, and cycles are seldom collected: see `runtime.gc`.
        self.protocol.parser.close()
        self.protocol.parser_exc = None
        self._wake()

    def _is_backed_up(self) -> bool:
        return len(self._messages) >= _MESSAGES_WAITING

    def _parse_more(self) -> None:
        if not self._unread or self._is_backed_up() or self.transport.is_closing():
            return
        data, self._unread = self._unread[:_BYTES_AT_ONCE], self._unread[_BYTES_AT_ONCE:]
        self._parse(data)
        if self._unread:
            self._loop.call_soon(self._parse_more)
        elif not self.transport.is_closing():
            self.transport.resume_reading()

    def _parse(self, data: bytes) -> None:
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            if type(event) is Request:
                self._after(PING_SECONDS, self._ping)
                self._on_request(self, event)
            elif type(event) is Frame and event.opcode is Opcode.BINARY and event.fin:
                self._messages.append(bytes(event.data))
            elif type(event) is Frame and not self._take_extra(event):
                return
        self._flush()
        self._wake()

    def _take_extra(self, frame: Frame) -> bool:
        """False if it was one too many, and the client has been dropped."""
        self._extras = self._extras or Rate(_EXTRAS_PER_SECOND, _EXTRAS_BURST)
        if not self._extras.allows():
            peer = self.transport.get_extra_info("peername") or "?"
            log.info("%s sent a flood of pings or fragments; dropped", peer[0])
            self.transport.abort()
            return False
        if frame.opcode in (Opcode.BINARY, Opcode.TEXT, Opcode.CONT):
            self._fragments.append(frame)
            if frame.fin:
                parts, self._fragments = self._fragments, []
                data = b"".join(part.data for part in parts)
                is_text = parts[0].opcode is Opcode.TEXT
                self._messages.append(data.decode(errors="replace") if is_text else data)
        return True

    def _flush(self) -> None:
        writes = self.protocol.data_to_send()
        if not writes or self.transport.is_closing():
            return
        self.transport.write(b"".join(writes))
        # An empty write asks for the end of the stream. TLS can't end just one direction.
        if not writes[-1]:
            with suppress(OSError, RuntimeError):
                transport = self.transport
                transport.write_eof() if transport.can_write_eof() else transport.close()
        if self.protocol.close_expected() and not self._ending:
            self._ending = True
            self._after(_CLOSE_SECONDS, self.transport.abort)

    def _ping(self) -> None:
        if not self._heard and not self._unread:
            self.protocol.fail(CloseCode.INTERNAL_ERROR, "no answer to a ping")
        else:
            self._heard = False
            self._after(PING_SECONDS, self._ping)
            self.protocol.send_ping(b"")
        self._flush()

    def _after(self, seconds: float, call: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, call)

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


def _binary_frame(data: bytes) -> bytes:
    """RFC 6455's frame for one whole message. The library's own path costs five times as much."""
    if len(data) < 126:
        return struct.pack("!BB", 0x82, len(data)) + data
    if len(data) < 65536:
        return struct.pack("!BBH", 0x82, 126, len(data)) + data
    return struct.pack("!BBQ", 0x82, 127, len(data)) + data
