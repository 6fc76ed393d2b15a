"""Guests over SSH. A session shows the player's client; nothing else is offered."""

import asyncio
from collections.abc import Mapping
from typing import Any

import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from client.guests.channel import Colours, Equipment
from client.guests.memory import Memory
from client.guests.places import NoPlace, Places
from client.guests.visit import MOST_BYTES_WAITING, RESTORE_MODES, Ending, Visit
from protocol.text import printable

_KEEPALIVE_SECONDS = 5
_KEYS_TRIED = 20
_NO_TERMINAL = b"Parlour needs a terminal. Run ssh from one, with -t and no command.\r\n"
_TRUE_COLOUR_TERMINALS = ("direct", "alacritty", "foot", "ghostty", "kitty", "wezterm")


def host_key(seed: str) -> asyncssh.SSHKey:
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(seed))
    return asyncssh.import_private_key(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )


class SshService:
    def __init__(self, key: asyncssh.SSHKey, places: Places) -> None:
        self._options = asyncssh.SSHServerConnectionOptions(
            server_factory=lambda: _Connection(places),
            server_host_keys=[key],
            server_version="Parlour",
            # The others cost the host up to a second of CPU each.
            kex_algs="-diffie-hellman-*,rsa*",
            compression_algs=None,
            gss_host=None,
            x509_trusted_certs=None,
            max_auth_tries=_KEYS_TRIED,
            max_sessions=1,
            accept_env=["COLORTERM", "NO_COLOR"],
            agent_forwarding=False,
            keepalive_interval=_KEEPALIVE_SECONDS,
            line_editor=False,
            encoding=None,
        )

    def new_protocol(self) -> asyncio.Protocol:
        return asyncssh.SSHServerConnection(asyncio.get_running_loop(), self._options)


class _Connection(asyncssh.SSHServer):
    """Admits anyone: by any key that they can sign with, or else with no questions."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._offered: str | None = None
        self._device: str | None = None

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = f"ssh {key.get_fingerprint()}"
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # Anyone can offer a public key. One that was not then signed with stands for nothing.
        self._offered = None
        return True

    def auth_completed(self) -> None:
        self._device = self._offered

    def session_requested(self) -> "_Session":
        return _Session(self._places, self._device)


class _Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, places: Places, device: str | None) -> None:
        self._places, self._device = places, device
        self._visit: Visit | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self._channel.write_stderr(_NO_TERMINAL)
            self._channel.exit(1)
        else:
            self._beginning = asyncio.create_task(self._begin())

    async def _begin(self) -> None:
        channel, device = self._channel, self._device
        memory = await self._places.memories.recall(device) if device else Memory()
        if channel.is_closing():
            return
        kind = channel.get_terminal_type() or ""
        equipment = Equipment(
            browser=False,
            has_device=device is not None,
            colours=colours_of(kind, channel.get_environment()),
            unicode=not kind.startswith("vt"),
        )
        address = channel.get_extra_info("peername")[0]
        try:
            self._visit = visit = self._places.take(address, equipment, device, memory)
        except NoPlace as refusal:
            self.end(refusal.ending)
            return
        columns, rows, *_ = channel.get_terminal_size()
        visit.attach(self, columns or 80, rows or 24)
        visit.begin(printable(channel.get_extra_info("username")), resume=False)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._visit:
            self._visit.type(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._visit:
            self._visit.resize(width or 80, height or 24)

    def eof_received(self) -> bool:
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        if visit := self._visit:
            self._visit = None
            # With no error, the guest closed the window. Otherwise the link has dropped.
            if exc is None and visit.terminal is self:
                visit.end_sitting()
            visit.detach(self)
            visit.end(Ending.LEFT)

    def draw(self, data: bytes) -> None:
        if self._channel.is_closing():
            return
        if self._channel.get_write_buffer_size() > MOST_BYTES_WAITING:
            self._channel.get_connection().abort()
        else:
            self._channel.write(data)

    def describe(self, page: dict[str, Any]) -> None:
        pass

    def end(self, ending: Ending) -> None:
        restore = RESTORE_MODES if self._visit else b""
        self.draw(restore + f"{ending.value}\r\n".encode())
        self._channel.exit(0 if ending is Ending.LEFT else 1)


def colours_of(terminal: str, environment: Mapping[str, str]) -> Colours:
    """From a terminal's TERM, and the variables that its `ssh` sent."""
    if environment.get("NO_COLOR") or terminal.startswith(("vt", "dumb")):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        return "true"
    if any(name in terminal for name in _TRUE_COLOUR_TERMINALS):
        return "true"
    return "256" if "256" in terminal else "16"
