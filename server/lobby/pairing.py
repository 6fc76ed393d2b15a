"""Quick pairing: the first to ask waits in an ordinary room, and the next takes its seat."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

from pydantic import ValidationError

from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.lobby import QuickPair
from server.errors import bad_request
from server.games.dealing import Occupant
from server.lobby.opening import RoomOpener
from server.rooms.room import Room
from server.sessions.session import Session


class QuickPairing:
    def __init__(self, opener: RoomOpener, waiting: Iterable[Room]) -> None:
        self._opener = opener
        self._waiting = waiting
        # Two who ask at the same moment must not each open a room.
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def pair(self, session: Session, asked: QuickPair) -> Frame:
        opener, account = self._opener, session.account
        game = opener.rooms.game(asked.game)
        opener.settings.require_game_open(game.name, account.number)
        if game.contest != "match":
            raise Refusal(Code.BAD_REQUEST, f"There are no matches in {game.name}. Open a race.")
        try:
            request = game.create_request.model_validate(asked.model_dump(exclude_none=True))
        except ValidationError as error:
            raise bad_request(error) from error
        deal = await game.deal(opener.dealing.context(game, account.number), request)
        if request.private or request.invite or Occupant.ANYONE not in deal.seats:
            raise Refusal(Code.BAD_REQUEST, "Quick pairing is for a game that anyone may join.")

        # A summary names all the terms but the side, which goes to whoever asked first.
        terms = game.name, deal.summary
        async with self._queues.setdefault(terms, asyncio.Lock()):
            alike = [room for room in self._waiting if (room.game.name, room.summary) == terms]
            for room in sorted(alike, key=lambda room: room.seat_of(account.number) is not None):
                with suppress(Refusal):  # Someone chose it from the list a moment ago.
                    return await room.join(session, account)
            room = await opener.open(account, request)
            return await room.join(session, account)
