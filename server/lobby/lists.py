"""The lobby's lists, kept live for those who watch them."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from protocol.codec import Frame, encode
from server.races.director import RaceDirector
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.runtime.tasks import Tasks
from server.runtime.topic import Delivery, Topic
from server.sessions.presence import Presence
from server.sessions.session import Session

ROOMS_LISTED = 30
RACES_LISTED = 20
PEOPLE_LISTED = 200


class OneRoomEach:
    """The room that each player entered last, or one who opened sixty would fill a list.

    `rooms` has the oldest first. A player's earlier room returns if they close the later one.
    """

    def __init__(self) -> None:
        self._shown: dict[int, Room] = {}
        self.rooms = self._shown.values()
        self._all: dict[int, dict[int, Room]] = {}
        self._player_of: dict[int, int] = {}

    def keep_if(self, wanted: bool, room: Room) -> None:
        if wanted and (player := room.first_player):
            self._player_of[room.id] = player
            self._all.setdefault(player, {})[room.id] = room
            if self._shown.get(player) is not room:
                self._shown.pop(player, None)
                self._shown[player] = room
        elif player := self._player_of.pop(room.id, None):
            del self._all[player][room.id]
            if self._shown.get(player) is room:
                del self._shown[player]
                # Not if it was taken, or that player would get one pairing after another.
                taken = room.status == "playing" or len(room.audience.seats) > 1
                if self._all[player] and not taken:
                    self._shown[player] = next(reversed(self._all[player].values()))
            if not self._all[player]:
                del self._all[player]


class LobbyLists:
    """It lists only rooms with a player present, and so keeps no other in memory."""

    def __init__(
        self, rooms: RoomRegistry, races: RaceDirector, presence: Presence, tasks: Tasks
    ) -> None:
        self.topic = Topic(tasks, self._news)
        self._races = races
        self._presence = presence
        self.waiting = OneRoomEach()
        self._matches: dict[int, Room] = {}
        self._solos = OneRoomEach()
        self._lists: Frame | None = None
        self._last_seen: Frame | None = None
        races.feed.listeners.append(lambda _: self.touch())
        rooms.listeners.append(self._room_changed)
        presence.on_arrival.append(lambda _: self.touch())
        presence.on_departure.append(lambda session, _: self._departed(session))

    def watch(self, session: Session) -> Frame:
        self.topic.subscribers.add(session)
        lists = self._current()
        if lists != self._last_seen:
            self._last_seen = None
        return dict(lists)

    def leave(self, session: Session) -> None:
        self.topic.subscribers.discard(session)

    def touch(self) -> None:
        """Something that the lobby shows may have changed."""
        self._lists = None
        if self.topic.subscribers:
            self.topic.touch()

    def _news(self) -> Iterable[Delivery]:
        before, self._last_seen = self._last_seen, self._current()
        return (
            () if before == self._last_seen else self.topic.to_subscribers(encode(self._last_seen))
        )

    def _current(self) -> Frame:
        """A `lobby` message. Its cost does not depend on how much the lists leave out."""
        if self._lists is None:
            online = self._presence.by_number
            running = chain(reversed(self._matches.values()), reversed(self._solos.rooms))
            races = reversed(self._races.live.values())
            self._lists = {
                "type": "lobby",
                "waiting": [_listing(r) for r in islice(self.waiting.rooms, ROOMS_LISTED)],
                "running": [_listing(room) for room in islice(running, ROOMS_LISTED)],
                "races": [race.summary() for race in islice(races, RACES_LISTED)],
                "people": [_person(s) for s in islice(reversed(online.values()), PEOPLE_LISTED)],
                "online": len(online),
            }
        return self._lists

    def _room_changed(self, room: Room) -> None:
        attended = room.has_player_present()
        waiting = attended and room.status == "waiting"
        open_to_all = any(not seat.taken and seat.account is None for seat in room.seats)
        self.waiting.keep_if(waiting and room.public and open_to_all, room)
        people = len({seat.account for seat in room.seats} - {None})
        running = attended and room.public and room.status == "playing"
        _keep_if(running and people > 1, self._matches, room)
        self._solos.keep_if(running and people <= 1, room)
        self.touch()

    def _departed(self, session: Session) -> None:
        self.leave(session)
        self.touch()


def _keep_if(wanted: bool, rooms: dict[int, Room], room: Room) -> None:
    if wanted:
        rooms[room.id] = room
    else:
        rooms.pop(room.id, None)


def _listing(room: Room) -> dict[str, Any]:
    return room.listing().model_dump()


def _person(sessions: list[Session]) -> dict[str, Any]:
    account = sessions[0].account
    playing = any(
        room.status == "playing" and room.audience.seats[session] is not None
        for session in sessions
        for room in session.rooms.values()
    )
    return {"number": account.number, "name": account.name, "playing": playing}
