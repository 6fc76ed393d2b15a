"""Saving, loading and reviewing games of the cube."""

import time

from protocol import cube
from protocol.base import Ok
from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.text import name_key, printable, tidy_name
from server.errors import found
from server.games.cube import jobs, savefile
from server.games.cube.advice import Advice
from server.games.cube.dealer import ContinueCube
from server.games.cube.game import GAME
from server.games.cube.position import playable_after
from server.games.cube.state import Cube
from server.games.cube.view import winner_name
from server.handlers.base import Role, handles
from server.rooms.room import Room
from server.services import Services
from server.sessions.session import Session
from store import accounts, saved_games

MOST_SAVES = 100


@handles(cube.SaveGame, Role.PLAYER)
async def save_game(services: Services, session: Session, request: cube.SaveGame) -> Ok:
    name = tidy_name(printable(request.name))
    if not 1 <= len(name) <= cube.MAX_SAVE_NAME:
        raise Refusal(Code.BAD_NAME, f"A save's name has 1 to {cube.MAX_SAVE_NAME} characters.")
    game = await _as_saved(services, session, request.room)
    save = saved_games.Save(
        name_key(name), name, game.summary, savefile.write(game), int(time.time())
    )
    match await services.database.write(
        saved_games.keep, session.number, save, replace=request.replace, most=MOST_SAVES
    ):
        case "name_taken":
            raise Refusal(Code.NAME_TAKEN, f'You already have a save called "{name}".')
        case "full":
            raise Refusal(Code.RATE_LIMITED, f"You have {MOST_SAVES} saves. Delete one first.")
    return Ok()


@handles(cube.ExportGame, Role.PLAYER)
async def export_game(
    services: Services, session: Session, request: cube.ExportGame
) -> cube.GameFile:
    return cube.GameFile(text=savefile.write(await _as_saved(services, session, request.room)))


@handles(cube.ListSaves, Role.PLAYER)
async def list_saves(services: Services, session: Session, request: cube.ListSaves) -> cube.Saves:
    saves = await services.database.read(saved_games.newest_first, session.number)
    await services.pace.read(session, len(saves))
    return cube.Saves(saves=[cube.Save.model_validate(save._asdict()) for save in saves])


@handles(cube.DeleteSave, Role.PLAYER)
async def delete_save(services: Services, session: Session, request: cube.DeleteSave) -> Ok:
    if not await services.database.write(saved_games.remove, session.number, _key(request.name)):
        raise Refusal(Code.NOT_FOUND, "There is no such save.")
    return Ok()


@handles(cube.LoadGame, Role.PLAYER)
async def load_game(services: Services, session: Session, request: cube.LoadGame) -> Frame:
    game = await _saved(services, session, request)
    opponent = request.opponent or game.opponent
    side, invite = game.side, None
    if game.opponent == "human":
        # Either player may load it, and gets their own side back.
        keys = [name_key(name) for name in game.players]
        if (own := name_key(session.account.name)) in keys:
            side = cube.SIDES[keys.index(own)]
            other = await services.database.read(accounts.find, keys[side == "O"])
            if other and other.number != session.number and opponent == "human":
                invite = other.name
    guard = services.rooms.advice
    advised = opponent == "computer"
    marks = await guard.check(GAME, session.number, Advice(game.moves)) if advised else {}
    options = ContinueCube(
        moves=game.moves,
        opponent=opponent,
        level=request.level or game.level,
        side=request.side or side,
        invite=invite,
        key=request.key,
    )
    room = await services.opener.open(session.account, options)
    await services.tasks.see_through(lambda: guard.mark(marks))
    return await room.join(session, session.account)


@handles(cube.ReviewGame, Role.PLAYER, slow=True)
async def review_game(
    services: Services, session: Session, request: cube.ReviewGame
) -> cube.Review:
    services.rooms.require_help_open(session.number)
    room = await _cube_room(services, request.room)
    if not room.public and session not in room.audience.seats:
        room.require_seat(session.number)
    state: Cube = room.state
    if state.ending is None:
        raise Refusal(Code.ILLEGAL, "Only a game that was played to its end can be reviewed.")
    marks = await services.rooms.advice.check(GAME, session.number, Advice(state.moves))
    findings = await services.cache.get(
        (jobs.findings, state.moves),
        lambda: services.workers.search.run(jobs.findings, state.moves, owner=session.number),
    )
    await services.rooms.advice.mark(marks)
    return cube.Review(
        players=room.listing().players,
        moves=list(state.moves),
        winner=winner_name(state),
        ending=state.ending.value,
        findings=findings,
    )


@handles(cube.AnalysePosition, Role.PLAYER, slow=True)
async def analyse_position(
    services: Services, session: Session, request: cube.AnalysePosition
) -> cube.Outlook:
    services.rooms.require_help_open(session.number)
    board = playable_after(request.moves)
    marks = await services.rooms.advice.check(GAME, session.number, Advice(tuple(request.moves)))
    outlook = await services.workers.search.run(jobs.outlook, board, owner=session.number)
    await services.rooms.advice.mark(marks)
    return outlook


def _key(name: str) -> str:
    return name_key(printable(name))


async def _cube_room(services: Services, room_id: int) -> Room:
    room = await services.rooms.get(room_id)
    if not isinstance(room.state, Cube):
        raise Refusal(Code.BAD_REQUEST, "That room is not a game of the cube.")
    return room


async def _as_saved(services: Services, session: Session, room_id: int) -> savefile.SavedGame:
    room = await _cube_room(services, room_id)
    seat = room.require_seat(session.number)
    if room.status != "playing":
        raise Refusal(Code.ILLEGAL, "Only a game in play can be saved.")
    state: Cube = room.state
    noughts, crosses = (player.name for player in room.listing().players if player)
    return savefile.SavedGame(
        (noughts, crosses), state.terms.opponent, state.terms.level, cube.SIDES[seat], state.moves
    )


async def _saved(
    services: Services, session: Session, request: cube.LoadGame
) -> savefile.SavedGame:
    if [request.name, request.data, request.moves].count(None) != 2:
        raise Refusal(Code.BAD_REQUEST, "Give one of a save's name, a file's data, or moves.")
    if request.moves is not None:
        playable_after(request.moves)
        side = cube.SIDES[len(request.moves) % 2]
        return savefile.SavedGame(cube.SIDES, "computer", None, side, tuple(request.moves))
    data = request.data
    if data is None:
        key = _key(request.name or "")
        save = await services.database.read(saved_games.find, session.number, key)
        data = found(save, "save").text.encode()
    savefile.check_size(data)
    return await services.workers.dealing.run(savefile.read, data, owner=session.number)
