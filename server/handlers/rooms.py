"""Opening, entering and acting in rooms."""

from protocol.base import Ok
from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.rooms import (
    Act,
    CancelRoom,
    ClaimGame,
    CreateRoom,
    JoinByCode,
    JoinRoom,
    LeaveRoom,
    ListRooms,
    Rematch,
    Rooms,
    RoomSummary,
    WatchRoom,
)
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.rooms import seating
from server.rooms.audience import can_show
from server.rooms.room import Room
from server.services import Services
from server.sessions.session import Session
from store import journal


@handles(Act, Role.PLAYER)
async def act(services: Services, session: Session, request: Act) -> Frame:
    room = session.rooms.get(request.room) or await services.rooms.get(request.room)
    return await room.act(session, request.seq, request.action)


@handles(CreateRoom, Role.PLAYER)
async def create_room(services: Services, session: Session, request: CreateRoom) -> Frame:
    if request.assignment is None:
        room = await services.opener.open(session.account, request)
    else:
        room = await services.assignments.open(session.account, request.game, request.assignment)
    return await room.join(session, session.account)


@handles(JoinRoom, Role.PLAYER)
async def join_room(services: Services, session: Session, request: JoinRoom) -> Frame:
    room = await services.rooms.get(request.room)
    if room.seat_of(session.number) is None:
        services.settings.require_game_open(room.game.name, session.number)
    return await room.join(session, session.account)


@handles(JoinByCode, Role.PLAYER)
async def join_by_code(services: Services, session: Session, request: JoinByCode) -> Frame:
    rooms: list[Room] = []

    async def exists() -> bool:
        rooms.extend(await services.rooms.find(code="".join(request.code.split()).upper()))
        return bool(rooms)

    guesser = ("room code", session.number)
    if not await services.authenticator.throttle.check(
        exists, target=guesser, address=session.address
    ):
        raise Refusal(Code.NOT_FOUND, "No room has that code.")
    room = rooms[-1]
    if room.status != "waiting":
        return room.enter(session, room.seat_of(session.number))
    services.settings.require_game_open(room.game.name, session.number)
    return await room.join(session, session.account, with_code=True)


@handles(WatchRoom, Role.PLAYER)
async def watch_room(services: Services, session: Session, request: WatchRoom) -> Frame:
    room = await services.rooms.get(request.room)
    if not room.public:
        raise Refusal(Code.FORBIDDEN, "That room can't be watched.")
    return room.enter(session, None)


@handles(LeaveRoom, Role.PLAYER)
async def leave_room(services: Services, session: Session, request: LeaveRoom) -> Ok:
    if room := session.rooms.get(request.room):
        room.leave(session)
    return Ok()


@handles(CancelRoom, Role.PLAYER)
async def cancel_room(services: Services, session: Session, request: CancelRoom) -> Ok:
    room = await services.rooms.get(request.room)
    if all(seat.account != session.number for seat in room.seats):
        raise Refusal(Code.FORBIDDEN, "You have no seat in that room.")
    what = "closed the room" if room.status == "waiting" else "left before the game began"
    if room.seat_of(session.number) is None:
        what = "declined"
    await room.cancel(f"{session.account.name} {what}.", only_if_unstarted=True)
    return Ok()


@handles(ClaimGame, Role.PLAYER)
async def claim_game(services: Services, session: Session, request: ClaimGame) -> Frame:
    room = await services.rooms.get(request.room)
    return await room.claim(session)


@handles(Rematch, Role.PLAYER)
async def rematch(services: Services, session: Session, request: Rematch) -> Frame:
    finished = await services.rooms.get(request.room)
    room = await services.opener.rematch(session.account, finished)
    return await room.join(session, session.account)


@handles(ListRooms, Role.PLAYER)
async def list_rooms(services: Services, session: Session, request: ListRooms) -> Rooms:
    listings = await services.database.read(
        journal.listings_of,
        session.number,
        finished=request.finished,
        game=request.game,
        before=request.before,
        limit=PAGE,
    )
    await services.pace.read(session, 2 * len(listings))
    rooms = [
        RoomSummary.model_validate({**row._asdict(), "players": seating.players_of(row.seats)})
        for row in listings
        if can_show(session, services.rooms.games.get(row.game), len(row.seats))
    ]
    return Rooms(rooms=rooms, next=next_before([row.room for row in listings]))
