"""The PINs and first passwords on slips.

Each follows from a salt in the store and a key that only the manager's client holds. So that
client can ask again after a lost reply, even from a restarted server, while neither the store
nor a backup reveals any.
"""

import hmac
import secrets
from typing import NamedTuple

from protocol.errors import Code, Refusal
from protocol.rosters import Slip, SlipsProgress
from server.accounts.hashing import hash_token
from server.accounts.identity import Identity
from server.accounts.pins import pin_from
from server.accounts.sign_in import Authenticator
from server.sessions.session import MANAGER, Session
from store import managing, rosters
from store.accounts import Account
from store.database import Database
from store.transaction import Transaction

# Without those that are mistaken for each other on paper.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_PASSWORD_LENGTH = 12
_REPORT_EVERY = 10


class Secret(NamedTuple):
    salt: bytes
    hash: str


class Batch:
    def __init__(
        self, database: Database, authenticator: Authenticator, identity: Identity, key: str
    ) -> None:
        self.id = hash_token(key)
        self._database = database
        self._authenticator = authenticator
        # With the server's own key, so that a careless client's key makes no PIN guessable.
        self._key = hmac.digest(identity.pem.encode(), key.encode(), "sha256")

    async def make(self, session: Session, for_managers: list[bool]) -> list[Secret]:
        """One at a time, so that nobody's sign-in queues behind a whole school."""
        made: list[Secret] = []
        for manager in for_managers:
            if len(made) % _REPORT_EVERY == 0:
                session.send(SlipsProgress(done=len(made), total=len(for_managers)))
            salt = secrets.token_bytes(16)
            hashed = await self._authenticator.hash_password(self._secret(salt, manager))
            made.append(Secret(salt, hashed))
            # It takes a while, in which they may have cancelled, or been removed.
            if session.signed_in is None or session.account.role != MANAGER:
                raise Refusal(Code.FORBIDDEN, "You are no longer signed in as a manager.")
        return made

    async def slips(self) -> list[Slip]:
        return [
            Slip(
                number=row.number,
                name=row.name,
                group=row.group_name,
                role=row.role,
                pin=self._secret(row.salt, row.role == MANAGER),
            )
            for row in await self._database.read(rosters.slips_of, self.id)
        ]

    def _secret(self, salt: bytes, manager: bool) -> str:
        drawn = hmac.digest(self._key, salt, "sha256")
        if manager:
            return "".join(_LETTERS[byte % len(_LETTERS)] for byte in drawn[:_PASSWORD_LENGTH])
        return pin_from(drawn)


def replace_pins(connection: Transaction, batch: bytes, made: dict[int, Secret]) -> list[Account]:
    """Leaves out those who have gone, and those whom an earlier try gave a slip of this batch."""
    done = {row.number for row in rosters.slips_of(connection, batch)}
    changed = []
    for number, secret in made.items():
        if number not in done and (
            account := managing.replace_pin(connection, number, secret.hash)
        ):
            rosters.put_slip(connection, number, batch, *secret)
            changed.append(account)
    return changed
