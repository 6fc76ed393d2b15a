"""One client's connection, and who is on it."""

import asyncio
import logging

from websockets.frames import CloseCode

from protocol.accounts import Dismissed
from protocol.base import Message
from protocol.codec import encode
from protocol.errors import Code, Refusal
from server.rooms.room import Room
from server.runtime.websocket import WebSocket
from store.accounts import Account

PLAYER = "player"
MANAGER = "manager"

log = logging.getLogger(__name__)


class Session:
    """`secure` is true over TLS or loopback. A `guest` is a client run on the host for another.

    `on_host` means that the client showed the secret kept in the server's data folder.
    """

    __slots__ = (
        "__weakref__",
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
        socket: WebSocket,
        address: str,
        *,
        secure: bool,
        guest: bool,
        on_host: bool,
        over_ssh: bool = False,
    ) -> None:
        self.socket = socket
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
        """Never waits. A client whose outbox is full is dropped."""
        if not self.socket.send(data):
            log.info("%s is not reading; dropped", self)

    def close(self, reason: str, code: int = CloseCode.POLICY_VIOLATION) -> None:
        """No further request of this connection is handled."""
        if not self.closed:
            self.closed = True
            # Soon, so that the reply to the request that caused this goes first.
            asyncio.get_running_loop().call_soon(self.socket.close, code, reason)

    def dismiss(self, message: str) -> None:
        """Close, telling the client why and not to come straight back."""
        self.send(Dismissed(message=message))
        self.close("dismissed")
