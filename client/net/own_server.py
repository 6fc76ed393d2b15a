"""This user's own server: finding it by its card, and starting it when there is none."""

import asyncio
import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import fields
from typing import IO

from client.errors import Unreachable
from client.keyring import Keyring
from client.net.address import Endpoint, parse_address
from client.net.link import Link, open_link
from protocol.local import ENTRY_HEADER, ServerCard, card_lock_path, card_path
from protocol.text import printable

START_SECONDS = 60
POLL_SECONDS = 0.05
FOLDER_IN_USE = 3  # The server's exit status when another holds, or is taking over, the data.
WAIT_SECONDS = 2


def own_card() -> ServerCard | None:
    """The card of this user's server, if it is running."""
    try:
        # Anyone may have taken a dead server's port, and must not be shown the secret or a token.
        if not (card_path().exists() and _card_is_held()):
            return None
        saved = json.loads(card_path().read_bytes())
        known = {field.name for field in fields(ServerCard)}
        return ServerCard(**{name: saved[name] for name in known.intersection(saved)})
    except (OSError, ValueError, TypeError):
        return None


def _card_is_held() -> bool:
    from filelock import FileLock, Timeout  # Slow to import, and not needed for the first screen.

    # One client tries at a time, or each could take the other for the server.
    with FileLock(card_lock_path().with_name("looking.lock"), timeout=WAIT_SECONDS):
        try:
            with FileLock(card_lock_path(), timeout=0):
                return False
        except Timeout:
            return True


def own_endpoint() -> Endpoint | None:
    if not (card := own_card()):
        return None
    return Endpoint(card.url, {ENTRY_HEADER: card.secret}, card.tls_key_hash, card.key_hash)


def locate(address: str) -> Endpoint:
    """An address that names this user's own server gets the same tokens as giving none."""
    endpoint, own = parse_address(address), own_endpoint()
    if own and own.loopback and endpoint.loopback and endpoint.port == own.port:
        names_scheme = "://" in address
        if not names_scheme or endpoint.encrypted == own.encrypted:
            return own
    return endpoint


async def open_own_link(keyring: Keyring) -> Link:
    """Join the running server, or start one. Raises `Unreachable`."""
    if link := await _try_card(keyring):
        return link
    try:
        async with asyncio.timeout(START_SECONDS):
            while not (link := await _start_and_join(keyring)):
                pass
            return link
    except TimeoutError:
        raise Unreachable(
            f"This computer's server did not answer. Its folder is {card_path().parent}."
        ) from None
    except OSError as error:
        raise Unreachable(f"This computer's server could not start: {error}.") from error


async def _try_card(keyring: Keyring) -> Link | None:
    if endpoint := own_endpoint():
        with suppress(Unreachable):
            return await open_link(endpoint, keyring)
    return None


async def _start_and_join(keyring: Keyring) -> Link | None:
    """None if another server held the folder and never answered: it may have been leaving."""
    # A file, not a pipe, since the server may outlive this process.
    with tempfile.TemporaryFile() as stderr:
        server = spawn_server(stderr, "--private")
        while server.poll() is None:
            if link := await _try_card(keyring):
                return link
            await asyncio.sleep(POLL_SECONDS)
        if server.returncode not in (0, FOLDER_IN_USE):
            stderr.seek(0)
            reason = last_error(stderr.read())
            raise Unreachable(f"This computer's server could not start. {reason}".strip())
    for _ in range(round(WAIT_SECONDS / POLL_SECONDS)):
        if link := await _try_card(keyring):
            return link
        await asyncio.sleep(POLL_SECONDS)
    return None


def last_error(said: bytes) -> str:
    """Why a server ended, from its standard error."""
    lines = said.decode("utf-8", "replace").strip().splitlines()
    return printable(lines[-1]).removeprefix("parlour-server: ") if lines else ""


def spawn_server(stderr: IO[bytes], *flags: str) -> subprocess.Popen[bytes]:
    # Detached, so that closing this terminal does not end the games of the user's other clients.
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "server", "run", *flags],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
        start_new_session=sys.platform != "win32",
        creationflags=detached,
    )
