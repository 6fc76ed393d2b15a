"""Chat: who may speak, what is kept of it, and who hears. Nothing of it is stored."""

import itertools
import logging
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from protocol.chat import LONGEST_LINE, Chat, ChatDeleted, ChatLine, LoggedLine
from protocol.codec import encode
from protocol.errors import Code, Refusal
from protocol.text import printable
from server.errors import found
from server.moderation.blocklist import mask_blocked
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.runtime.rates import RatePerKey
from server.runtime.tasks import Tasks
from server.runtime.topic import Delivery, Topic
from server.sessions.presence import Presence, send_to_all
from server.sessions.session import Session
from server.settings import Settings

LINES_KEPT = 50
LINES_LOGGED = 2000
_DELETIONS_REMEMBERED = 200

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Said:
    line: ChatLine
    author: int
    room: int | None
    tournament: int | None
    place: str
    at: int
    deleted: bool = False

    def logged(self) -> LoggedLine:
        return LoggedLine(**dict(self.line), at=self.at, place=self.place, deleted=self.deleted)


@dataclass(frozen=True)
class Events:
    """What chat must know of races and tournaments."""

    must_keep_quiet: Callable[[int], bool]
    watchers_of_tournament: Callable[[int], Collection[Session]]


class Chats:
    def __init__(
        self,
        settings: Settings,
        presence: Presence,
        rooms: RoomRegistry,
        events: Events,
        lobby: Topic,
        tasks: Tasks,
        lines_per_minute: int,
    ) -> None:
        self._settings = settings
        self._presence = presence
        self._registry = rooms
        self._events = events
        self._rate = RatePerKey(lines_per_minute)
        # Begun from the time, so that the numbers go on rising after a restart.
        self._numbers = itertools.count(time.time_ns() // 1_000_000)
        self._everywhere: deque[Said] = deque(maxlen=LINES_LOGGED)
        self._lobby: deque[Said] = deque(maxlen=LINES_KEPT)
        self._unsent: deque[Said] = deque(maxlen=LINES_KEPT)
        self._rooms: WeakKeyDictionary[Room, deque[Said]] = WeakKeyDictionary()
        self._tournaments: dict[int, deque[Said]] = {}
        self._deleted: deque[int] = deque(maxlen=_DELETIONS_REMEMBERED)
        self._in_lobby = lobby
        self._topic = Topic(tasks, self._lobby_news)
        presence.on_arrival.append(self._repeat_deletions)

    def say(self, session: Session, text: str, room_id: int | None, tournament: int | None) -> None:
        room, kept = self._entered(session, room_id, tournament)
        line = ChatLine(
            text=self._checked(session, text),
            line=next(self._numbers),
            name=session.account.name,
            spectator=room is not None and room.seat_of(session.number) is None,
        )
        place = _place_name(room, tournament)
        log.info("%s in %s: %s", line.name, place, line.text)
        said = Said(line, session.number, room_id, tournament, place, int(time.time()))
        kept.append(said)
        self._everywhere.append(said)
        if room is None and tournament is None:
            if self._in_lobby.subscribers:
                self._unsent.append(said)
                self._topic.touch()
            return
        data = encode(Chat(room=room_id, tournament=tournament, lines=[line]).to_frame())
        for viewer in room.audience.seats if room else self._watchers(tournament):
            if self._may_hear(viewer.number, room, said):
                viewer.send_bytes(data)

    def recent(self, session: Session, room_id: int | None, tournament: int | None) -> Chat:
        room, kept = self._entered(session, room_id, tournament)
        lines = [said.line for said in kept if self._may_hear(session.number, room, said)]
        return Chat(room=room_id, tournament=tournament, lines=lines)

    def everything(self, before: int | None, limit: int) -> list[LoggedLine]:
        """Newest first, with the deleted lines."""
        older = (s for s in reversed(self._everywhere) if before is None or s.line.line < before)
        return [said.logged() for said in itertools.islice(older, limit)]

    def find(self, line: int) -> Said:
        return found(next((s for s in self._everywhere if s.line.line == line), None), "line")

    def delete_lines_of(self, player: int) -> None:
        self.delete([said for said in self._everywhere if said.author == player])

    def delete(self, lines: Iterable[Said]) -> None:
        going = [said for said in lines if not said.deleted]
        if not going:
            return
        for said in going:
            said.deleted = True
        numbers = [said.line.line for said in going]
        self._deleted.extend(numbers)
        # To everyone, since a screen may hold the chat of a place that its player has left.
        sessions = self._sessions()
        send_to_all((s for s in sessions if s.revision > 0), ChatDeleted(lines=numbers))
        for said in going[-LINES_KEPT:]:
            if said.tournament is None:
                send_to_all(
                    (s for s in sessions if _needs_overwriting(s, said)), _overwritten(said)
                )

    def clear_where_off(self) -> None:
        """Empty the screens of those for whom chat is switched off."""
        silenced = (s for s in self._sessions() if not self._settings.is_chat_on(s.number))
        send_to_all((s for s in silenced if s.revision > 0), ChatDeleted(everything=True))

    def _sessions(self) -> list[Session]:
        return [session for sessions in self._presence.by_number.values() for session in sessions]

    def _watchers(self, tournament: int | None) -> list[Session]:
        watchers = self._events.watchers_of_tournament(tournament or 0)
        # Release 1.0.0 would take the lines for the lobby's.
        return [session for session in watchers if session.revision > 0]

    def _entered(
        self, session: Session, room_id: int | None, tournament: int | None
    ) -> tuple[Room | None, deque[Said]]:
        if room_id is not None and tournament is not None:
            raise Refusal(Code.BAD_REQUEST, "Give a room or a tournament, not both.")
        if room_id is not None:
            if (room := session.rooms.get(room_id)) is None:
                raise Refusal(Code.FORBIDDEN, "You are not in that room.")
            return room, self._rooms.setdefault(room, deque(maxlen=LINES_KEPT))
        if tournament is None:
            return None, self._lobby
        if session not in self._events.watchers_of_tournament(tournament):
            raise Refusal(Code.FORBIDDEN, "You are not watching that tournament.")
        return None, self._tournaments.setdefault(tournament, deque(maxlen=LINES_KEPT))

    def _checked(self, session: Session, text: str) -> str:
        if not self._settings.is_chat_on(session.number):
            raise Refusal(Code.FORBIDDEN, "A manager has switched chat off.")
        if session.account.muted:
            raise Refusal(Code.FORBIDDEN, "A manager has muted you.")
        # Only racers have seen the deal, and those who finish first know its answers.
        if self._events.must_keep_quiet(session.number):
            raise Refusal(Code.FORBIDDEN, "You can chat again when your race has ended.")
        if len(text) > LONGEST_LINE:
            raise Refusal(Code.BAD_REQUEST, f"A line has at most {LONGEST_LINE} characters.")
        text = " ".join(printable(text).split())
        if not text:
            raise Refusal(Code.BAD_REQUEST, "There is nothing in that line.")
        if not self._rate.allows(session.number):
            raise Refusal(Code.RATE_LIMITED, "That is a lot of lines. Wait a few seconds.")
        return mask_blocked(text, self._settings.rules.blocklist)

    def _may_hear(self, player: int, room: Room | None, said: Said) -> bool:
        """Those who only watch can't give the players advice."""
        if said.deleted or not self._settings.is_chat_on(player):
            return False
        if said.tournament is not None:
            return not self._registry.event_rooms_of(player)
        if room is not None and said.line.spectator and room.status == "playing":
            return room.seat_of(player) is None
        return True

    def _repeat_deletions(self, session: Session) -> None:
        """For a client that was cut off when they were made."""
        if self._deleted and session.revision > 0:
            session.send(ChatDeleted(lines=list(self._deleted)))

    def _lobby_news(self) -> Iterable[Delivery]:
        news = list(self._unsent)
        self._unsent.clear()
        shown: list[ChatLine] = []
        data = b""
        for session, _ in self._in_lobby.to_subscribers(b""):
            # A crowd is told in batches, between which a line may be deleted.
            if (lines := [said.line for said in news if not said.deleted]) != shown:
                shown, data = lines, encode(Chat(lines=lines).to_frame())
            if shown and isinstance(session, Session) and self._settings.is_chat_on(session.number):
                yield session, data


def _place_name(room: Room | None, tournament: int | None) -> str:
    if room is not None:
        return f"{room.game.name} room {room.id}"
    return "the lobby" if tournament is None else f"tournament {tournament}"


def _needs_overwriting(session: Session, said: Said) -> bool:
    return session.revision == 0 and (said.room is None or said.room in session.rooms)


def _overwritten(said: Said) -> Chat:
    """Release 1.0.0 knows no deletion, but replaces a line with a later one of its number."""
    return Chat(room=said.room, lines=[ChatLine(line=said.line.line, name="Deleted", text="…")])
