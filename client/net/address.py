"""Where a server is."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from protocol.codec import DEFAULT_PORT
from protocol.errors import Code, Refusal
from protocol.text import printable


@dataclass(frozen=True)
class Endpoint:
    """A server's URL, with the `headers` to show it.

    `key_hash` is the key that TLS must prove, in place of the one pinned on first use.
    `identity` is what its tokens are filed under, in place of that key or the URL.
    """

    url: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    key_hash: str | None = None
    identity: str | None = None

    @property
    def encrypted(self) -> bool:
        return self.url.startswith("wss://")

    @property
    def loopback(self) -> bool:
        return _is_loopback(urlsplit(self.url).hostname or "")

    @property
    def port(self) -> int:
        return urlsplit(self.url).port or (443 if self.encrypted else 80)

    @property
    def place(self) -> str:
        """The host and port, as people write them."""
        return urlsplit(self.url).netloc


def parse_address(address: str) -> Endpoint:
    """Read `host`, `host:port` or a URL. A bare host other than loopback means `wss://`."""
    scheme, marker, rest = address.strip().rpartition("://")
    if rest.count(":") > 1 and "[" not in rest and is_ip_address(rest):
        rest = f"[{rest}]"
    bad = Refusal(
        Code.BAD_REQUEST,
        f"'{printable(address)}' is not an address. Give host, host:port or a ws:// or wss:// URL.",
    )
    try:
        parts = urlsplit(f"//{rest}")
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise bad from None
    if not host or port == 0 or "@" in parts.netloc or " " in rest or not rest.isprintable():
        raise bad
    if not marker:
        scheme, port = "ws" if _is_loopback(host) else "wss", port or DEFAULT_PORT
    if scheme.lower() not in ("ws", "wss"):
        raise bad
    place = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    path = parts.path if parts.path != "/" else ""
    return Endpoint(f"{scheme.lower()}://{place}{path}")


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback if is_ip_address(host) else host == "localhost"
