"""One client's connection, and who is on it."""

import asyncio
import logging
import struct

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode
from websockets.protocol import State

from protocol.accounts import Dismissed
from protocol.base import Message
from protocol.codec import encode
from protocol.errors import Code, Refusal
from server.rooms.room import Room
from store.accounts import Account

PLAYER = "player"
MANAGER = "manager"

_CLOSE_SECONDS = 2

log = logging.getLogger(__name__)


class Session:
    """`secure` is true over TLS or loopback. A `guest` is a client run on the host for another.

    `on_host` means that the client showed the secret kept in the server's data folder.
    """

    __slots__ = (
        "__weakref__",
        "_closing",
        "_outbox_bytes",
        "_transport",
        "address",
        "closed",
        "guest",
        "on_host",
        "over_ssh",
        "projector",
        "remembered",
        "revision",
        "rooms",
        "secure",
        "signed_in",
        "socket",
        "token_hash",
    )

    def __init__(
        self,
        socket: ServerConnection,
        address: str,
        outbox_bytes: int,
        *,
        secure: bool,
        guest: bool,
        on_host: bool,
        over_ssh: bool = False,
    ) -> None:
        self.socket = socket
        self._transport = socket.transport
        self.address = address
        self.secure = secure
        self.guest = guest
        self.on_host = on_host
        self.over_ssh = over_ssh
        # A projector follows events without signing in.
        self.projector = False
        # Of the protocol, as the client gave it on signing in.
        self.revision = 0
        self.signed_in: Account | None = None
        self.token_hash = b""
        self.remembered = True
        self.rooms: dict[int, Room] = {}
        self.closed = False
        self._outbox_bytes = outbox_bytes
        self._closing: asyncio.Task[None] | None = None

    @property
    def account(self) -> Account:
        """Only for requests that need a sign-in."""
        if self.signed_in is None:
            raise Refusal(Code.LOGIN_REQUIRED, "Sign in first.")
        return self.signed_in

    @property
    def number(self) -> int:
        return self.account.number

    @property
    def takes_passwords(self) -> bool:
        """A browser's keys cross the network in the clear, so only a PIN is taken from one."""
        return self.over_ssh or not self.guest

    def __str__(self) -> str:
        """For the log, where a name is quoted so that it can't pass for the rest of the line."""
        return f"{self.signed_in.name!r} at {self.address}" if self.signed_in else self.address

    def send(self, message: Message) -> None:
        self.send_bytes(encode(message.to_frame()))

    def send_bytes(self, data: bytes) -> None:
        """Never waits. The transport's buffer is the outbox, and a full one drops the client."""
        transport = self._transport
        if transport.is_closing() or self.socket.protocol.state is not State.OPEN:
            return
        if transport.get_write_buffer_size() > self._outbox_bytes:
            log.info("%s is not reading; dropped", self)
            transport.abort()
        else:
            transport.write(_binary_frame(data))

    def close(self, reason: str, code: int = CloseCode.POLICY_VIOLATION) -> None:
        """No further request of this connection is handled."""
        if not self.closed:
            self.closed = True
            self._closing = asyncio.create_task(self._close(code, reason))

    def dismiss(self, message: str) -> None:
        """Close, telling the client why and not to come straight back."""
        self.send(Dismissed(message=message))
        self.close("dismissed")

    async def _close(self, code: int, reason: str) -> None:
        try:
            # Closing waits to write, which a client that is not reading would make endless.
            await asyncio.wait_for(self.socket.close(code, reason), _CLOSE_SECONDS)
        except TimeoutError:
            self._transport.abort()


def _binary_frame(data: bytes) -> bytes:
    """RFC 6455's frame for one whole message. The library's own path costs five times as much."""
    if len(data) < 126:
        return struct.pack("!BB", 0x82, len(data)) + data
    if len(data) < 65536:
        return struct.pack("!BBH", 0x82, 126, len(data)) + data
    return struct.pack("!BBQ", 0x82, 127, len(data)) + data
