"""The connections in a room, and what each has been shown."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from protocol.codec import Frame, encode
from server.games.interface import Game

if TYPE_CHECKING:
    from server.rooms.room import Room


class Viewer(Protocol):
    """A signed-in connection. Its `rooms` are what keeps them in memory."""

    rooms: "dict[int, Room]"
    revision: int

    @property
    def number(self) -> int:
        """Raises `Refusal` once the connection has been signed out."""

    def send_bytes(self, data: bytes) -> None: ...


def can_show(viewer: Viewer, game: Game[Any] | None, seats: int) -> bool:
    """Release 1.0.0's client takes every room of a game for two to have two seats."""
    return viewer.revision > 0 or seats > 1 or game is None or game.contest != "match"


class Audience:
    __slots__ = ("_shown", "seats")

    def __init__(self) -> None:
        # None is a spectator's seat.
        self.seats: dict[Viewer, int | None] = {}
        self._shown: dict[int | None, tuple[int, Any]] = {}

    def note(self, seat: int | None, frame: Frame) -> bool:
        """Record that a seat is shown this state. False if it is no news to that seat."""
        showing = (frame["seq"], frame["view"])
        changed = self._shown.get(seat) != showing
        self._shown[seat] = showing
        return changed

    def publish(
        self, frame_for: Callable[[int | None], Frame], *, but: Viewer | None, always: bool
    ) -> None:
        """Push each seat's state if it changed. All spectators share one encoded frame."""
        encoded: dict[int | None, bytes | None] = {}
        for viewer, seat in self.seats.items():
            if viewer is but:
                continue
            if seat not in encoded:
                frame = frame_for(seat)
                encoded[seat] = encode(frame) if self.note(seat, frame) or always else None
            if data := encoded[seat]:
                viewer.send_bytes(data)
