"""Finding servers on the LAN. Nothing is sent before `find_servers` is called."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from typing import Any

import ifaddr
from zeroconf import Error as ZeroconfError
from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from client.errors import Unreachable
from protocol.codec import DEFAULT_PORT, SUBPROTOCOL
from protocol.lan import NAME_KEY, PROTOCOL_KEY, SERVICE_TYPE
from protocol.text import printable, tidy_name

NONE_FOUND = (
    "No server has answered. Check that you are on the host's network. Some networks and "
    "firewalls block the search: then use the address on the host's screen."
)
MAX_SERVERS = 50
_MAX_NAME_LENGTH = 40
_ANSWER_MILLISECONDS = 3000


@dataclass(frozen=True, order=True)
class Found:
    """All of it is a stranger's claim. Only the key that TLS proves says who a server is."""

    name: str
    host: str
    port: int
    same_version: bool = True

    @property
    def url(self) -> str:
        return f"wss://{self.host}:{self.port}"

    @property
    def address(self) -> str:
        """As someone would type it."""
        if IPv4Address(self.host).is_loopback:
            return self.url
        return self.host if self.port == DEFAULT_PORT else f"{self.host}:{self.port}"


async def find_servers(on_change: Callable[[list[Found]], object]) -> None:
    """Report the whole list at each change, until cancelled. Raises `Unreachable`."""
    # It logs a traceback for each interface that is down.
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
    try:
        zeroconf = AsyncZeroconf(ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError, ZeroconfError) as error:
        raise Unreachable(
            "Can't search the network. Check the cable or Wi-Fi, or type the server's address."
        ) from error
    servers: dict[str, Found] = {}
    asking: dict[str, asyncio.Task[None]] = {}

    async def ask(service: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE_TYPE, service)
            await info.async_request(zeroconf.zeroconf, _ANSWER_MILLISECONDS)
        except (ZeroconfError, ValueError):
            return
        if found := read_announcement(info, _own_interfaces()):
            servers[service] = found
            on_change(sorted(set(servers.values())))

    def changed(name: str, state_change: ServiceStateChange, **_: Any) -> None:
        if earlier := asking.pop(name, None):
            earlier.cancel()
        if state_change is ServiceStateChange.Removed:
            if servers.pop(name, None):
                on_change(sorted(set(servers.values())))
        elif len(asking) < MAX_SERVERS:
            asking[name] = asyncio.create_task(ask(name))

    try:
        async with AsyncServiceBrowser(zeroconf.zeroconf, SERVICE_TYPE, handlers=[changed]):
            await asyncio.Event().wait()
    finally:
        for task in asking.values():
            task.cancel()
        await zeroconf.async_close()


def read_announcement(info: AsyncServiceInfo, own: Sequence[IPv4Interface]) -> Found | None:
    """None if it gives no address that could be a server's."""
    networked = [interface for interface in own if not interface.is_loopback]
    hosts = [
        host
        for host in map(IPv4Address, info.parsed_addresses(IPVersion.V4Only))
        if not (host.is_multicast or host.is_unspecified or host.is_reserved)
        and not (host.is_loopback and networked)
    ]
    if not hosts or not info.port:
        return None

    def unlikeliness(host: IPv4Address) -> tuple[bool, bool, bool]:
        # Two machines may each have the same address, on a bridge for containers.
        elsewhere = not any(host in interface.network for interface in own)
        return any(host == interface.ip for interface in own), elsewhere, host.is_link_local

    said = (info.properties.get(NAME_KEY.encode()) or b"").decode("utf-8", "replace")
    return Found(
        tidy_name(printable(said))[:_MAX_NAME_LENGTH] or "Parlour",
        str(min(hosts, key=unlikeliness)),
        info.port,
        info.properties.get(PROTOCOL_KEY.encode()) == SUBPROTOCOL.encode(),
    )


def _own_interfaces() -> list[IPv4Interface]:
    return [
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
