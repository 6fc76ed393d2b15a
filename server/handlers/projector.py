"""All that a projector shows, for a connection that need not have signed in."""

from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.events import ShowProjection
from server.handlers.base import Role, handles
from server.rooms.events import EventRef
from server.runtime.directions import how_to_join
from server.services import Services
from server.sessions.session import Session
from server.tournaments.projection import projection


@handles(ShowProjection, Role.ANYONE)
async def show(services: Services, session: Session, request: ShowProjection) -> Frame:
    await _admit(services, session, request.code)
    chosen = EventRef.parse(request.event) if request.event else None
    frame = await projection(services.tournaments, session, chosen)
    return {**frame, "directions": dict(await how_to_join(services.name))}


async def _admit(services: Services, session: Session, code: str | None) -> None:
    """It shows players' names, so it asks of a stranger what registering would."""
    rules = services.settings.rules
    if session.signed_in or session.projector:
        return
    if rules.registration == "closed" and not session.on_host:
        raise Refusal(
            Code.FORBIDDEN,
            "Registration is closed, so run the projector on the host, or as a manager.",
        )
    if rules.registration == "code" and not session.on_host:
        await services.authenticator.require_code(session, code, rules.join_code)
    session.projector = True
