"""All that a projector shows, for a connection that need not have signed in."""

from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.events import ShowProjection
from server.handlers.base import Role, handles
from server.handlers.directions import how_to_join
from server.rooms.events import RACE, TOURNAMENT, EventRef
from server.services import Services
from server.sessions.session import Session
from server.tournaments import series
from store import series as stored_series

_ROWS_FOR_THE_REST = 100


@handles(ShowProjection, Role.ANYONE)
async def show(services: Services, session: Session, request: ShowProjection) -> Frame:
    await _admit(services, session, request.code)
    parts = services.tournaments.parts
    chosen = EventRef.parse(request.event) if request.event else None
    event = chosen or services.tournaments.current.for_projector()
    frame: Frame = {"type": "projection", "online": len(services.presence.by_number)}
    series_id, rows = None, _ROWS_FOR_THE_REST
    if event and event.kind == TOURNAMENT:
        runner = await services.tournaments.read(session, event.id)
        shown = frame["tournament"] = runner.feed.current()
        rooms = (services.rooms.loaded.get(pairing["room"]) for pairing in shown["pairings"])
        frame["game"] = next((room.frame(None) for room in rooms if room and room.watchable), None)
    elif event and event.kind == RACE:
        race = await services.races.get(event.id)
        frame |= {"race": race.frame(race.places(), everyone=True), "items": race.items()}
        rows += len(race.racers) * (2 + len(frame["items"]) // 10)
    if event and event.kind == series.SERIES:
        series_id = event.id
    elif event and (frame.get("tournament") or frame["race"])["status"] == "finished":
        series_id = await services.database.read(stored_series.holding, event.kind, event.id)
    if series_id is not None:
        table = await series.shown(
            parts, await services.database.read(stored_series.load, series_id)
        )
        frame["series"] = table.model_dump()
        rows += len(table.standings) * (1 + len(table.events) // 4)
    frame["directions"] = dict(await how_to_join(services.name))
    await parts.pace.read(session, rows)
    return frame


async def _admit(services: Services, session: Session, code: str | None) -> None:
    """It shows players' names, so it asks of a stranger what registering would."""
    rules = services.settings.rules
    if session.signed_in or session.projector:
        return
    if rules.registration == "closed" and not session.on_host:
        raise Refusal(
            Code.FORBIDDEN,
            "Registration is closed, so run the projector on the host, or as a manager.",
        )
    if rules.registration == "code" and not session.on_host:
        await services.authenticator.require_code(session, code, rules.join_code)
    session.projector = True
