"""Announcing a server by mDNS."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from protocol.codec import SUBPROTOCOL
from protocol.lan import NAME_KEY, PROTOCOL_KEY, SERVICE_TYPE

_FAILURES = (OSError, RuntimeError, ValueError, ZeroconfError)

log = logging.getLogger(__name__)


class Announcer:
    """A failure is logged once and never raised: players can still type the address."""

    def __init__(self, name: str, key_hash: str, port: int) -> None:
        self._name, self._port = name, port
        # A DNS label can't hold every name, and two servers may have the same one.
        self._label = f"parlour-{key_hash[:12]}"
        self._zeroconf: AsyncZeroconf | None = None
        self._announced: Sequence[str] | None = None
        self._warned = False
        # It logs a traceback for each interface that is down.
        logging.getLogger("zeroconf").setLevel(logging.CRITICAL)

    async def announce(self, addresses: Sequence[str]) -> None:
        """Does nothing if these are announced already, so call it again to retry."""
        if addresses == self._announced:
            return
        # Its sockets are bound to the old addresses.
        await self.close()
        try:
            # With no network, at least this machine's own clients find it.
            shown = list(addresses) or ["127.0.0.1"]
            self._zeroconf = AsyncZeroconf(interfaces=shown)
            service = AsyncServiceInfo(
                SERVICE_TYPE,
                f"{self._label}.{SERVICE_TYPE}",
                port=self._port,
                properties={NAME_KEY: self._name, PROTOCOL_KEY: SUBPROTOCOL},
                server=f"{self._label}.local.",
                parsed_addresses=shown,
            )
            await self._zeroconf.async_register_service(service, allow_name_change=True)
        except _FAILURES as error:
            if not self._warned:
                log.warning("can't announce this server (%s); players must type its address", error)
            self._warned = True
            await self.close()
        else:
            self._announced, self._warned = addresses, False

    async def close(self) -> None:
        zeroconf, self._zeroconf, self._announced = self._zeroconf, None, None
        if zeroconf:
            with suppress(*_FAILURES):
                await zeroconf.async_close()
