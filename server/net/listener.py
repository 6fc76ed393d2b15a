"""The listening socket, and who gets past its handshake."""

import asyncio
import errno
import hmac
import ipaddress
import logging
import os
import secrets
import socket
import sys
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.frames import CloseCode
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from protocol.codec import SUBPROTOCOL
from protocol.local import ENTRY_HEADER, GUEST_HEADER, MAKE_WAY_PATH
from server.errors import CannotStart
from server.handlers.base import all_handlers
from server.net.dispatch import Dispatcher
from server.net.tls import Tls
from server.runtime.rates import RatePerKey
from server.runtime.websocket import HANDSHAKE_SECONDS, WebSocket
from server.services import Services
from server.sessions.session import Session

# Beside `GUEST_HEADER`, for a guest whose own link is encrypted.
ENCRYPTED_GUEST_HEADER = "Parlour-Guest-Encrypted"
# Kept back from connections, for the store, the workers and the log.
_RESERVED_FILES = 96

log = logging.getLogger(__name__)
# A stranger's broken handshake is not this server's fault, and needs no traceback.
_quiet = logging.getLogger(f"{__name__}.handshakes")
_quiet.setLevel(logging.CRITICAL)


class Listener:
    """A `private` one admits only clients that show `secret`."""

    def __init__(self, services: Services, tls: Tls | None, *, private: bool = False) -> None:
        self.secret = secrets.token_urlsafe(32)
        self.sessions: set[Session] = set()
        self.on_sessions_changed: Callable[[], None] = lambda: None
        self.on_make_way: Callable[[], None] = lambda: None
        self.tls = tls
        self.port = 0
        self._services = services
        self._private = private
        self._handlers = all_handlers()
        per_second = services.config.limits.messages_per_second
        self._shared_rate = RatePerKey(60 * per_second, burst=2 * per_second)
        self._capacity = _claim_files(services.config.limits.connections)
        self._server: asyncio.Server | None = None
        self._serving: set[asyncio.Task[None]] = set()

    def url(self, host: str) -> str:
        return f"{'wss' if self.tls else 'ws'}://{f'[{host}]' if ':' in host else host}:{self.port}"

    async def start(self, host: str, port: int) -> None:
        try:
            # One socket, so that port 0 means one port.
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            listening = socket.create_server(address[:2], family=family)
        except (OSError, UnicodeError) as error:
            raise CannotStart(why_not_listening(error, host, port)) from error
        self.port = listening.getsockname()[1]
        self._server = await asyncio.get_running_loop().create_server(
            self._new_socket,
            sock=listening,
            backlog=1024,
            ssl=self.tls.context if self.tls else None,
            ssl_handshake_timeout=HANDSHAKE_SECONDS if self.tls else None,
        )

    async def close(self) -> None:
        if self._server is None:
            return
        self._server.close()
        for session in self.sessions:
            session.close("the server is stopping", CloseCode.GOING_AWAY)
        if self._serving and (await asyncio.wait(self._serving, timeout=3))[1]:
            log.info("some connections did not close in time")

    def _new_socket(self) -> WebSocket:
        limits = self._services.config.limits
        protocol = ServerProtocol(
            subprotocols=[Subprotocol(SUBPROTOCOL)], max_size=limits.request_bytes, logger=_quiet
        )
        return WebSocket(protocol, limits.outbox_bytes, self._answer_handshake)

    def _answer_handshake(self, websocket: WebSocket, request: Request) -> None:
        protocol, peer = websocket.protocol, websocket.transport.get_extra_info("peername")
        plain = self._plain_answer(request)
        response = protocol.reject(*plain) if plain else protocol.accept(request)
        protocol.send_response(response)
        if peer and response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            session = self._new_session(websocket, request, peer[0])
            self.sessions.add(session)
            self.on_sessions_changed()
            serving = asyncio.create_task(self._serve(session))
            self._serving.add(serving)
            serving.add_done_callback(self._serving.discard)
        # The handshake's headers are a tenth of a connection's memory.
        request.headers.clear()

    def _plain_answer(self, request: Request) -> tuple[HTTPStatus, str] | None:
        """For a request that does not become a WebSocket."""
        if request.path == "/healthz":
            return HTTPStatus.OK, "ok\n"
        if self._private and not self._shows_secret(request):
            return HTTPStatus.FORBIDDEN, "This server is private.\n"
        if request.path == MAKE_WAY_PATH and self._shows_secret(request):
            self.on_make_way()
            return HTTPStatus.OK, "Making way.\n"
        if _is_from_a_web_page(request):
            return HTTPStatus.FORBIDDEN, "Web pages may not connect.\n"
        if not (self._server and self._server.is_serving()):
            return HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.\n"
        if len(self.sessions) >= self._capacity:
            return HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n"
        return None

    def _shows_secret(self, request: Request) -> bool:
        shown = "".join(request.headers.get_all(ENTRY_HEADER))
        return hmac.compare_digest(shown.encode(errors="replace"), self.secret.encode())

    def _new_session(self, websocket: WebSocket, request: Request, peer: str) -> Session:
        trusted = self._shows_secret(request)
        guest_address = "".join(request.headers.get_all(GUEST_HEADER)) if trusted else ""
        return Session(
            websocket,
            guest_address or peer,
            secure=self.tls is not None or ipaddress.ip_address(peer).is_loopback,
            guest=bool(guest_address),
            on_host=trusted and not guest_address,
            over_ssh=bool(guest_address) and ENCRYPTED_GUEST_HEADER in request.headers,
        )

    async def _serve(self, session: Session) -> None:
        try:
            await Dispatcher(self._services, self._handlers, session, self._shared_rate).run()
        except Exception:
            log.exception("%s: the connection failed", session)
            session.socket.transport.abort()
        finally:
            self.sessions.discard(session)
            self.on_sessions_changed()


def why_not_listening(error: Exception, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"port {port} on {host} is already in use; stop what is using it, or choose another"
    if number == errno.EADDRNOTAVAIL or not number or isinstance(error, socket.gaierror):
        return f"{host} is not an address of this machine"
    return f"can't listen on {host} port {port}: {os.strerror(number)}"


def _is_from_a_web_page(request: Request) -> bool:
    """Some libraries send the server's own address as their origin; no page can be served there.

    A name would not do: a page can point its own name at this machine.
    """
    origins, hosts = request.headers.get_all("Origin"), request.headers.get_all("Host")
    if not origins:
        return False
    try:
        origin = urlsplit(origins[0])
        if origin.hostname != "localhost":
            ipaddress.ip_address(origin.hostname or "")
    except ValueError:
        return True
    return [origin.netloc] != hosts


def _claim_files(connections: int) -> int:
    """Raise the limit on open files as far as needed. Returns how many connections fit."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _RESERVED_FILES
    # macOS reports no hard limit, but refuses more than 10,240.
    for attempt in (wanted, hard, 10240):
        if soft != resource.RLIM_INFINITY and soft < attempt <= wanted:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
                soft = attempt
            except (ValueError, OSError):
                continue
    if soft == resource.RLIM_INFINITY:
        return connections
    return min(connections, max(soft - _RESERVED_FILES, soft // 4))
