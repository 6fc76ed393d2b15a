"""Eyes on me."""

from protocol.covers import Covers, CoverScreens, GetOwnCover, LiftCovers, ListCovers, OwnCover
from protocol.text import printable
from server.handlers.base import Role, handles
from server.managing.server_rules import without_code
from server.services import Services
from server.sessions.session import Session

_USUAL_TEXT = "Eyes on me, please."


@handles(CoverScreens, Role.MANAGER)
async def cover_screens(services: Services, session: Session, request: CoverScreens) -> Covers:
    group = services.settings.group_if_named(request.group)
    text = printable(request.text).strip() or _USUAL_TEXT
    logged = without_code(text, services.settings.rules)
    whose = group.name if group else "everyone"
    await services.audit.note_first(
        session.account.name, f"covered the screens of {whose}: {logged}"
    )
    services.covers.put_up(session, group.id if group else None, text)
    return services.covers.listing()


@handles(LiftCovers, Role.MANAGER)
async def lift_covers(services: Services, session: Session, request: LiftCovers) -> Covers:
    group = services.settings.group_if_named(request.group)
    whose = group.name if group else "everyone"
    await services.audit.note_first(session.account.name, f"uncovered the screens of {whose}")
    services.covers.lift([group.id] if group else None)
    return services.covers.listing()


@handles(ListCovers, Role.MANAGER)
async def list_covers(services: Services, session: Session, request: ListCovers) -> Covers:
    return services.covers.listing()


@handles(GetOwnCover, Role.PLAYER)
async def get_own_cover(services: Services, session: Session, request: GetOwnCover) -> OwnCover:
    return services.covers.of(session.number)
