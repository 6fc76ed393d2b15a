"""Where a user's own server and clients find each other. `PARLOUR_HOME` moves all of it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import platformdirs

# Handshake headers: the secret from the server's card, and a browser guest's real address.
ENTRY_HEADER = "Parlour-Entry"
GUEST_HEADER = "Parlour-Guest"
# Asking for this, with the secret, stops a server.
MAKE_WAY_PATH = "/make-way"


@dataclass(frozen=True)
class ServerCard:
    """What a running server leaves, as JSON, in a file that only its owner can read.

    Tokens for this server are filed under `key_hash`. `tls_key_hash` is the key that TLS will
    prove: the same one, unless a certificate is configured. Key hashes are the SHA-256, in hex,
    of the DER SubjectPublicKeyInfo. A `private` server admits only those who show `secret`,
    and leaves with its last client. A killed server leaves a stale card, so believe one only
    while its lock is held. `addresses`, `web_urls` and `ssh_commands` are what players type, the
    likeliest first.
    """

    url: str
    key_hash: str
    tls_key_hash: str | None
    secret: str
    private: bool
    pid: int
    name: str
    announced: bool
    addresses: Sequence[str]
    web_urls: Sequence[str]
    ssh_commands: Sequence[str] = ()
    ssh_fingerprint: str = ""


@dataclass(frozen=True)
class WebOrders:
    """What a server tells the program that serves browsers: where to listen, and whom to join."""

    host: str
    port: int
    guests: int
    name: str
    url: str
    tls_key_hash: str | None
    secret: str


def _home() -> Path | None:
    home = os.environ.get("PARLOUR_HOME")
    return Path(home).expanduser().absolute() if home else None


def settings_folder() -> Path:
    return _home() or platformdirs.user_config_path("parlour", appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("parlour", appauthor=False)


def server_folder() -> Path:
    return data_folder() / "server"


def card_path() -> Path:
    return server_folder() / "running.json"


def card_lock_path() -> Path:
    return server_folder() / "running.lock"
