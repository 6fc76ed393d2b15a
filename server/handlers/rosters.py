"""Importing a class list."""

import asyncio
from collections.abc import Sequence

from protocol.rosters import (
    Imported,
    ImportPlayers,
)
from server.classes.rosters.importing import import_roster
from server.classes.rosters.plan import Step
from server.classes.rosters.reader import read_roster
from server.classes.rosters.summary import preview, summarise
from server.files.previews import AS_GUESSED
from server.handlers.base import Role, handles
from server.handlers.slips import batch_of
from server.services import Services
from server.sessions.session import Session
from store import accounts


@handles(ImportPlayers, Role.MANAGER, slow=True)
async def import_players(services: Services, session: Session, request: ImportPlayers) -> Imported:
    manager = session.account.name
    transfer = services.uploads.get(session, request.upload)
    file = transfer.whole()
    if request.key is not None:
        services.uploads.drop(session)
    roster = await services.workers.files.run(
        read_roster,
        file.data,
        request.accounts_file,
        request.group,
        services.settings.rules.blocklist,
        request.reading or AS_GUESSED,
    )
    if request.key is None:
        reply, transfer.contents = await services.database.read(
            preview, roster, request.skip_bad_rows
        )
        return reply
    batch = batch_of(services, request.key)
    planned = await import_roster(
        services.database, services.settings, session, roster, batch, request.skip_bad_rows
    )
    done = (await asyncio.to_thread(summarise, planned)).reply
    if done.added or done.changed:
        what = f"imported {file.name}: {done.added} added, {done.changed} changed"
        await services.audit.note(manager, what)
    await _follow_changes(services, manager, [step for step in planned.steps if step.changes])
    return done


async def _follow_changes(services: Services, manager: str, steps: Sequence[Step]) -> None:
    for step in steps:
        if step.person.manager:
            await services.audit.note(manager, f"made {step.person.name.shown} a manager")
    changed = {step.number for step in steps}
    for number in [number for number in services.presence.by_number if number in changed]:
        if account := await services.database.read(accounts.get, number):
            services.presence.refresh(account)
