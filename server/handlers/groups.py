"""Classes and clubs."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from protocol import groups as wire
from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.rosters import MAX_GROUP_LENGTH, Groups, ListGroups
from protocol.rosters import Group as ListedGroup
from server.accounts.names import checked_label
from server.classes import groups as changes
from server.content.library import Library
from server.errors import found
from server.handlers.base import Role, handles
from server.handlers.paging import page_of
from server.services import Services
from server.sessions.session import Session
from store import assignments, audit
from store.transaction import Transaction

log = logging.getLogger(__name__)


@handles(ListGroups, Role.MANAGER)
async def list_groups(services: Services, session: Session, request: ListGroups) -> Groups:
    listed = [
        ListedGroup(name=group.name, players=len(group.members), archived=bool(group.archived_at))
        for group in services.settings.groups.by_id.values()
        if request.archived or group.archived_at is None
    ]
    page, following = page_of(listed, request.start)
    return Groups(groups=page, next=following)


@handles(wire.ShowGroup, Role.MANAGER)
async def show_group(
    services: Services, session: Session, request: wire.ShowGroup
) -> wire.GroupDetails:
    return _details(services, request.group)


@handles(wire.CreateGroup, Role.MANAGER)
async def create_group(
    services: Services, session: Session, request: wire.CreateGroup
) -> wire.GroupDetails:
    name = _checked_name(request.group)
    await _commit(services, session, changes.create, name)
    return _details(services, name)


@handles(wire.RenameGroup, Role.MANAGER)
async def rename_group(
    services: Services, session: Session, request: wire.RenameGroup
) -> wire.GroupDetails:
    name = _checked_name(request.new_name)
    await _commit(services, session, changes.rename, request.group, name)
    return _details(services, name)


@handles(wire.DeleteGroup, Role.MANAGER)
async def delete_group(services: Services, session: Session, request: wire.DeleteGroup) -> Ok:
    group = services.settings.group_named(request.group)
    work = await services.database.read(assignments.of_groups, [group.id], None, None)
    await _commit(services, session, changes.delete, group.name)
    for record in work:
        await services.tasks.see_through(partial(services.assignments.end_rooms, record))
    return Ok()


@handles(wire.AddToGroup, Role.MANAGER)
async def add_to_group(
    services: Services, session: Session, request: wire.AddToGroup
) -> wire.GroupDetails:
    name = _checked_name(request.group)
    await _commit(services, session, changes.add, name, request)
    return _details(services, name)


@handles(wire.RemoveFromGroup, Role.MANAGER)
async def remove_from_group(
    services: Services, session: Session, request: wire.RemoveFromGroup
) -> wire.GroupDetails:
    await _commit(services, session, changes.remove, request.group, request.names)
    return _details(services, request.group)


@handles(wire.SetGroup, Role.MANAGER)
async def set_group(
    services: Services, session: Session, request: wire.SetGroup
) -> wire.GroupDetails:
    for game in request.games:
        services.rooms.game(game)
    names = _file_names(services.library, request.files)
    if request.chat or request.games or request.files:
        await _commit(services, session, changes.set_own, request, names)
    return _details(services, request.group)


@handles(wire.ArchiveGroups, Role.MANAGER)
async def archive_groups(
    services: Services, session: Session, request: wire.ArchiveGroups
) -> wire.GroupsArchived:
    chosen = [services.settings.group_named(name) for name in request.groups]
    players = frozenset().union(*(group.members for group in chosen))
    await _commit(services, session, changes.archive, request)
    leavers = len(players & services.settings.groups.leavers)
    return wire.GroupsArchived(leavers=leavers, staying=len(players) - leavers)


def _checked_name(typed: str) -> str:
    return checked_label(typed, "a group", MAX_GROUP_LENGTH)


def _file_names(library: Library, files: Mapping[str, str | None]) -> dict[str, str]:
    """By kind. Refuses a file that is not kept, or is of another kind."""
    names = {}
    for kind, digest in files.items():
        library.kind_named(kind)
        if digest is not None:
            file = found(library.files.get(digest), "file")
            if file.kind != kind:
                raise Refusal(Code.BAD_REQUEST, f"{file.name} is not a file of {kind}.")
            names[kind] = file.name
    return names


async def _commit(
    services: Services, session: Session, change: Callable[..., str], *arguments: Any
) -> None:
    manager = session.account.name

    def work(connection: Transaction) -> str:
        what = change(connection, *arguments)
        audit.note(connection, manager, what)
        return what

    log.info("%s %s", manager, await services.settings.change_groups(work))


def _details(services: Services, name: str) -> wire.GroupDetails:
    group = services.settings.group_named(name)
    return wire.GroupDetails(
        name=group.name,
        players=len(group.members),
        archived=group.archived_at is not None,
        chat=group.chat,
        games=dict(group.games),
        files={kind: services.library.files[digest].name for kind, digest in group.files.items()},
    )
