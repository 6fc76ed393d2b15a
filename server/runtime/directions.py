"""How to join this server."""

import asyncio

from protocol.directions import Directions
from protocol.lan import fingerprint
from server.runtime.data_folder import read_card


async def how_to_join(server_name: str) -> Directions:
    card = await asyncio.to_thread(read_card)
    if card is None or card.private:
        return Directions(server_name=server_name)
    return Directions(
        server_name=server_name,
        addresses=list(card.addresses),
        fingerprint=fingerprint(card.tls_key_hash) if card.tls_key_hash else "",
        web_urls=list(card.web_urls),
        ssh_commands=list(card.ssh_commands),
        ssh_fingerprint=card.ssh_fingerprint,
    )
