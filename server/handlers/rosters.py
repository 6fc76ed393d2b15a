"""Importing a class list."""

from protocol.rosters import (
    Imported,
    ImportPlayers,
)
from server.classes.rosters.importing import import_roster, summary
from server.classes.rosters.plan import plan
from server.classes.rosters.reader import read_roster
from server.handlers.base import Role, handles
from server.handlers.slips import batch_of
from server.services import Services
from server.sessions.session import Session
from store import accounts


@handles(ImportPlayers, Role.MANAGER, slow=True)
async def import_players(services: Services, session: Session, request: ImportPlayers) -> Imported:
    manager = session.account.name
    file = services.uploads.take(session, request.upload)
    blocklist = services.settings.rules.blocklist
    roster = await services.workers.files.run(
        read_roster, file.data, request.accounts_file, request.group, blocklist
    )
    if request.key is None:
        return summary(roster, await services.database.read(plan, roster.people))
    steps = await import_roster(services.database, session, roster, batch_of(services, request.key))
    done = summary(roster, steps)
    if done.added or done.changed:
        await services.audit(
            manager, f"imported {file.name}: {done.added} added, {done.changed} changed"
        )
    for step in steps:
        if step.person.manager and step.changes:
            await services.audit(manager, f"made {step.person.name.shown} a manager")
    changed = {step.number for step in steps if step.changes}
    for number in [number for number in services.presence.by_number if number in changed]:
        if account := await services.database.read(accounts.get, number):
            services.presence.refresh(account)
    return done
