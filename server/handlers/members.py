"""Finding accounts, and making one of two."""

from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.groups import MergePlayers
from protocol.managing import ListPlayers, Member, Players
from protocol.text import name_key
from server.errors import found
from server.handlers.base import Role, handles
from server.handlers.groups import group_or_all
from server.handlers.paging import PAGE
from server.services import Services
from server.sessions.session import Session
from store import members


@handles(ListPlayers, Role.MANAGER)
async def list_players(services: Services, session: Session, request: ListPlayers) -> Players:
    directory, within = services.settings.groups, group_or_all(services, request.group)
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
    manager, people = session.account.name, services.people
    stray, kept = await people.player_named(request.name), await people.player_named(request.into)
    if stray.number == kept.number:
        raise Refusal(Code.BAD_REQUEST, "Give two different players.")
    if await services.database.read(members.is_in_unfinished_event, stray.number):
        message = f"{stray.name} is in a race or tournament. Merge them when it has ended."
        raise Refusal(Code.ILLEGAL, message)
    what = f"merged {stray.name} (number {stray.number}) into {kept.name}"
    left = found(
        await services.commit(manager, what, members.merge, stray.number, kept.number), "player"
    )
    people.dismiss(stray.number, f"A manager has moved your games to {kept.name}. Sign in as that.")
    for room in list(services.rooms.loaded.values()):
        sitting = {seat.account for seat in room.seats}
        if stray.number in sitting and kept.number not in sitting:
            await room.reseat(stray.number, kept)
    await services.tasks.see_through(services.settings.reload_groups)
    await services.tasks.see_through(lambda: people.clear_up_after(stray.number, left))
    return Ok()
