"""Finding an account, and carrying a change to it through to its connections and rooms."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from protocol.errors import Code, Refusal
from protocol.text import name_key, printable
from server.errors import found
from server.games.interface import Forfeit
from server.moderation.audit import Audit
from server.races.director import RaceDirector
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.runtime.tasks import Tasks
from server.sessions.presence import Presence
from server.sessions.session import MANAGER
from server.settings import Settings
from store import accounts, managing, members, pruning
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
    settings: Settings
    presence: Presence
    rooms: RoomRegistry
    races: RaceDirector
    tasks: Tasks
    audit: Audit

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
        await self.races.refresh(number)

    async def release_opponents(self, account: Account) -> None:
        """Nobody is left waiting for a banned player. Their solo games are untouched."""
        await self.races.withdraw(account.number)
        open_rooms = await self.database.read(managing.open_rooms_of, account.number)
        await self.for_each_room(open_rooms, lambda room: _release(room, account.number))

    async def delete(self, manager: str, name: str) -> None:
        account = await self.player_named(name)
        what = f"deleted {account.name} (number {account.number})"
        deleting = self.audit.commit(manager, what, managing.delete_player, account.number)
        open_rooms = found(await deleting, "player")
        self.dismiss(account.number, "A manager has deleted your account.")
        await self._follow_deletion(account.number, open_rooms)

    async def merge(self, manager: str, name: str, into: str) -> None:
        extra, kept = await self.player_named(name), await self.player_named(into)
        if extra.number == kept.number:
            raise Refusal(Code.BAD_REQUEST, "Give two different players.")
        if await self.database.read(members.is_in_unfinished_event, extra.number):
            message = f"{extra.name} is in a race or tournament. Merge them when it has ended."
            raise Refusal(Code.ILLEGAL, message)
        what = f"merged {extra.name} (number {extra.number}) into {kept.name}"
        merging = self.audit.commit(manager, what, members.merge, extra.number, kept.number)
        open_rooms = found(await merging, "player")
        news = f"A manager has moved your games to {kept.name}. Sign in as that."
        self.dismiss(extra.number, news)
        for room in list(self.rooms.loaded.values()):
            seated = {seat.account for seat in room.seats}
            if extra.number in seated and kept.number not in seated:
                await room.reseat(extra.number, kept)
        await self._follow_deletion(extra.number, open_rooms)

    async def _follow_deletion(self, number: int, open_rooms: Sequence[int]) -> None:
        await self.tasks.see_through(self.settings.reload_groups)
        await self.tasks.see_through(lambda: self._clear_up_after(number, open_rooms))

    async def _clear_up_after(self, number: int, open_rooms: Sequence[int]) -> None:
        """End the games of a player who has been deleted, and drop those that are nobody's now."""

        async def end(room: Room) -> None:
            await _release(room, None)
            # Cancelling a room of an event would end the event.
            if not room.event:
                await room.cancel("A player's account was deleted.")

        await self.reseat(number, None)
        self.rooms.forget(number)
        await self.races.withdraw(number)
        await self.for_each_room(open_rooms, end)
        deserted = await self.database.read(pruning.deserted)
        for start in range(0, len(deserted), _ROOMS_AT_ONCE):
            await self.database.write(
                pruning.delete_rooms, deserted[start : start + _ROOMS_AT_ONCE]
            )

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


async def _release(room: Room, number: int | None) -> None:
    """Let the others off a game with this player, or with None a deleted one."""
    people = {at: seat.account for at, seat in enumerate(room.seats) if not seat.computer}
    own = [at for at, account in people.items() if account == number]
    if room.status == "waiting" and not room.event:
        await room.cancel("The other player can no longer play here.")
    elif own and (len(own) < len(people) or room.event):
        await room.enforce(Forfeit(seat=own[0], reason="ruling"))
