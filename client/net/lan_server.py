"""Starting and stopping a server for the LAN. It outlives the client that starts it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from client.errors import Unreachable
from client.keyring import Keyring
from client.net import own_server
from client.net.link import open_link
from protocol.local import MAKE_WAY_PATH, ServerCard, server_folder

FLAGS = ("--lan",)
_FOR_GUESTS = ("--web", "--ssh")


def hosted_card() -> ServerCard | None:
    """None if there is no server, or only a private one."""
    card = own_server.own_card()
    return card if card and not card.private else None


async def start_hosting(*, guests: bool) -> ServerCard:
    """Takes over from a private server. Raises `Unreachable`."""
    log = server_folder() / "hosting.log"
    try:
        log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with log.open("wb") as stderr:
            server = own_server.spawn_server(stderr, *FLAGS, *(_FOR_GUESTS if guests else ()))
        async with asyncio.timeout(own_server.START_SECONDS):
            while not (card := hosted_card()):
                if server.poll() is not None:
                    reason = own_server.last_error(log.read_bytes()) or f"see {log}"
                    raise Unreachable(f"The server could not start: {reason}.")
                await asyncio.sleep(own_server.POLL_SECONDS)
    except TimeoutError:
        raise Unreachable(f"The server has not started yet. Its log is {log}.") from None
    except OSError as error:
        raise Unreachable(f"The server could not start: {error}.") from error
    return card


async def stop_hosting() -> None:
    """Raises `Unreachable` if the server goes on."""
    if not hosted_card() or not (endpoint := own_server.own_endpoint()):
        return
    # The handshake is refused either way, so wait to see whether the server stops.
    with suppress(Unreachable):
        link = await open_link(replace(endpoint, url=endpoint.url + MAKE_WAY_PATH), Keyring())
        await link.close()
    for _ in range(round(own_server.START_SECONDS / own_server.POLL_SECONDS)):
        if not (card := hosted_card()):
            return
        await asyncio.sleep(own_server.POLL_SECONDS)
    raise Unreachable(f"The server did not stop. It is process {card and card.pid}.")
