"""Finding accounts, and making one of two."""

from protocol.base import Ok
from protocol.groups import MergePlayers
from protocol.managing import ListPlayers, Member, Players
from protocol.text import name_key
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE
from server.services import Services
from server.sessions.session import Session
from store import members


@handles(ListPlayers, Role.MANAGER)
async def list_players(services: Services, session: Session, request: ListPlayers) -> Players:
    directory, within = services.settings.groups, services.settings.group_if_named(request.group)
    search = members.Search(
        name_key(request.search), directory.find(request.search), request.role, within
    )
    matches = await services.database.read(members.search, search, request.start, PAGE + 1)
    listed = [
        Member(
            number=account.number,
            name=account.name,
            role=account.role,
            group=account.group_name,
            groups=[group.name for group in directory.of(account.number)],
            online=account.number in services.presence.by_number,
            muted=account.muted,
            banned=account.banned,
        )
        for account in matches[:PAGE]
    ]
    return Players(players=listed, next=request.start + PAGE if len(matches) > PAGE else None)


@handles(MergePlayers, Role.MANAGER)
async def merge_players(services: Services, session: Session, request: MergePlayers) -> Ok:
    await services.people.merge(session.account.name, request.name, request.into)
    return Ok()
