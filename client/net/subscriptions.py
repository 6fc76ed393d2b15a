"""What a connection is following, so that a new socket can take up where the last one ended."""

from typing import Any

from protocol.accounts import Logout
from protocol.base import Request
from protocol.rooms import CancelRoom, JoinByCode, JoinRoom, LeaveRoom, State, WatchRoom


def reentry_request(state: State) -> Request[State]:
    if state.seat is not None:
        return JoinRoom(room=state.room)
    return JoinByCode(code=state.code) if state.code else WatchRoom(room=state.room)


class Subscriptions:
    """The latest state of each room, and each `watch_X` that no `leave_X` has ended."""

    def __init__(self) -> None:
        self.states: dict[int, State] = {}
        self.watches: dict[str, Request[Any]] = {}

    def keep(self, state: State) -> bool:
        """False if a newer state of that room has been seen."""
        known = self.states.get(state.room)
        if known and known.version > state.version:
            return False
        self.states[state.room] = state
        return True

    def note(self, request: Request[Any], reply: object) -> None:
        """Take account of a request that was carried out."""
        verb, _, subject = request.type.partition("_")
        if isinstance(request, LeaveRoom | CancelRoom):
            self.states.pop(request.room, None)
        elif isinstance(request, Logout):
            self.states.clear()
            self.watches.clear()
        elif verb == "watch" and not isinstance(reply, State):
            self.watches[subject] = request
        elif verb == "leave":
            self.watches.pop(subject, None)
