"""The server's rules, the blocklist, announcements, resets and the audit log."""

import asyncio
import logging
from typing import Any

from protocol.accounts import Announcement
from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.managing import (
    Announce,
    AuditLog,
    Blocklist,
    ChangeBlocklist,
    Deed,
    GetBlocklist,
    GetRules,
    ListAuditLog,
    PlanReset,
    Reset,
    ResetDone,
    ResetPlan,
    Rules,
    SetRules,
)
from protocol.text import printable
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.managing import resets, server_rules
from server.services import Services
from server.sessions.session import Session
from server.settings import SERVER_RULES, ServerRules
from store import accounts, audit, backups, managing
from store.transaction import Transaction

log = logging.getLogger(__name__)


@handles(GetRules, Role.MANAGER)
async def get_rules(services: Services, session: Session, request: GetRules) -> Rules:
    return _rules(services)


@handles(SetRules, Role.MANAGER)
async def set_rules(services: Services, session: Session, request: SetRules) -> Rules:
    for game in request.games:
        services.rooms.game(game)
    await _change_rules(services, session, server_rules.changes(services.settings.rules, request))
    if request.chat is False:
        services.chat.clear_where_off()
    return _rules(services)


@handles(GetBlocklist, Role.MANAGER)
async def get_blocklist(services: Services, session: Session, request: GetBlocklist) -> Blocklist:
    return await _blocklist(services)


@handles(ChangeBlocklist, Role.MANAGER)
async def change_blocklist(
    services: Services, session: Session, request: ChangeBlocklist
) -> Blocklist:
    words = server_rules.changed_blocklist(services.settings.rules.blocklist, request)
    await _change_rules(services, session, {"blocklist": words})
    return await _blocklist(services)


@handles(Announce, Role.MANAGER)
async def announce(services: Services, session: Session, request: Announce) -> Ok:
    manager, text = session.account.name, printable(request.text).strip()
    if not text:
        raise Refusal(Code.BAD_REQUEST, "An announcement needs some words.")
    logged = server_rules.without_code(text, services.settings.rules)
    await services.audit.note_first(manager, f"announced: {logged}")
    services.presence.tell_everyone(Announcement(name=manager, text=text))
    return Ok()


@handles(PlanReset, Role.MANAGER)
async def plan_reset(services: Services, session: Session, request: PlanReset) -> ResetPlan:
    games = _games(services, request.game)
    if request.what == "scores":
        lines = await services.resets.plan_scores(games)
    else:
        lines = services.resets.plan_defaults(games)
    return ResetPlan(lines=[*lines, "Accounts stay. A backup is taken first."])


@handles(Reset, Role.MANAGER, slow=True)
async def reset(services: Services, session: Session, request: Reset) -> ResetDone:
    manager, games = session.account.name, _games(services, request.game)
    backup = await asyncio.to_thread(backups.back_up_beside, services.database.path, "before-reset")
    if request.what == "scores":
        await services.resets.reset_scores(games)
    else:
        await services.resets.reset_defaults(games)
    what = "scores" if request.what == "scores" else "levels and content"
    done = f"reset the {what} of {request.game or 'every game'} (backup: {backup.name})"
    await services.audit.note(manager, done)
    return ResetDone(backup=str(backup))


@handles(ListAuditLog, Role.MANAGER)
async def list_audit_log(services: Services, session: Session, request: ListAuditLog) -> AuditLog:
    rows = await services.database.read(audit.entries, request.before, PAGE)
    return AuditLog(
        deeds=[Deed(at=row.at, manager=row.manager, deed=row.deed) for row in rows],
        next=next_before([row.id for row in rows]),
    )


async def _change_rules(services: Services, session: Session, fields: dict[str, Any]) -> None:
    manager, earlier = session.account.name, services.settings.rules

    def also(connection: Transaction, before: ServerRules, after: ServerRules) -> None:
        if after.shared_computers and not before.shared_computers:
            accounts.forget_devices(connection)
        for what in server_rules.describe_changes(before, after):
            audit.note(connection, manager, what)

    now = await services.settings.change_with(SERVER_RULES, ServerRules, fields, also)
    for what in server_rules.describe_changes(earlier, now):
        log.info("%s %s", manager, what)


def _games(services: Services, name: str | None) -> resets.Games:
    return list(services.rooms.games.values()) if name is None else [services.rooms.game(name)]


def _rules(services: Services) -> Rules:
    rules = services.settings.rules
    return Rules(
        registration=rules.registration,
        join_code=rules.join_code,
        games={name: name not in rules.closed_games for name in services.rooms.games},
        chat=rules.chat,
        shared_computers=rules.shared_computers,
    )


async def _blocklist(services: Services) -> Blocklist:
    words, names = (
        services.settings.rules.blocklist,
        await services.database.read(managing.names),
    )
    blocked = await asyncio.to_thread(server_rules.blocked_names, names, words)
    return Blocklist(words=sorted(words), names=blocked[:PAGE])
