"""Carrying out an import, in one transaction."""

from collections.abc import Mapping, Sequence

from protocol.rosters import Imported
from server.classes.rosters.plan import Step, plan
from server.classes.rosters.reader import Person, Roster
from server.classes.slips import Batch, Secret
from server.games.registry import LISTED_GAME
from server.sessions.session import MANAGER, PLAYER, Session
from store import accounts, ledger, rosters
from store.database import Database

_NOTES_SHOWN = 200


async def import_roster(
    database: Database, session: Session, roster: Roster, batch: Batch
) -> list[Step]:
    """What was done. The PINs are hashed first, since that is slow."""
    made: dict[str, Secret] = {}
    while True:
        steps = await database.read(plan, roster.people)
        if not any(step.changes for step in steps):
            return steps
        wanting = _wanting(steps, made)
        secrets = await batch.make(session, [person.manager for person in wanting])
        made.update(zip((person.name.key for person in wanting), secrets, strict=True))
        if done := await database.write(_carry_out, roster.people, batch.id, made):
            return done


def summary(roster: Roster, steps: Sequence[Step]) -> Imported:
    # New managers first: nobody must be made one unnoticed.
    ordered = sorted(steps, key=lambda step: not step.person.manager)
    notes = [*(note for step in ordered for note in step.notes), *roster.notes]
    if more := notes[_NOTES_SHOWN:]:
        notes[_NOTES_SHOWN:] = [f"And {len(more):,} more notes."]
    added = sum(step.account is None for step in steps)
    unchanged = sum(not step.changes for step in steps)
    return Imported(
        added=added,
        changed=len(steps) - added - unchanged,
        unchanged=unchanged,
        slips=sum(step.slip for step in steps),
        notes=notes,
    )


def _wanting(steps: Sequence[Step], made: Mapping[str, Secret]) -> list[Person]:
    return [step.person for step in steps if step.slip and step.person.name.key not in made]


def _carry_out(
    connection: rosters.Transaction,
    people: Sequence[Person],
    batch: bytes,
    made: Mapping[str, Secret],
) -> list[Step] | None:
    """None, with nothing changed, if accounts changed meanwhile so that more PINs are needed."""
    steps = plan(connection, people)
    if _wanting(steps, made):
        return None
    # Those who bring a number come first, so that it is given to nobody else.
    for step in sorted(steps, key=lambda step: step.number is None):
        if step.changes:
            _take(connection, step, batch, made[step.person.name.key] if step.slip else None)
    return steps


def _take(connection: rosters.Transaction, step: Step, batch: bytes, secret: Secret | None) -> None:
    person = step.person
    columns: dict[str, object] = {"group_name": step.group} if step.group else {}
    if secret:
        columns["password_hash" if person.manager else "pin_hash"] = secret.hash
    if step.account is None:
        role = MANAGER if person.manager else PLAYER
        number = accounts.create(
            connection, person.name, role, None, number=step.number, **columns
        ).number
    else:
        number = step.account.number
        if columns:
            accounts.change(connection, number, **columns)
    rosters.enrol(connection, number, person.name.key, person.number)
    if secret:
        rosters.put_slip(connection, number, batch, *secret)
    for level, score in step.scores.items():
        ledger.set_opening_total(connection, number, LISTED_GAME, level, score)
