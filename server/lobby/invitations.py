"""What calls a player to a room that they are not in: a seat kept for them, or a question."""

from protocol.lobby import RoomQuestion
from protocol.rooms import Invitation
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.sessions.presence import Presence
from server.sessions.session import Session


class Invitations:
    """Each is sent again when the player signs in, for as long as it stands."""

    def __init__(self, rooms: RoomRegistry, presence: Presence) -> None:
        self._presence = presence
        # By player, and then by room.
        self._challenges: dict[int, dict[int, Room]] = {}
        self._questions: dict[int, dict[int, Room]] = {}
        rooms.listeners.append(self._room_changed)
        presence.on_arrival.append(self._arrived)

    def _room_changed(self, room: Room) -> None:
        waiting = room.status == "waiting" and room.has_player_present()
        asked = _question(room)
        for index, seat in enumerate(room.seats):
            if seat.account is None or room.shared:
                continue
            _keep_if(waiting and not seat.taken, self._challenges, seat.account, room)
            is_asked = asked is not None and asked[0] == index
            if _keep_if(is_asked, self._questions, seat.account, room):
                for session in self._presence.sessions_of(seat.account):
                    _ask(session, room)

    def _arrived(self, session: Session) -> None:
        for room in self._challenges.get(session.number, {}).values():
            session.send(invitation(room, session.number))
        for room in self._questions.get(session.number, {}).values():
            _ask(session, room)


def invitation(room: Room, invited: int, rematch_of: int | None = None) -> Invitation:
    host = next((seat for seat in room.seats if seat.taken and seat.name), None)
    return Invitation(
        room=room.id,
        game=room.game.name,
        name=host.name or "" if host else "",
        number=host.account if host else None,
        summary=room.summary,
        seat=[seat.account for seat in room.seats].index(invited),
        rematch_of=rematch_of,
    )


def _question(room: Room) -> tuple[int, str] | None:
    return room.game.question(room.state) if room.status == "playing" else None


def _ask(session: Session, room: Room) -> None:
    if session.revision > 0 and room.id not in session.rooms and (asked := _question(room)):
        name = next((s.name for at, s in enumerate(room.seats) if at != asked[0] and s.name), "")
        session.send(RoomQuestion(room=room.id, game=room.game.name, name=name, text=asked[1]))


def _keep_if(wanted: bool, kept: dict[int, dict[int, Room]], player: int, room: Room) -> bool:
    """Whether it has just been added."""
    if wanted:
        is_new = room.id not in kept.setdefault(player, {})
        kept[player][room.id] = room
        return is_new
    if kept.get(player, {}).pop(room.id, None) and not kept[player]:
        del kept[player]
    return False
