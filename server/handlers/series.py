"""Series of tournaments and races."""

from protocol import series as wire
from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.series import Series
from protocol.tournaments import MAX_NAME
from server.accounts.names import checked_label
from server.errors import found
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.rooms.events import RACE, TOURNAMENT, EventRef
from server.services import Services
from server.sessions.session import Session
from server.tournaments.series import shown
from store import series


@handles(wire.ListSeries, Role.PLAYER)
async def list_series(
    services: Services, session: Session, request: wire.ListSeries
) -> wire.SeriesList:
    rows = await services.database.read(series.listings, request.before, PAGE)
    await services.pace.read(session, len(rows))
    listed = [wire.SeriesSummary(**row._asdict()) for row in rows]
    return wire.SeriesList(series=listed, next=next_before([row.series for row in rows]))


@handles(wire.ShowSeries, Role.PLAYER)
async def show(services: Services, session: Session, request: wire.ShowSeries) -> Series:
    parts = services.tournaments.parts
    record = found(await services.database.read(series.load, request.series), "series")
    await services.pace.query(session, 50 + sum(len(event.placings) for event in record.events))
    return await shown(parts, record)


@handles(wire.CreateSeries, Role.MANAGER)
async def create(services: Services, session: Session, request: wire.CreateSeries) -> Series:
    values = request.model_dump() | {"name": _checked_name(request.name)}
    record = await services.database.write(series.create, session.account.name, values)
    return await shown(services.tournaments.parts, record)


@handles(wire.EditSeries, Role.MANAGER)
async def edit(services: Services, session: Session, request: wire.EditSeries) -> Series:
    values = request.model_dump(exclude={"series"}, exclude_none=True)
    if request.name is not None:
        values["name"] = _checked_name(request.name)
    manager = session.account.name
    record = await services.database.write(series.edit, manager, request.series, values)
    return await shown(services.tournaments.parts, record)


@handles(wire.AddToSeries, Role.MANAGER)
async def add(services: Services, session: Session, request: wire.AddToSeries) -> Series:
    manager, event = session.account.name, _event(request)
    record = found(await services.database.read(series.load, request.series), "series")
    if len(record.events) >= wire.MAX_EVENTS:
        raise Refusal(Code.FORBIDDEN, f"A series holds at most {wire.MAX_EVENTS} events.")
    if event.kind == TOURNAMENT:
        await services.tournaments.get(event.id)
    elif (await services.races.get(event.id)).status == "open":
        raise Refusal(Code.ILLEGAL, "That race has not started.")
    added = await services.database.write(series.add, manager, record.id, event.kind, event.id)
    return await shown(services.tournaments.parts, added)


@handles(wire.RemoveFromSeries, Role.MANAGER)
async def remove(services: Services, session: Session, request: wire.RemoveFromSeries) -> Series:
    event = _event(request)
    which = session.account.name, request.series, event.kind, event.id
    return await shown(
        services.tournaments.parts, await services.database.write(series.remove, *which)
    )


@handles(wire.DeleteSeries, Role.MANAGER)
async def delete(services: Services, session: Session, request: wire.DeleteSeries) -> Ok:
    found(
        await services.database.write(series.drop, session.account.name, request.series), "series"
    )
    return Ok()


def _checked_name(typed: str) -> str:
    return checked_label(typed, "a series", MAX_NAME)


def _event(request: wire.AddToSeries) -> EventRef:
    event = EventRef.parse(request.event)
    if event.kind not in (TOURNAMENT, RACE):
        raise Refusal(Code.BAD_REQUEST, "A series holds tournaments and races.")
    return event
