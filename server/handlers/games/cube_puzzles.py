"""Puzzles from a player's own games of the cube."""

from protocol.codec import Frame
from protocol.cube import LEVELS, PEOPLE
from protocol.cube_puzzles import RetryMistake
from protocol.errors import Code, Refusal
from server.games.cube.advice import Advice
from server.games.cube.game import GAME
from server.games.cube.puzzles.dealer import RetryMissedWin
from server.games.cube.puzzles.jobs import missed_wins
from server.games.cube.puzzles.run import Dealt
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE
from server.services import Services
from server.sessions.session import Session
from store import history

GAMES_SEARCHED = 20


@handles(RetryMistake, Role.PLAYER)
async def retry_mistake(services: Services, session: Session, request: RetryMistake) -> Frame:
    await services.pace.query(session, PAGE)
    services.rooms.require_help_open(session.number)
    missed = await _next_mistake(services, session.number)
    marks = await services.rooms.advice.check(GAME, session.number, Advice(missed.moves))
    room = await services.opener.open(session.account, RetryMissedWin(missed=missed))
    await services.tasks.see_through(lambda: services.rooms.advice.mark(marks))
    return await room.join(session, session.account)


async def _next_mistake(services: Services, player: int) -> Dealt:
    """The latest that has not been retried; or else the one that was failed longest ago."""
    context = services.dealing.context(GAME, player)
    retried = await context.met([player])
    by_label = {}
    for room_id in await services.database.read(
        history.recent_rooms, player, GAME.name, (PEOPLE, *LEVELS), GAMES_SEARCHED
    ):
        room = await services.rooms.get(room_id)
        # The moves of a loaded game may be anyone's.
        if room.state.terms.loaded:
            continue
        seat = room.require_seat(player)
        for missed in await context.compute(missed_wins, room.id, room.state.moves, seat):
            if missed.label not in retried:
                return missed
            by_label[missed.label] = missed
    failed = [label for label in await context.lost() if label in by_label]
    if not failed:
        message = f"You have no missed win left to retry in your last {GAMES_SEARCHED} games."
        raise Refusal(Code.NOT_FOUND, message)
    return by_label[failed[-1]]
