"""The best of an earlier event, to be entered in a new one."""

from protocol.errors import Code, Refusal
from protocol.races import Earlier
from server.rooms.events import RACE, TOURNAMENT, EventRef
from server.tournaments import series
from server.tournaments.director import TournamentDirector
from store import accounts
from store import series as stored_series
from store.tournaments import Entrant


async def best_of(
    director: TournamentDirector, earlier: Earlier, *, computers: bool = False
) -> tuple[str, list[Entrant]]:
    """What they are called, and themselves, seeded by place. Banned players are passed over."""
    event, read = EventRef.parse(earlier.event), director.parts.database.read
    finished = True
    if event.kind == TOURNAMENT:
        snapshot = (await director.get(event.id)).feed.snapshot
        state = snapshot.state
        name, finished = state.name, state.status == "finished"
        ranked = [state.entrants[line.entrant] for line in snapshot.standings if line.place]
        order = [entrant for entrant in ranked if computers or not entrant.computer]
    elif event.kind == RACE:
        race = await director.races.get(event.id)
        name, finished = f"race {race.id}", race.status == "finished"
        order = [Entrant(0, place.number) for place in race.places() if place.took_part]
    else:
        table = await series.shown(director.parts, await read(stored_series.load, event.id))
        name, order = table.name, [Entrant(0, row.number) for row in table.standings]
    if not finished:
        raise Refusal(Code.ILLEGAL, f"That {event.kind} has not finished.")
    numbers = [entrant.account for entrant in order if entrant.account]
    allowed = {account.number for account in await read(accounts.not_banned, numbers)}
    best = [each for each in order if each.computer or each.account in allowed][: earlier.top]
    seeds = [Entrant(i, each.account, each.computer, seed=i + 1) for i, each in enumerate(best)]
    return f"the top {len(seeds)} of {name}", seeds
