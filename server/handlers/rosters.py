"""Class lists, slips, reports and exports."""

from collections.abc import Mapping, Sequence
from typing import Any

from protocol.errors import Code, Refusal
from protocol.rosters import (
    Group,
    GroupResults,
    Groups,
    Imported,
    ImportPlayers,
    ListedPlayer,
    ListedResult,
    ListGroupResults,
    ListGroups,
    ListReport,
    ListSlips,
    MissedWord,
    NewSlips,
    Record,
    Report,
    Slips,
    SlipsMade,
)
from protocol.text import name_key, printable
from server.classes.importing import import_roster, summary
from server.classes.plan import plan
from server.classes.reader import read_roster
from server.classes.slips import Batch, replace_pins
from server.games.registry import LISTED_GAME, LISTED_LEVELS
from server.handlers.base import Role, handles
from server.handlers.managing import page_of
from server.services import Services
from server.sessions.session import Session
from store import accounts, rosters, tallies

# Longer than other pages, since an export wants them all.
_EXPORT_PAGE = 1000
_MISSED_WORDS = 15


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
    steps = await import_roster(services.database, session, roster, _batch(services, request.key))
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


@handles(NewSlips, Role.MANAGER, slow=True)
async def new_slips(services: Services, session: Session, request: NewSlips) -> SlipsMade:
    manager, batch = session.account.name, _batch(services, request.key)
    group = await _group_named(services, request.group)
    numbers = await services.database.read(
        rosters.numbers_in, group, never_signed_in=request.never_signed_in
    )
    made = dict(zip(numbers, await batch.make(session, [False] * len(numbers)), strict=True))
    if changed := await services.database.write(replace_pins, batch.id, made):
        for account in changed:
            services.presence.refresh(account)
        whose = f"the players of {group}" if group else "the players"
        await services.audit(manager, f"gave new PINs to {len(changed)} of {whose}")
    return SlipsMade(slips=len(numbers))


@handles(ListSlips, Role.MANAGER)
async def list_slips(services: Services, session: Session, request: ListSlips) -> Slips:
    slips, end = await _batch(services, request.key).slips(), request.start + _EXPORT_PAGE
    return Slips(
        slips=slips[request.start : end],
        server_name=services.name,
        next=end if end < len(slips) else None,
    )


@handles(ListGroups, Role.MANAGER)
async def list_groups(services: Services, session: Session, request: ListGroups) -> Groups:
    page, following = page_of(await services.database.read(rosters.groups), request.start)
    return Groups(groups=[Group(name=name, players=size) for name, size in page], next=following)


@handles(ListReport, Role.MANAGER)
async def list_report(services: Services, session: Session, request: ListReport) -> Report:
    read, group = services.database.read, await _group_named(services, request.group)
    rows = await read(rosters.players_with_tallies, group, request.start, _EXPORT_PAGE + 1)
    lost = [] if request.start else await read(rosters.most_lost, group, LISTED_GAME, _MISSED_WORDS)
    return Report(
        players=[_listed(*row) for row in rows[:_EXPORT_PAGE]],
        missed=[MissedWord(word=word, missed=times, played=of) for word, times, of in lost],
        next=rows[-1][0].number if len(rows) > _EXPORT_PAGE else None,
    )


@handles(ListGroupResults, Role.MANAGER)
async def list_group_results(
    services: Services, session: Session, request: ListGroupResults
) -> GroupResults:
    group, games = await _group_named(services, request.group), list(services.rooms.games)
    rows = await services.database.read(rosters.results, group, games, request.before, _EXPORT_PAGE)
    return GroupResults(
        results=[ListedResult(group=row.group_name, **row._asdict()) for row in rows],
        next=rows[-1].id if len(rows) == _EXPORT_PAGE else None,
    )


def _batch(services: Services, key: str) -> Batch:
    return Batch(services.database, services.authenticator, services.identity, key)


async def _group_named(services: Services, typed: str | None) -> str | None:
    if typed is None:
        return None
    names = [name for name, _ in await services.database.read(rosters.groups)]
    for name in names:
        if name_key(name) == name_key(typed):
            return name
    others = f" The groups are {', '.join(names[:20])}." if names else ""
    raise Refusal(Code.NOT_FOUND, f"There is no group called {printable(typed)}.{others}")


def _listed(player: Any, counts: Mapping[str, Sequence[tallies.Count]]) -> ListedPlayer:
    listed = counts.get(LISTED_GAME, ())
    return ListedPlayer(
        number=player.number,
        name=player.name,
        group=player.group_name,
        totals={
            level: tallies.totals([count for count in listed if count.level == level]).total
            for level in LISTED_LEVELS
        },
        records={
            game: Record(games=totals.games, won=totals.won, average=totals.average)
            for game in sorted(counts)
            if (totals := tallies.totals(counts[game])).average is not None
        },
    )
