"""A player's way to a new room: options, limits, the deal, invitations and rematches."""

import logging
import secrets
from dataclasses import dataclass

import msgpack
from pydantic import ValidationError

from protocol.errors import Code, Refusal
from protocol.rooms import CreateRoom
from protocol.text import name_key
from server.content.context import Dealing
from server.errors import bad_request, found
from server.games.dealing import Computer
from server.lobby.invitations import invitation
from server.rooms import seating
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.sessions.presence import Presence
from server.settings import Settings
from store import accounts, journal
from store.accounts import Account
from store.database import Database

# No 0, O, 1, I or L, which are misread across a room.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RoomOpener:
    database: Database
    rooms: RoomRegistry
    dealing: Dealing
    settings: Settings
    presence: Presence
    rooms_per_player: int

    async def open(self, creator: Account, request: CreateRoom) -> Room:
        key = None if request.key is None else f"player:{creator.number}:{request.key}"
        if key and (earlier := await self.rooms.find(key=key)):
            return earlier[0]
        invited = None
        if request.invite is not None:
            invited = found(
                await self.database.read(accounts.find, name_key(request.invite)), "player"
            )
        return await self._open(creator, request, key, invited)

    async def rematch(self, player: Account, finished: Room) -> Room:
        """The first to ask opens the room, and the second finds it."""
        seat = finished.require_seat(player.number)
        if finished.status != "finished" or finished.event:
            raise Refusal(Code.ILLEGAL, "Only a finished game outside any event has a rematch.")
        key = f"rematch:{finished.id}"
        while earlier := await self.rooms.find(key=key):
            if not earlier[0].cancelled:
                return earlier[0]
            key = f"rematch-again:{earlier[0].id}"
        others = [
            s.account for s in finished.seats if not s.computer and s.account != player.number
        ]
        invited = None
        if others:
            invited = found(await self.database.read(accounts.get, others[0] or 0), "player")
        request = finished.game.rematch(finished.state, seat)
        request = request.model_copy(update={"private": finished.code is not None})
        return await self._open(player, request, key, invited, rematch_of=finished.id)

    async def _open(
        self,
        creator: Account,
        request: CreateRoom,
        key: str | None,
        invited: Account | None,
        rematch_of: int | None = None,
    ) -> Room:
        game = self.rooms.game(request.game)
        self.settings.require_game_open(game.name, creator.number)
        if not isinstance(request, game.create_request):
            try:
                # An option sent as nil takes its default.
                request = game.create_request.model_validate(request.model_dump(exclude_none=True))
            except ValidationError as error:
                raise bad_request(error) from error

        deal = await game.deal(self.dealing.context(game, creator.number), request)
        if any(isinstance(occupant, Computer) for occupant in deal.seats):
            self.rooms.require_help_open(creator.number)
        most = self.rooms_per_player
        remember = {name: msgpack.packb(value) for name, value in deal.remember.items()}
        try:
            room = await self.rooms.open(
                game,
                deal,
                seating.seats_for_creator(deal, creator, invited),
                key=once_key(creator.number, game.name, deal.once) if deal.once else key,
                code=_new_code() if request.private and deal.watchable else None,
                creator=journal.Creator(creator.number, most, remember),
            )
        except journal.TooManyRooms:
            message = f"You have {most} unfinished games. End one first."
            raise Refusal(Code.RATE_LIMITED, message) from None
        log.info("%r opened room %d (%s, %s)", creator.name, room.id, game.name, room.summary)
        if invited and room.seat_of(invited.number) is None:
            self.presence.tell(invited.number, invitation(room, invited.number, rematch_of))
        return room


def once_key(player: int, game: str, name: str) -> str:
    """The key of the player's room for a `Deal.once`."""
    return f"once:{player}:{game}:{name}"


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
