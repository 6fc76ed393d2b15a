"""Setting work, and seeing who has done it."""

from datetime import date
from typing import Any

from protocol import assignments as wire
from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.text import printable
from server.accounts.names import checked_label
from server.classes.groups import require_current
from server.errors import found
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before, page_of
from server.services import Services
from server.sessions.session import Session
from store import accounts, assignments, groups
from store.assignments import Record


@handles(wire.CreateAssignment, Role.MANAGER, slow=True)
async def create_assignment(
    services: Services, session: Session, request: wire.CreateAssignment
) -> wire.AssignmentSet:
    manager, game = session.account.name, services.rooms.game(request.game)
    name, due = _checked_name(request.name), _checked_due(request.due)
    group = require_current(services.settings.group_named(request.group))
    summary, parts = await services.assignments.deal(game, request, group)
    # Dealing takes a while, in which the group may have gone.
    found(services.settings.groups.by_id.get(group.id), "group")
    columns = {
        "name": name,
        "group_id": group.id,
        "game": game.name,
        "summary": summary,
        "due": due,
    }
    what = f"set {name} for {group.name}"
    record = await services.audit.commit(manager, what, assignments.create, parts, columns)
    services.assignments.tell_pupils(record)
    return wire.AssignmentSet(**_described(services, record))


@handles(wire.EditAssignment, Role.MANAGER)
async def edit_assignment(
    services: Services, session: Session, request: wire.EditAssignment
) -> wire.AssignmentSet:
    manager, before = session.account.name, await services.assignments.get(request.assignment)
    name = before.name if request.name is None else _checked_name(request.name)
    due = before.due if request.due is None else _checked_due(request.due)
    what = f"changed the assignment {before.name}: {name}, due {due or 'at any time'}"
    record = found(
        await services.audit.commit(manager, what, assignments.change, before.id, name, due),
        "assignment",
    )
    services.assignments.tell_pupils(record)
    return wire.AssignmentSet(**_described(services, record))


@handles(wire.DeleteAssignment, Role.MANAGER)
async def delete_assignment(
    services: Services, session: Session, request: wire.DeleteAssignment
) -> Ok:
    manager, record = session.account.name, await services.assignments.get(request.assignment)
    what = f"deleted the assignment {record.name}"
    await services.audit.commit(manager, what, assignments.remove, record.id)
    services.assignments.tell_pupils(record)
    await services.tasks.see_through(lambda: services.assignments.end_rooms(record))
    return Ok()


@handles(wire.ListAssignments, Role.MANAGER)
async def list_assignments(
    services: Services, session: Session, request: wire.ListAssignments
) -> wire.Assignments:
    only, known = services.settings.group_if_named(request.group), services.settings.groups.by_id
    ids = [only.id] if only else [group.id for group in known.values() if group.archived_at is None]
    listed = []
    for record in await services.database.read(assignments.of_groups, ids, request.before, PAGE):
        work = await services.progress.work_of(record, list(known[record.group_id].members))
        statuses = [each.status for each in work.values()]
        listed.append(
            wire.AssignmentSummary(
                **_described(services, record),
                pupils=len(statuses),
                started=statuses.count("started"),
                finished=statuses.count("done"),
            )
        )
    return wire.Assignments(
        assignments=listed, next=next_before([each.assignment for each in listed])
    )


@handles(wire.ShowAssignment, Role.MANAGER, slow=True)
async def show_assignment(
    services: Services, session: Session, request: wire.ShowAssignment
) -> wire.AssignmentGrid:
    read, record = services.database.read, await services.assignments.get(request.assignment)
    members = await read(accounts.matching, groups.players_in(record.group_id))
    members.sort(key=lambda account: account.name.casefold())
    pupils, following = page_of(members, request.start)
    items, rows = await services.progress.grid(record, pupils)
    return wire.AssignmentGrid(
        **_described(services, record), items=items, players=rows, next=following
    )


@handles(wire.ListOwnAssignments, Role.PLAYER)
async def list_own_assignments(
    services: Services, session: Session, request: wire.ListOwnAssignments
) -> wire.OwnAssignments:
    player, listed = session.number, []
    if ids := [group.id for group in services.settings.groups.of(player)]:
        for work in await services.progress.unfinished_work_of(player, ids):
            done = await services.progress.items_done(work)
            described = _described(services, work.record)
            listed.append(wire.OwnAssignment(**described, done=done, room=work.room_in_play))
    listed.sort(key=lambda each: (each.due is None, each.due, each.assignment))
    return wire.OwnAssignments(assignments=listed)


def _described(services: Services, record: Record) -> dict[str, Any]:
    group = found(services.settings.groups.by_id.get(record.group_id), "group")
    return {**record._asdict(), "assignment": record.id, "group": group.name}


def _checked_name(typed: str) -> str:
    return checked_label(typed, "an assignment", wire.MAX_NAME_LENGTH)


def _checked_due(typed: str | None) -> str | None:
    if not (typed := (typed or "").strip()):
        return None
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        message = f"{printable(typed)} is not a date written like {date.today()}."
        raise Refusal(Code.BAD_REQUEST, message) from None
