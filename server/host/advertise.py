"""Telling people where a server is: its card, its directions, its announcement, its guests."""

import asyncio
import hmac
import logging
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict
from typing import Any

from portable.streams import BackgroundWriter
from protocol.codec import DEFAULT_PORT
from protocol.local import ServerCard, WebOrders
from server.host.banner import directions
from server.host.subprocesses import Gateway, has_the_terminal, offer_first_manager
from server.net.addresses import is_loopback, reachable_at
from server.net.listener import ENCRYPTED_GUEST_HEADER, Listener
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
        self._gateway: Gateway | None = None
        self._output = BackgroundWriter(sys.stdout)

    @asynccontextmanager
    async def open(self, *, web: bool, ssh: bool) -> AsyncIterator[None]:
        """Raises `CannotStart`."""
        tasks = Tasks()
        async with AsyncExitStack() as running:
            if web or ssh:
                self._gateway = gateway = Gateway(self._gateway_orders(web=web, ssh=ssh))
                running.push_async_callback(gateway.close)
                await gateway.start()
                tasks.start(gateway.keep_running())
            running.push_async_callback(tasks.close)
            running.enter_context(showing_card(self._card()))
            self._output.write(f"listening on {self._listener.url(self._host)}\n")
            if self._gateway or self._lan or self._tls_key_hash or not is_loopback(self._host):
                self._output.write(directions(self._card()))
            if self._lan:
                tasks.start(self._announce())
            if self._host in _LOOPBACK_OF:
                tasks.start(self._follow_addresses())
            if has_the_terminal() and not self._private:
                tasks.start(self._offer_first_manager())
            yield

    async def _offer_first_manager(self) -> None:
        if not await self._services.database.read(accounts.managers):
            await asyncio.to_thread(self._output.drain)  # Its question comes after the directions.
            await offer_first_manager()

    async def _follow_addresses(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            addresses = await asyncio.to_thread(reachable_at, self._host)
            if addresses != self._addresses:
                self._addresses = addresses
                log.info("this machine's address is now %s", ", ".join(addresses) or "none")
                self._output.write(directions(self._card()))
                try:
                    await asyncio.to_thread(write_card, self._card())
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
            ssh_commands=self._ssh_commands(),
            ssh_fingerprint=self._gateway.ssh_fingerprint if self._gateway else "",
        )

    def _as_typed(self, address: str) -> str:
        """The shortest form that a client reads rightly."""
        url = self._listener.url(address)
        if bool(self._tls_key_hash) == is_loopback(address):
            return url
        return url.partition("://")[2].removesuffix(f":{DEFAULT_PORT}")

    def _web_urls(self) -> Sequence[str]:
        port = self._gateway and self._gateway.web_port
        hosts = (f"[{host}]" if ":" in host else host for host in self._addresses)
        return [f"http://{host}:{port}" for host in hosts if port]

    def _ssh_commands(self) -> Sequence[str]:
        port = self._gateway and self._gateway.ssh_port
        return [f"ssh -p {port} {host}" for host in self._addresses if port]

    def _gateway_orders(self, *, web: bool, ssh: bool) -> dict[str, Any]:
        config = self._services.config
        orders = WebOrders(
            host=self._host,
            port=config.web.port,
            guests=config.web.guests,
            name=self._services.name,
            url=self._own_url,
            tls_key_hash=self._tls_key_hash,
            secret=self._listener.secret,
        )
        # Derived from the server's own key, so that every backup carries it.
        seed = hmac.digest(self._services.identity.pem.encode(), b"SSH host key", "sha256")
        return asdict(orders) | {
            "browsers": web,
            "ssh_port": config.ssh.port if ssh else None,
            "ssh_seed": seed.hex(),
            "ssh_headers": {ENCRYPTED_GUEST_HEADER: "yes"},
        }
