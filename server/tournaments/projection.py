"""What a projector shows of an event, and of its series once it has finished."""

from protocol.codec import Frame
from server.rooms.events import RACE, TOURNAMENT, EventRef
from server.sessions.session import Session
from server.tournaments import series
from server.tournaments.director import TournamentDirector
from store import series as stored_series

# For `Pace`, which counts rows: what a reply costs apart from its tables.
_LEAST_ROWS = 100


async def projection(
    director: TournamentDirector, session: Session, chosen: EventRef | None
) -> Frame:
    """With none `chosen`, of whatever is on."""
    parts, read = director.parts, director.parts.database.read
    event = chosen or director.current.for_projector()
    frame: Frame = {"type": "projection", "online": len(parts.presence.by_number)}
    series_id, rows = None, _LEAST_ROWS
    if event and event.kind == TOURNAMENT:
        runner = await director.read(session, event.id)
        shown = frame["tournament"] = runner.feed.current()
        rooms = (parts.rooms.loaded.get(pairing["room"]) for pairing in shown["pairings"])
        frame["game"] = next((room.frame(None) for room in rooms if room and room.watchable), None)
    elif event and event.kind == RACE:
        race = await director.races.get(event.id)
        frame |= {"race": race.frame(race.places(), everyone=True), "items": race.items()}
        rows += len(race.racers) * (2 + len(frame["items"]) // 10)
    if event and event.kind == series.SERIES:
        series_id = event.id
    elif event and (frame.get("tournament") or frame["race"])["status"] == "finished":
        series_id = await read(stored_series.holding, event.kind, event.id)
    if series_id is not None:
        table = await series.shown(parts, await read(stored_series.load, series_id))
        frame["series"] = table.model_dump()
        rows += len(table.standings) * (1 + len(table.events) // 4)
    await parts.pace.read(session, rows)
    return frame
