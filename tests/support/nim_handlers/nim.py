"""The fourth game's file in `server/handlers/games/`."""

from protocol.base import Ok
from server.handlers.base import Role, handles
from tests.support.nim import NimSettings, SetSticks


@handles(SetSticks, Role.MANAGER)
async def set_sticks(services, session, request):
    await services.settings.change("nim", NimSettings, sticks=request.sticks)
    return Ok()
