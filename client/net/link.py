"""One socket to a server: opening it safely, and matching replies to requests."""

import asyncio
import hashlib
import itertools
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from client.errors import KeyChanged, Unreachable
from client.keyring import Keyring
from client.net.address import Endpoint
from protocol import codec
from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.text import printable

OPEN_SECONDS = 8
PING_SECONDS = 2
PONG_SECONDS = 5


class Dropped(Exception):
    """The socket closed before the reply came, so the request may or may not have been done."""


class Link:
    """An open socket. Tokens got over it are filed under `identity`."""

    def __init__(
        self, websocket: ClientConnection, endpoint: Endpoint, key_hash: str | None
    ) -> None:
        self.endpoint = endpoint
        self.key_hash = key_hash
        self.identity = endpoint.identity or key_hash or endpoint.url
        self.open = True
        self._websocket = websocket
        self._ids = itertools.count(1)
        self._replies: dict[int, asyncio.Future[Frame | None]] = {}

    async def exchange(self, request: Frame) -> Frame:
        """The reply, which may be an error. `read` must be running."""
        if request.get("password") and not (self.endpoint.encrypted or self.endpoint.loopback):
            raise Refusal(
                Code.FORBIDDEN, "A password is never sent unencrypted. Connect with wss://."
            )
        number = next(self._ids)
        try:
            data = codec.encode({**request, "id": number})
        except (UnicodeError, OverflowError) as error:
            raise Refusal(
                Code.BAD_REQUEST, "That holds text or a number that can't be sent."
            ) from error
        if len(data) > codec.MAX_REQUEST_BYTES:
            raise Refusal(Code.BAD_REQUEST, "That is too long to send.")
        if not self.open:
            raise Dropped
        self._replies[number] = asyncio.get_running_loop().create_future()
        try:
            await self._websocket.send(data)
            reply = await self._replies[number]
        except ConnectionClosed:
            reply = None
        finally:
            del self._replies[number]
        if reply is None:
            raise Dropped
        return reply

    async def read(self, on_push: Callable[[Frame], None]) -> None:
        """Hand out frames until the socket closes."""
        try:
            with suppress(ConnectionClosed, codec.BadFrame):
                async for data in self._websocket:
                    frame = codec.decode(data)
                    number = frame.get("id")
                    if not isinstance(number, int):
                        on_push(frame)
                    elif (reply := self._replies.get(number)) and not reply.done():
                        reply.set_result(frame)
                        # Whoever asked sees the reply before any push that was sent after it.
                        await asyncio.sleep(0)
        finally:
            self.open = False
            for reply in self._replies.values():
                if not reply.done():
                    reply.set_result(None)

    async def close(self) -> None:
        self.open = False
        await self._websocket.close()


class _Direct(connect):
    """Follows no redirect: headers and pins are meant for one place."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


async def open_link(endpoint: Endpoint, keyring: Keyring) -> Link:
    """Raises `Unreachable`. A changed key stops it before even the headers are sent."""
    proven: str | None = None

    class Pinned(ClientConnection):
        async def handshake(self, *args: Any, **kwargs: Any) -> None:
            nonlocal proven
            if tls := self.transport.get_extra_info("ssl_object"):
                proven = _key_hash(tls.getpeercert(binary_form=True))
                pinned = endpoint.key_hash or keyring.pin(endpoint.place, proven)
                if proven != pinned:
                    raise KeyChanged(endpoint.place, pinned, proven)
            await super().handshake(*args, **kwargs)

    try:
        websocket = await _Direct(
            endpoint.url,
            ssl=_pinning_context() if endpoint.encrypted else None,
            create_connection=Pinned,
            additional_headers=dict(endpoint.headers),
            subprotocols=[Subprotocol(codec.SUBPROTOCOL)],
            compression=None,
            proxy=None,
            max_size=codec.MAX_REPLY_BYTES,
            open_timeout=OPEN_SECONDS,
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
            close_timeout=1,
        )
    except (OSError, EOFError, ValueError, WebSocketException) as error:
        raise Unreachable(_explain(error, endpoint)) from error
    if websocket.subprotocol != codec.SUBPROTOCOL:
        await websocket.close()
        raise Unreachable(_not_parlour(endpoint))
    return Link(websocket, endpoint, proven)


def _pinning_context() -> ssl.SSLContext:
    # The key is checked against its pin, as SSH does, and not against an authority.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _key_hash(certificate: bytes) -> str:
    from cryptography import x509  # Slow to import, and not needed on this machine's own server.
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = x509.load_der_x509_certificate(certificate).public_key()
    described = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return hashlib.sha256(described).hexdigest()


def _not_parlour(endpoint: Endpoint) -> str:
    return (
        f"{endpoint.place} is not a Parlour server that this version can use. "
        "Check the address, and that both sides have the same version."
    )


def _explain(error: Exception, endpoint: Endpoint) -> str:
    place = endpoint.place
    match error:
        case socket.gaierror():
            return f"No computer is known as {place}. Check the spelling, or use its IP address."
        case ConnectionRefusedError():
            return f"No server is running at {place}. Check the address and the port."
        case TimeoutError():
            return (
                f"{place} did not answer. Check the address, that you are on the same network, "
                "and that the host's firewall lets the port through."
            )
        case InvalidStatus(response=response) if response.status_code in (403, 429, 503):
            said = printable(bytes(response.body[:200]).decode("utf-8", "replace")).strip()
            return f"The server at {place} turned us away. {said}".strip()
        case InvalidStatus():
            return _not_parlour(endpoint)
        case ssl.SSLError() | ConnectionResetError() if endpoint.encrypted:
            return f"{place} does not offer encryption. Its host should run it with --lan or --tls."
        case OSError() if not isinstance(error, ConnectionResetError):
            return f"Cannot reach {place}. Check the address, the network and the host's firewall."
    if endpoint.encrypted:
        return _not_parlour(endpoint)
    return f"{_not_parlour(endpoint)} If it uses encryption, try wss://{place}."
