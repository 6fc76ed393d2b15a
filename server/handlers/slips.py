"""Slips, with which pupils first sign in."""

from protocol.rosters import (
    ListSlips,
    NewSlips,
    Slips,
    SlipsMade,
)
from server.classes.slips import Batch, replace_pins
from server.handlers.base import Role, handles
from server.handlers.paging import EXPORT_PAGE
from server.runtime.directions import how_to_join
from server.services import Services
from server.sessions.session import Session
from store import groups


@handles(NewSlips, Role.MANAGER, slow=True)
async def new_slips(services: Services, session: Session, request: NewSlips) -> SlipsMade:
    manager, batch = session.account.name, batch_of(services, request.key)
    group = services.settings.group_if_named(request.group)
    numbers = await services.database.read(
        groups.numbers_in, group.id if group else None, never_signed_in=request.never_signed_in
    )
    made = dict(zip(numbers, await batch.make(session, [False] * len(numbers)), strict=True))
    if changed := await services.database.write(replace_pins, batch.id, made):
        for account in changed:
            services.people.dismiss(
                account.number, "A manager has given you a new PIN. Sign in with it."
            )
        whose = f"the players of {group.name}" if group else "the players"
        await services.audit.note(manager, f"gave new PINs to {len(changed)} of {whose}")
    return SlipsMade(slips=len(numbers))


@handles(ListSlips, Role.MANAGER)
async def list_slips(services: Services, session: Session, request: ListSlips) -> Slips:
    slips, end = await batch_of(services, request.key).slips(), request.start + EXPORT_PAGE
    return Slips(
        slips=slips[request.start : end],
        server_name=services.name,
        directions=await how_to_join(services.name),
        next=end if end < len(slips) else None,
    )


def batch_of(services: Services, key: str) -> Batch:
    return Batch(services.database, services.authenticator, services.identity, key)
