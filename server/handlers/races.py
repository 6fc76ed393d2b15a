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
    RaceEveryone,
    Races,
    RaceSummary,
    StartRace,
    WatchRace,
    WithdrawFromRace,
)
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.services import Services
from server.sessions.session import MANAGER, Session
from store import races


@handles(CreateRace, Role.PLAYER)
async def create_race(services: Services, session: Session, request: CreateRace) -> Frame:
    race = await services.races.entries.open(session.account, request)
    return race.frame_for(session.number)


@handles(JoinRace, Role.PLAYER)
async def join_race(services: Services, session: Session, request: JoinRace) -> Frame:
    race = await services.races.get(request.race)
    await services.races.entries.join(race, session.account)
    return race.frame_for(session.number)


@handles(WithdrawFromRace, Role.PLAYER)
async def withdraw_from_race(services: Services, session: Session, request: WithdrawFromRace) -> Ok:
    await services.races.entries.quit(await services.races.get(request.race), session.account)
    return Ok()


@handles(StartRace, Role.PLAYER)
async def start_race(services: Services, session: Session, request: StartRace) -> Frame:
    race = await services.races.get(request.race)
    await services.races.entries.start(race, session.account)
    if session.account.role == MANAGER:
        await services.audit(session.account.name, f"started race {race.id}")
    return race.frame_for(session.number)


@handles(WatchRace, Role.PLAYER)
async def watch_race(services: Services, session: Session, request: WatchRace) -> Frame:
    race = await services.races.get(request.race)
    frame = race.frame_for(session.number)
    services.races.feed.watch(session, race)
    return frame


@handles(LeaveRace, Role.PLAYER)
async def leave_race(services: Services, session: Session, request: LeaveRace) -> Ok:
    services.races.feed.leave(session)
    return Ok()


@handles(ListStandings, Role.PLAYER)
async def list_standings(services: Services, session: Session, request: ListStandings) -> Frame:
    race = await services.races.get(request.race)
    return {"type": "standings", "race": race.id, "rows": [p.standing() for p in race.places()]}


@handles(ListRaces, Role.PLAYER)
async def list_races(services: Services, session: Session, request: ListRaces) -> Races:
    live = services.races.live
    listed = [
        RaceSummary.model_validate(
            live[row.race].summary()
            if row.race in live
            else {**row._asdict(), "seconds": row.limit_ms // 1000}
        )
        for row in await services.database.read(races.listings, request.before, PAGE)
    ]
    return Races(races=listed, next=next_before([race.race for race in listed]))


@handles(RaceEveryone, Role.MANAGER)
async def race_everyone(services: Services, session: Session, request: RaceEveryone) -> Frame:
    race = await services.races.entries.race_everyone(request)
    what = f"started race {race.id} ({request.game}) for {len(race.racers)} players"
    await services.audit(session.account.name, what)
    return race.frame_for(session.number)


@handles(AddRaceTime, Role.MANAGER)
async def add_race_time(services: Services, session: Session, request: AddRaceTime) -> Frame:
    race = await services.races.get(request.race)
    await services.races.add_time(race, request.seconds * 1000)
    await services.audit(session.account.name, f"added {request.seconds} s to race {race.id}")
    return race.frame_for(session.number)


@handles(FinishRace, Role.MANAGER)
async def finish_race(services: Services, session: Session, request: FinishRace) -> Ok:
    await services.races.call_time(await services.races.get(request.race))
    await services.audit(session.account.name, f"called time on race {request.race}")
    return Ok()


@handles(CancelRace, Role.MANAGER)
async def cancel_race(services: Services, session: Session, request: CancelRace) -> Ok:
    race = await services.races.get(request.race)
    if race.is_over:
        raise Refusal(Code.ILLEGAL, "That race is over.")
    if race.record.event:
        raise Refusal(Code.ILLEGAL, "That race is a round of a tournament. Cancel it there.")
    await services.races.cancel(race, "A manager cancelled the race.")
    await services.audit(session.account.name, f"cancelled race {race.id}")
    return Ok()
