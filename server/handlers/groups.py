"""Classes and clubs."""

from protocol.errors import Code, Refusal
from protocol.rosters import (
    Group,
    Groups,
    ListGroups,
)
from protocol.text import name_key, printable
from server.handlers.base import Role, handles
from server.handlers.managing import page_of
from server.services import Services
from server.sessions.session import Session
from store import groups


@handles(ListGroups, Role.MANAGER)
async def list_groups(services: Services, session: Session, request: ListGroups) -> Groups:
    page, following = page_of(await services.database.read(groups.listing), request.start)
    return Groups(groups=[Group(name=name, players=size) for name, size in page], next=following)


async def group_named(services: Services, typed: str | None) -> str | None:
    if typed is None:
        return None
    names = [name for name, _ in await services.database.read(groups.listing)]
    for name in names:
        if name_key(name) == name_key(typed):
            return name
    others = f" The groups are {', '.join(names[:20])}." if names else ""
    raise Refusal(Code.NOT_FOUND, f"There is no group called {printable(typed)}.{others}")
