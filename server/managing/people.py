"""Finding an account, and carrying a change to it through to its connections and rooms."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from protocol.errors import Code, Refusal
from protocol.text import name_key, printable
from server.games.interface import Forfeit
from server.races.director import RaceDirector
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.sessions.presence import Presence
from server.sessions.session import MANAGER
from store import accounts, managing
from store.accounts import Account
from store.database import Database
from store.errors import StoreError

# Enough to share a commit, and few enough not to hold up other games.
_ROOMS_AT_ONCE = 32

log = logging.getLogger(__name__)


@contextmanager
def refusing_taken_names(code: Code = Code.NAME_TAKEN) -> Iterator[None]:
    try:
        yield
    except accounts.NameTaken as taken:
        raise Refusal(
            code, f"There is someone called {taken.holder} already. Choose another name."
        ) from taken


@dataclass(frozen=True)
class People:
    database: Database
    presence: Presence
    rooms: RoomRegistry
    races: RaceDirector

    async def account_named(self, name: str) -> Account:
        account = await self.database.read(accounts.find, name_key(name))
        if account is None:
            raise Refusal(Code.NOT_FOUND, f"Nobody here is called {printable(name)}.")
        return account

    async def player_named(self, name: str) -> Account:
        """Refuses a manager, so that no ban or deletion can leave the server without one."""
        account = await self.account_named(name)
        if account.role == MANAGER:
            raise Refusal(Code.FORBIDDEN, f"{account.name} is a manager. Remove them as one first.")
        return account

    def dismiss(self, number: int, message: str) -> None:
        """Signs them out at once, without waiting for their connections to close."""
        for session in self.presence.sessions_of(number):
            session.dismiss(message)
            self.presence.sign_out(session)

    async def reseat(self, number: int, account: Account | None) -> None:
        """Show a new name, or a deletion, in the rooms in memory. The rest read it when loaded."""
        for room in list(self.rooms.loaded.values()):
            if any(seat.account == number for seat in room.seats):
                await room.reseat(number, account)

    async def release_opponents(self, account: Account) -> None:
        """Nobody is left waiting for a player who can't come back. Solo games are untouched."""

        async def release(room: Room) -> None:
            seat = room.seat_of(account.number)
            others = any(not s.computer and s.account != account.number for s in room.seats)
            if room.status == "waiting" and not room.event:
                await room.cancel(f"{account.name} can no longer play here.")
            elif seat is not None and (others or room.event):
                await room.enforce(Forfeit(seat=seat, reason="ruling"))

        await self.races.withdraw(account.number)
        open_rooms = await self.database.read(managing.open_rooms_of, account.number)
        await self.for_each_room(open_rooms, release)

    async def close_rooms_left(self, ids: Sequence[int]) -> None:
        """A deleted player's. Not those of an event, which cancelling one would end."""

        async def close(room: Room) -> None:
            if not room.event:
                await room.cancel("A player's account was deleted.")

        await self.for_each_room(ids, close)

    async def for_each_room(
        self, ids: Sequence[int], do: Callable[[Room], Awaitable[None]]
    ) -> None:
        async def visit(room_id: int) -> None:
            try:
                await do(await self.rooms.get(room_id))
            except StoreError:
                raise
            except Exception:
                # One room that can't be replayed must not make a reset or a ban impossible.
                log.exception("room %d could not be ended", room_id)

        for start in range(0, len(ids), _ROOMS_AT_ONCE):
            await asyncio.gather(*map(visit, ids[start : start + _ROOMS_AT_ONCE]))
