"""How to join this server."""

import asyncio

from protocol.directions import Directions, GetDirections
from protocol.lan import fingerprint
from server.handlers.base import Role, handles
from server.runtime.data_folder import read_card
from server.services import Services
from server.sessions.session import Session


@handles(GetDirections, Role.PLAYER)
async def get_directions(
    services: Services, session: Session, request: GetDirections
) -> Directions:
    card = await asyncio.to_thread(read_card)
    if card is None or card.private:
        return Directions(server_name=services.name)
    return Directions(
        server_name=services.name,
        addresses=list(card.addresses),
        fingerprint=fingerprint(card.tls_key_hash) if card.tls_key_hash else "",
        web_urls=list(card.web_urls),
        ssh_commands=list(card.ssh_commands),
        ssh_fingerprint=card.ssh_fingerprint,
    )
