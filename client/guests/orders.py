"""What the server tells the gateway."""

from dataclasses import dataclass, field

from client.net.address import Endpoint
from protocol.local import ENTRY_HEADER, GUEST_HEADER, WebOrders

ORDERS_VARIABLE = "PARLOUR_GATEWAY"


@dataclass(frozen=True)
class Orders(WebOrders):
    """Browsers are served at `port` if `browsers`, and SSH at `ssh_port` unless that is None.

    `ssh_seed` is the SSH key's 32 bytes, in hex. `ssh_headers` mark a guest's link as encrypted.
    """

    browsers: bool
    ssh_port: int | None
    ssh_seed: str = field(repr=False)
    ssh_headers: dict[str, str]

    def endpoint(self, address: str, *, browser: bool) -> Endpoint:
        """How the client of a guest at `address` reaches the server."""
        headers = {ENTRY_HEADER: self.secret, GUEST_HEADER: address}
        if not browser:
            headers |= self.ssh_headers
        return Endpoint(self.url, headers, self.tls_key_hash)
