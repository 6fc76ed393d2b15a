"""How long a device stays signed in: for good if it is remembered, and otherwise for a sitting."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from protocol.errors import Code, Refusal
from server.sessions.presence import Presence
from server.sessions.session import Session
from server.settings import Settings
from store import accounts
from store.database import Database
from store.errors import StoreError

_RENEW_SECONDS = 60


@dataclass(frozen=True)
class Devices:
    database: Database
    settings: Settings
    presence: Presence

    async def remember(self, session: Session) -> None:
        if self.settings.rules.shared_computers:
            raise Refusal(
                Code.FORBIDDEN, "This server's computers are shared, and remember nobody."
            )
        if not await self.database.write(accounts.remember, session.number, session.token_hash):
            raise Refusal(Code.LOGIN_REQUIRED, "This sign-in has ended. Sign in again.")
        session.remembered = True

    async def forget_if_shared(self, session: Session) -> None:
        """Once a player has a PIN or a password, a shared computer keeps them for one sitting."""
        if self.settings.rules.shared_computers and session.remembered and session.signed_in:
            sitting = accounts.Token(session.token_hash, remembered=False)
            write = self.database.write
            await write(accounts.admit_if_unchanged, session.account, sitting, is_new=False)
            session.remembered = False

    async def sign_out(self, session: Session, *, forget: bool) -> None:
        """A remembered device's token lasts, unless it is to `forget`. So does an only token."""
        account, token_hash = session.account, session.token_hash
        if forget and not account.has_secret:
            raise Refusal(
                Code.FORBIDDEN, "Set a PIN or a password first, or you could not sign in again."
            )
        if account.has_secret and (forget or not session.remembered):
            await self.database.write(accounts.revoke_token, account.number, token_hash)
            for other in self.presence.sessions_of(account.number):
                if other is not session and other.token_hash == token_hash:
                    other.dismiss("You signed out on this device.")
                    self.presence.sign_out(other)
        self.presence.sign_out(session)

    async def keep_renewing(self) -> None:
        """So that a sitting outlasts a dropped link or a crash, however long ago it began."""
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            with suppress(StoreError):
                await self.renew()

    async def renew(self) -> None:
        sittings = [
            (number, session.token_hash)
            for number, sessions in self.presence.by_number.items()
            for session in sessions
            if not session.remembered
        ]
        if sittings:
            await self.database.write(accounts.renew, sittings)
