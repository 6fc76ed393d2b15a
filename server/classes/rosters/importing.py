"""Carrying out an import, in one transaction."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from server.classes.rosters.plan import Plan, Step, plan
from server.classes.rosters.reader import Roster
from server.classes.rosters.summary import require_sound
from server.classes.slips import Batch, Secret
from server.games.registry import LISTED_GAME
from server.sessions.session import MANAGER, PLAYER, Session
from server.settings import Settings
from store import accounts, groups, ledger, rosters
from store.database import Database
from store.transaction import Transaction


async def import_roster(
    database: Database,
    settings: Settings,
    session: Session,
    roster: Roster,
    batch: Batch,
    skip_bad_rows: bool,
) -> Plan:
    """What was done. The PINs are hashed first, since that is slow."""
    made: dict[str, Secret] = {}
    while True:
        planned = await database.read(_sound_plan, roster, skip_bad_rows)
        if not any(step.changes or step.brings_id for step in planned.steps):
            return planned
        wanting = _wanting(planned.steps, made)
        secrets = await batch.make(session, [step.person.manager for step in wanting])
        made.update(zip((step.person.place.key for step in wanting), secrets, strict=True))
        if done := await settings.change_groups(_carry_out, roster, skip_bad_rows, batch.id, made):
            return done


def _sound_plan(connection: Transaction, roster: Roster, skip_bad_rows: bool) -> Plan:
    planned = plan(connection, roster)
    require_sound(planned, skip_bad_rows)
    return planned


def _wanting(steps: Sequence[Step], made: Mapping[str, Secret]) -> list[Step]:
    return [step for step in steps if step.slip and step.person.place.key not in made]


def _carry_out(
    connection: Transaction,
    roster: Roster,
    skip_bad_rows: bool,
    batch: bytes,
    made: Mapping[str, Secret],
) -> Plan | None:
    """None, with nothing changed, if accounts changed meanwhile so that more PINs are needed."""
    planned = _sound_plan(connection, roster, skip_bad_rows)
    if _wanting(planned.steps, made):
        return None
    # By place, so that the first group in a person's row is the first that they join.
    joining: dict[tuple[int, str], list[int]] = defaultdict(list)
    # Those who bring a number come first, so that it is given to nobody else.
    for step in sorted(planned.steps, key=lambda step: step.number is None):
        if step.changes or step.brings_id:
            secret = made[step.person.place.key] if step.slip else None
            number = _take(connection, step, batch, secret)
            for place_and_group in enumerate(step.joins):
                joining[place_and_group].append(number)
    for (_, group), numbers in sorted(joining.items()):
        groups.add(connection, groups.ensure(connection, group), numbers)
    return planned


def _take(connection: Transaction, step: Step, batch: bytes, secret: Secret | None) -> int:
    person = step.person
    columns = {"password_hash" if person.manager else "pin_hash": secret.hash} if secret else {}
    if step.account is None:
        role = MANAGER if person.manager else PLAYER
        number = accounts.create(
            connection, step.name, role, None, number=step.number, **columns
        ).number
    else:
        number = step.account.number
        if columns:
            accounts.change(connection, number, **columns)
    rosters.enrol(connection, number, person.name.key, person.number, person.school_id)
    if secret:
        rosters.put_slip(connection, number, batch, *secret)
    for level, score in step.scores.items():
        ledger.set_opening_total(connection, number, LISTED_GAME, level, score)
    return number
