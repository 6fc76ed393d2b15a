"""Telling people where a server is: its card, its directions, its announcement and its page."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

from protocol.codec import DEFAULT_PORT
from protocol.local import ServerCard, WebOrders
from server.host.banner import print_directions
from server.host.subprocesses import WebFront, has_the_terminal, offer_first_manager
from server.net.addresses import is_loopback, reachable_at
from server.net.listener import Listener
from server.runtime.data_folder import showing_card, write_card
from server.runtime.tasks import Tasks
from server.services import Services
from store import accounts

_LOOK_AGAIN_SECONDS = 2
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}

log = logging.getLogger(__name__)


class Advertiser:
    """For a listener that has started. With `lan`, it is announced."""

    def __init__(self, services: Services, listener: Listener, *, private: bool, lan: bool) -> None:
        self._services, self._listener = services, listener
        self._private, self._lan = private, lan
        self._host = services.config.server.host
        self._own_url = listener.url(_LOOPBACK_OF.get(self._host, self._host))
        self._tls_key_hash = listener.tls.key_hash if listener.tls else None
        self._addresses = reachable_at(self._host)
        self._web_port: int | None = None

    @asynccontextmanager
    async def open(self, *, web: bool) -> AsyncIterator[None]:
        """Raises `CannotStart`."""
        tasks = Tasks()
        async with AsyncExitStack() as running:
            if web:
                front = WebFront(self._web_orders())
                running.push_async_callback(front.close)
                self._web_port = await front.start()
                tasks.start(front.keep_running())
            running.push_async_callback(tasks.close)
            running.enter_context(showing_card(self._card()))
            print(f"listening on {self._listener.url(self._host)}", flush=True)
            if web or self._lan or self._tls_key_hash or not is_loopback(self._host):
                print_directions(self._card())
            if self._lan:
                tasks.start(self._announce())
            if self._host in _LOOPBACK_OF:
                tasks.start(self._follow_addresses())
            if has_the_terminal() and not self._private:
                tasks.start(self._offer_first_manager())
            yield

    async def _offer_first_manager(self) -> None:
        if not await self._services.database.read(accounts.managers):
            await offer_first_manager()

    async def _follow_addresses(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            addresses = await asyncio.to_thread(reachable_at, self._host)
            if addresses != self._addresses:
                self._addresses = addresses
                log.info("this machine's address is now %s", ", ".join(addresses) or "none")
                print_directions(self._card())
                try:
                    write_card(self._card())
                except OSError as error:
                    log.warning("the Host screen will show the old address: %s", error)

    async def _announce(self) -> None:
        from server.net.mdns import Announcer  # Slow to import.

        services = self._services
        announcer = Announcer(services.name, services.identity.key_hash, self._listener.port)
        try:
            while True:
                await announcer.announce(self._addresses)
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
        finally:
            await announcer.close()

    def _card(self) -> ServerCard:
        return ServerCard(
            url=self._own_url,
            key_hash=self._services.identity.key_hash,
            tls_key_hash=self._tls_key_hash,
            secret=self._listener.secret,
            private=self._private,
            pid=os.getpid(),
            name=self._services.name,
            announced=self._lan,
            addresses=[self._as_typed(address) for address in self._addresses],
            web_urls=self._web_urls(),
        )

    def _as_typed(self, address: str) -> str:
        """The shortest form that a client reads rightly."""
        url = self._listener.url(address)
        if bool(self._tls_key_hash) == is_loopback(address):
            return url
        return url.partition("://")[2].removesuffix(f":{DEFAULT_PORT}")

    def _web_urls(self) -> Sequence[str]:
        hosts = (f"[{host}]" if ":" in host else host for host in self._addresses)
        return [f"http://{host}:{self._web_port}" for host in hosts if self._web_port]

    def _web_orders(self) -> WebOrders:
        web = self._services.config.web
        return WebOrders(
            host=self._host,
            port=web.port,
            guests=web.guests,
            name=self._services.name,
            url=self._own_url,
            tls_key_hash=self._tls_key_hash,
            secret=self._listener.secret,
        )
