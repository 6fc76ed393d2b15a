"""How to join a server, for a projector or a slip."""

from protocol.base import Model


class Directions(Model):
    """Each list has the likeliest first, and is empty if the server does not offer that way in.

    `addresses` are as typed after `parlour`. `fingerprint` is of the TLS key, and empty without
    TLS. `ssh_fingerprint` is as OpenSSH shows it.
    """

    server_name: str
    addresses: list[str] = []
    fingerprint: str = ""
    web_urls: list[str] = []
    ssh_commands: list[str] = []
    ssh_fingerprint: str = ""
