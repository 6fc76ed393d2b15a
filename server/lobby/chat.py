"""Chat: who may speak, what is kept of it, and who hears. Nothing of it is stored."""

import itertools
import logging
import time
from collections import deque
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from protocol.chat import LONGEST_LINE, Chat, ChatLine
from protocol.codec import encode
from protocol.errors import Code, Refusal
from protocol.text import printable
from server.moderation.blocklist import mask_blocked
from server.races.director import RaceDirector
from server.rooms.room import Room
from server.runtime.rates import RatePerKey
from server.runtime.tasks import Tasks
from server.runtime.topic import Delivery, Topic
from server.sessions.session import Session
from server.settings import Settings

LINES_KEPT = 50

log = logging.getLogger(__name__)


class Chats:
    def __init__(
        self,
        settings: Settings,
        races: RaceDirector,
        lobby: Topic,
        tasks: Tasks,
        lines_per_minute: int,
    ) -> None:
        self._settings = settings
        self._races = races
        self._rate = RatePerKey(lines_per_minute)
        # Begun from the time, so that the numbers go on rising after a restart.
        self._numbers = itertools.count(time.time_ns() // 1_000_000)
        self._lobby: deque[ChatLine] = deque(maxlen=LINES_KEPT)
        self._unsent: deque[ChatLine] = deque(maxlen=LINES_KEPT)
        self._rooms: WeakKeyDictionary[Room, deque[ChatLine]] = WeakKeyDictionary()
        self._in_lobby = lobby
        self._topic = Topic(tasks, self._lobby_news)

    def say(self, session: Session, text: str, room_id: int | None) -> None:
        room = _entered(session, room_id)
        line = ChatLine(
            text=self._checked(session, text),
            line=next(self._numbers),
            name=session.account.name,
            spectator=room is not None and room.seat_of(session.number) is None,
        )
        log.info("%s in %s: %s", line.name, f"room {room.id}" if room else "the lobby", line.text)
        if room is None:
            self._lobby.append(line)
            if self._in_lobby.subscribers:
                self._unsent.append(line)
                self._topic.touch()
            return
        self._rooms.setdefault(room, deque(maxlen=LINES_KEPT)).append(line)
        data = encode(Chat(room=room.id, lines=[line]).to_frame())
        for viewer in room.audience.seats:
            if _may_hear(room, viewer.number, line):
                viewer.send_bytes(data)

    def recent(self, session: Session, room_id: int | None) -> Chat:
        room = _entered(session, room_id)
        if not self._settings.rules.chat:
            return Chat(room=room_id, lines=[])
        if room is None:
            return Chat(lines=list(self._lobby))
        said = self._rooms.get(room, ())
        return Chat(room=room.id, lines=[x for x in said if _may_hear(room, session.number, x)])

    def _checked(self, session: Session, text: str) -> str:
        rules = self._settings.rules
        if not rules.chat:
            raise Refusal(Code.FORBIDDEN, "A manager has switched chat off.")
        if session.account.muted:
            raise Refusal(Code.FORBIDDEN, "A manager has muted you.")
        # Only racers have seen the deal, and those who finish first know its answers.
        if self._races.is_racing(session.number):
            raise Refusal(Code.FORBIDDEN, "You can chat again when your race has ended.")
        if len(text) > LONGEST_LINE:
            raise Refusal(Code.BAD_REQUEST, f"A line has at most {LONGEST_LINE} characters.")
        text = " ".join(printable(text).split())
        if not text:
            raise Refusal(Code.BAD_REQUEST, "There is nothing in that line.")
        if not self._rate.allows(session.number):
            raise Refusal(Code.RATE_LIMITED, "That is a lot of lines. Wait a few seconds.")
        return mask_blocked(text, rules.blocklist)

    def _lobby_news(self) -> Iterable[Delivery]:
        lines = list(self._unsent)
        self._unsent.clear()
        return self._in_lobby.to_subscribers(encode(Chat(lines=lines).to_frame())) if lines else ()


def _entered(session: Session, room_id: int | None) -> Room | None:
    if room_id is not None and room_id not in session.rooms:
        raise Refusal(Code.FORBIDDEN, "You are not in that room.")
    return None if room_id is None else session.rooms[room_id]


def _may_hear(room: Room, number: int, line: ChatLine) -> bool:
    """Spectators can't give the players advice."""
    return not line.spectator or room.status != "playing" or room.seat_of(number) is None
