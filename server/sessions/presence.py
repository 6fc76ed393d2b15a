"""Who is signed in."""

import logging
from collections.abc import Callable, Iterable, Sequence

from protocol.base import Message
from protocol.codec import encode
from server.sessions.session import Session
from store.accounts import Account

log = logging.getLogger(__name__)


class Presence:
    """A player may be on several connections, as when an old one has not yet been found dead."""

    def __init__(self) -> None:
        self.by_number: dict[int, list[Session]] = {}
        # Called for each connection: once it has been welcomed, and as it signs out or closes.
        self.on_arrival: list[Callable[[Session], None]] = []
        self.on_departure: list[Callable[[Session, Account], None]] = []

    def sessions_of(self, number: int) -> Sequence[Session]:
        return tuple(self.by_number.get(number, ()))

    def accounts(self) -> list[Account]:
        return [sessions[0].account for sessions in self.by_number.values()]

    def sign_in(self, session: Session, account: Account) -> None:
        self.sign_out(session)
        session.signed_in = account
        self.by_number.setdefault(account.number, []).append(session)
        log.info("%s signed in", session)

    def welcomed(self, session: Session) -> None:
        if session.signed_in:
            for listener in self.on_arrival:
                listener(session)

    def sign_out(self, session: Session) -> None:
        for room in list(session.rooms.values()):
            room.leave(session)
        if account := session.signed_in:
            log.info("%s left", session)
            session.signed_in = None
            self.by_number[account.number].remove(session)
            if not self.by_number[account.number]:
                del self.by_number[account.number]
            for listener in self.on_departure:
                listener(session, account)

    def refresh(self, account: Account) -> None:
        """Make a change to an account take effect on its open connections."""
        for session in self.sessions_of(account.number):
            session.signed_in = account

    def tell(self, number: int, message: Message) -> None:
        send_to_all(self.sessions_of(number), message)

    def tell_everyone(self, message: Message) -> None:
        send_to_all((s for sessions in self.by_number.values() for s in sessions), message)


def send_to_all(sessions: Iterable[Session], message: Message) -> None:
    data = encode(message.to_frame())
    for session in sessions:
        session.send_bytes(data)
