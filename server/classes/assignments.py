"""Set work: dealing it once, and opening each pupil's rooms in turn."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgpack

from protocol.assignments import AssignmentsChanged
from protocol.errors import Code, Refusal
from protocol.solo import SoloChoice
from server.classes.progress import Work
from server.content.context import Dealing
from server.errors import found
from server.games.dealing import Deal
from server.games.interface import Game
from server.rooms import seating
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.sessions.presence import Presence, send_to_all
from server.sessions.session import MANAGER
from server.settings import Settings
from store import assignments, journal
from store.accounts import Account
from store.assignments import Attempt, Part, Record
from store.database import Database
from store.groups import Group


class Assignments:
    def __init__(
        self,
        database: Database,
        rooms: RoomRegistry,
        dealing: Dealing,
        settings: Settings,
        presence: Presence,
    ) -> None:
        self._database = database
        self._rooms = rooms
        self._dealing = dealing
        self._settings = settings
        self._presence = presence
        self._groups_before = settings.groups
        settings.on_groups_changed.append(self._tell_those_regrouped)

    async def get(self, assignment: int) -> Record:
        return found(await self._database.read(assignments.get, assignment), "assignment")

    async def deal(
        self, game: Game[Any], choice: SoloChoice, group: Group
    ) -> tuple[str, list[Part]]:
        """A few words on what was dealt, and its parts."""
        terms = await self._dealing.solo_terms(game, choice, sorted(group.members))
        context = self._dealing.context(game, group=group)
        deals = await game.deal_work(context, terms)
        parts = []
        for deal in deals:
            content = {digest: await self._dealing.library.load(digest) for digest in deal.content}
            parts.append(await asyncio.to_thread(_as_part, game, deal, content))
        if len(deals) == 1:
            return deals[0].summary, parts
        offer = found(await game.solo_offer(context), "game")
        levels = [level.label for level in offer.levels if level.name == choice.level]
        return ", ".join([f"{len(deals)} {offer.unit}", *levels]), parts

    async def open(self, player: Account, game_name: str, assignment: int) -> Room:
        """The room to play next, or the last one if the work is done. A closed game is no bar."""
        record = await self.get(assignment)
        is_trial = player.role == MANAGER
        groups = self._settings.groups.of(player.number)
        if not is_trial and all(group.id != record.group_id for group in groups):
            raise Refusal(Code.FORBIDDEN, "That work was set for another group.")
        if game_name != record.game:
            raise Refusal(Code.BAD_REQUEST, f"That work is in {record.game}, not {game_name}.")
        prefix = (journal.UNSCORED if is_trial else "") + assignments.key_prefix(record.id)
        attempts = await self._database.read(assignments.attempts, prefix, player.number)
        work = Work.of(record, _latest_round(attempts, record) if is_trial else attempts)
        if (part := work.next_part) is None:
            return await self._rooms.get(work.rooms[record.parts - 1].room)
        if work.room_in_play is not None:
            return await self._rooms.get(work.room_in_play)
        dealt = found(await self._database.read(assignments.part_of, record.id, part), "assignment")
        deal = Deal(
            msgpack.unpackb(dealt.setup, strict_map_key=False),
            summary=record.name + (f", {part + 1} of {record.parts}" if record.parts > 1 else ""),
            content=tuple(dealt.content),
            # Everyone has the same words, so a spectator would learn the answers.
            watchable=False,
        )
        key = assignments.room_key(
            prefix, part, player.number, attempts[-1].room if attempts else 0
        )
        seats = seating.seats_for_creator(deal, player, None)
        return await self._rooms.open(self._rooms.game(record.game), deal, seats, key=key)

    async def end_rooms(self, record: Record) -> None:
        """Of work that has been deleted."""
        prefix = assignments.key_prefix(record.id)
        for keys in (prefix, journal.UNSCORED + prefix):
            for attempt in await self._database.read(assignments.attempts, keys):
                if not attempt.finished:
                    room = await self._rooms.get(attempt.room)
                    await room.cancel("A manager has withdrawn this work.")

    def tell_pupils(self, record: Record) -> None:
        if group := self._settings.groups.by_id.get(record.group_id):
            self._tell(group.members)

    def _tell_those_regrouped(self) -> None:
        before, now = self._groups_before, self._settings.groups
        self._groups_before = now
        self._tell(
            player
            for player in self._presence.by_number
            if {group.id for group in before.of(player)} != {group.id for group in now.of(player)}
        )

    def _tell(self, players: Iterable[int]) -> None:
        sessions = (each for player in players for each in self._presence.sessions_of(player))
        send_to_all((each for each in sessions if each.revision > 0), AssignmentsChanged())


def _as_part(game: Game[Any], deal: Deal, content: Mapping[str, Any]) -> Part:
    setup = msgpack.packb(deal.setup)
    state = game.start(msgpack.unpackb(setup, strict_map_key=False), content)
    return Part([item.label for item in game.items(state)], list(deal.content), setup)


def _latest_round(attempts: Sequence[Attempt], record: Record) -> Sequence[Attempt]:
    """A manager who has played every part starts again."""
    played = [attempt for attempt in attempts if not attempt.cancelled]
    finished = sum(attempt.finished for attempt in played)
    return played[finished - finished % record.parts :]
