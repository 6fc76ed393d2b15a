"""Opening, joining, watching and running races."""

from protocol.base import Ok
from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.races import (
    AddRaceTime,
    CancelRace,
    CreateRace,
    FinishRace,
    JoinRace,
    LeaveRace,
    ListRaces,
    ListStandings,
    ListWhoIsHere,
    RaceEveryone,
    RaceGroup,
    Races,
    RaceSummary,
    ShowRaceResults,
    StartRace,
    WatchRace,
    WhoIsHere,
    WithdrawFromRace,
)
from protocol.solo import SoloChoice
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.races.race import Race
from server.services import Services
from server.sessions.session import MANAGER, Session
from server.tournaments import qualifying
from store import races
from store.races import RaceRecord


@handles(CreateRace, Role.PLAYER)
async def create_race(services: Services, session: Session, request: CreateRace) -> Frame:
    await services.pace.change(session)
    race = await services.races.entries.open(session.account, request)
    return race.frame_for(session.number)


@handles(JoinRace, Role.PLAYER)
async def join_race(services: Services, session: Session, request: JoinRace) -> Frame:
    await services.pace.change(session)
    race = await services.races.get(request.race)
    await services.races.entries.join(race, session.account)
    return race.frame_for(session.number)


@handles(WithdrawFromRace, Role.PLAYER)
async def withdraw_from_race(services: Services, session: Session, request: WithdrawFromRace) -> Ok:
    race = await _race(services, session, request.race)
    await services.races.entries.quit(race, session.account)
    return Ok()


@handles(StartRace, Role.PLAYER)
async def start_race(services: Services, session: Session, request: StartRace) -> Frame:
    await services.pace.change(session)
    race = await services.races.get(request.race)
    await services.races.entries.start(race, session.account)
    if session.account.role == MANAGER:
        await services.audit.note(session.account.name, f"started race {race.id}")
    return race.frame_for(session.number)


@handles(WatchRace, Role.PLAYER)
async def watch_race(services: Services, session: Session, request: WatchRace) -> Frame:
    race = await _race(services, session, request.race)
    frame = race.frame_for(session.number, everyone=request.everyone)
    services.races.feed.watch(session, race, everyone=request.everyone)
    return frame


@handles(LeaveRace, Role.PLAYER)
async def leave_race(services: Services, session: Session, request: LeaveRace) -> Ok:
    services.races.feed.leave(session)
    return Ok()


@handles(ListStandings, Role.PLAYER)
async def list_standings(services: Services, session: Session, request: ListStandings) -> Frame:
    race = await _race(services, session, request.race)
    return {"type": "standings", "race": race.id, "rows": [p.standing() for p in race.places()]}


@handles(ShowRaceResults, Role.PLAYER)
async def show_results(services: Services, session: Session, request: ShowRaceResults) -> Frame:
    race = await _race(services, session, request.race)
    return {
        "type": "race_results",
        "race": race.summary(),
        "rows": [place.standing() for place in race.places()],
        "items": race.items(session.number, with_names=session.account.role == MANAGER),
    }


@handles(ListRaces, Role.PLAYER)
async def list_races(services: Services, session: Session, request: ListRaces) -> Races:
    live, which = services.races.live, (session.number, request.mine, request.before, PAGE)
    rows = await services.database.read(races.listings, *which)
    await services.pace.read(session, len(rows))
    listed = [
        RaceSummary.model_validate(
            live[row.race].summary()
            if row.race in live
            else {**row._asdict(), "seconds": row.limit_ms // 1000}
        )
        for row in rows
    ]
    return Races(races=listed, next=next_before([race.race for race in listed]))


@handles(RaceEveryone, Role.MANAGER)
async def race_everyone(services: Services, session: Session, request: RaceEveryone) -> Frame:
    choice = SoloChoice(level=request.level)
    everyone = RaceGroup(game=request.game, choice=choice, seconds=request.seconds)
    return await _start_for_group(services, session, everyone)


@handles(RaceGroup, Role.MANAGER)
async def race_group(services: Services, session: Session, request: RaceGroup) -> Frame:
    return await _start_for_group(services, session, request)


@handles(ListWhoIsHere, Role.MANAGER)
async def who_is_here(services: Services, session: Session, request: ListWhoIsHere) -> WhoIsHere:
    _, invited = await _invited(services, request)
    return await services.races.entries.who_is_here(invited)


@handles(AddRaceTime, Role.MANAGER)
async def add_race_time(services: Services, session: Session, request: AddRaceTime) -> Frame:
    race = await services.races.get(request.race)
    await services.races.add_time(race, request.seconds * 1000)
    await services.audit.note(session.account.name, f"added {request.seconds} s to race {race.id}")
    return race.frame_for(session.number)


@handles(FinishRace, Role.MANAGER)
async def finish_race(services: Services, session: Session, request: FinishRace) -> Ok:
    await services.races.call_time(await services.races.get(request.race))
    await services.audit.note(session.account.name, f"called time on race {request.race}")
    return Ok()


@handles(CancelRace, Role.MANAGER)
async def cancel_race(services: Services, session: Session, request: CancelRace) -> Ok:
    race = await services.races.get(request.race)
    if race.is_over:
        raise Refusal(Code.ILLEGAL, "That race is over.")
    if race.record.event:
        raise Refusal(Code.ILLEGAL, "That race is a round of a tournament. Cancel it there.")
    await services.races.cancel(race, "A manager cancelled the race.")
    await services.audit.note(session.account.name, f"cancelled race {race.id}")
    return Ok()


async def _race(services: Services, session: Session, race_id: int) -> Race:
    """For a reply whose cost grows with the field."""
    race = await services.races.get(race_id)
    items = len(race.record.labels or ())
    await services.pace.read(session, len(race.racers) * (2 + items // 10))
    return race


async def _invited(
    services: Services, request: RaceGroup | ListWhoIsHere
) -> tuple[str | None, list[int]]:
    """What they are called, and their numbers. Nobody in particular means everyone."""
    if request.earlier:
        name, best = await qualifying.best_of(services.tournaments, request.earlier)
        numbers = [each.account for each in best if each.account]
    elif request.group is not None:
        group = services.settings.group_named(request.group)
        name, numbers = group.name, sorted(group.members)
    else:
        return None, []
    if not numbers:
        raise Refusal(Code.ILLEGAL, f"There is no player in {name}.")
    return name, numbers


async def _start_for_group(services: Services, session: Session, request: RaceGroup) -> Frame:
    name, invited = await _invited(services, request)
    limit_ms = request.seconds * 1000
    record = RaceRecord(request.game, "", limit_ms, "open", group_name=name, invited=invited)
    race = await services.races.entries.start_for_group(record, request.choice)
    what = f"started race {race.id} ({request.game}) for {len(race.racers)} players"
    await services.audit.note(session.account.name, what)
    return race.frame_for(session.number)
