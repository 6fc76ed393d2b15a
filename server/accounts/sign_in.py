"""Who may sign in, and as whom."""

import asyncio
import hmac
import logging
from collections.abc import Hashable
from typing import NamedTuple

from protocol.accounts import Login
from protocol.errors import Code, Refusal
from protocol.text import name_key
from server.accounts import hashing
from server.accounts.names import checked_name, key_of_typed
from server.accounts.throttle import Throttle
from server.runtime.clock import Clock
from server.runtime.rates import RatePerKey
from server.runtime.workers import Pool
from server.sessions.session import MANAGER, PLAYER, Session
from server.settings import Settings
from store import accounts
from store.accounts import Account, Token
from store.database import Database

log = logging.getLogger(__name__)


class Admission(NamedTuple):
    account: Account
    token: str
    created: bool
    remembered: bool
    may_remember: bool = False


class Authenticator:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        pool: Pool,
        clock: Clock,
        new_accounts_per_minute: int,
    ) -> None:
        self.throttle = Throttle(clock)
        self._database = database
        self._settings = settings
        self._pool = pool
        self._new_accounts = RatePerKey(new_accounts_per_minute)
        # A crowd signs in one at a time, so that moves are answered in between.
        self._one_at_a_time = asyncio.Lock()

    async def admit(self, session: Session, login: Login) -> Admission:
        if login.password:
            require_encryption(session)
        key = key_of_typed(login.name)
        token_hash = hashing.hash_token(login.token) if login.token else None
        async with self._one_at_a_time:
            account, held = await self._database.read(accounts.recognise, key, token_hash)
        if login.manager and (account is None or account.role != MANAGER):
            raise Refusal(Code.FORBIDDEN, "This server has no manager of that name.")
        called = account.name if account else ""
        if not (held or (account and account.has_secret)) and (pupil := await self._numbered(key)):
            # Their name is not told to whoever tries a number.
            account, called = pupil, f"number {pupil.number}"
        if account is None:
            return await self._register(session, login)
        if account.role == MANAGER and session.guest:
            raise Refusal(Code.FORBIDDEN, "Managers can't sign in as a guest.")

        shared, by_pin = self._settings.rules.shared_computers, False
        if held and held.remembered and shared and account.has_secret:
            # As in a store from release 1.0.0, which kept such tokens.
            held = None
        if account.role == MANAGER or not held:
            by_pin = await self._require_proof(session, login, account, called, held)
        # A client of release 1.0.0 can't ask whose device it is, and expects to be remembered.
        must_ask = by_pin and login.remember is None and login.revision > 0
        if held and login.token:
            # A device is never told to drop a player's only token.
            token, remembered = login.token, held.remembered
        else:
            wanted = login.remember is not False and not must_ask
            token, remembered = hashing.new_token(), wanted and not shared
        # A manager may have changed the account since it was read. Writes are answered in order,
        # so a ban is either seen here or finds this connection signed in.
        stored = Token(hashing.hash_token(token), remembered)
        if not await self._database.write(
            accounts.admit_if_unchanged, account, stored, is_new=not held
        ):
            return await self.admit(session, login)
        if account.banned:
            raise Refusal(Code.FORBIDDEN, "A manager has banned this name from this server.")
        return Admission(account, token, False, remembered, must_ask and not shared)

    async def _numbered(self, key: str) -> Account | None:
        """The player with that registration number, if they have a PIN."""
        if (number := accounts.as_number(key)) is None:
            return None
        account = await self._database.read(accounts.get, number)
        return account if account and account.role == PLAYER and account.pin_hash else None

    async def similar_names(self, typed: str) -> list[str]:
        return await self._database.read(accounts.similar_names, key_of_typed(typed))

    async def hash_password(self, password: str) -> str:
        hashing.require_good_password(password)
        return await self._pool.run(hashing.hash_password, password)

    async def require_password(
        self,
        session: Session,
        account: Account,
        password: str,
        *hashes: str,
        device: Hashable = None,
    ) -> None:
        if not await self.throttle.check(
            lambda: self._pool.run(hashing.matches_any, password, *hashes),
            target=account.number,
            address=session.address,
            device=device,
        ):
            log.warning("%s gave a wrong password or PIN for %r", session, account.name)
            raise Refusal(Code.WRONG_PASSWORD, "That password or PIN is not right.")

    async def _require_proof(
        self, session: Session, login: Login, account: Account, called: str, held: Token | None
    ) -> bool:
        """Whether it was a PIN."""
        password_hash = account.password_hash if session.takes_passwords else None
        pin_hash = None if account.role == MANAGER else account.pin_hash
        hashes = [stored for stored in (password_hash, pin_hash) if stored]
        if not hashes:
            raise Refusal(
                Code.NAME_TAKEN,
                f"{account.name} belongs to a player on another device. Choose another name.",
            )
        if not login.password:
            kinds = {"password": password_hash, "PIN": pin_hash}
            wanted = " or ".join(kind for kind, stored in kinds.items() if stored)
            raise Refusal(Code.PASSWORD_REQUIRED, f"Enter the {wanted} for {called}.")
        device = held.hash if held else None
        await self.require_password(session, account, login.password, *hashes, device=device)
        if pin_hash and password_hash:
            return await self._pool.run(hashing.matches_any, login.password, pin_hash)
        return pin_hash is not None

    async def _require_meant(self, login: Login, key: str) -> None:
        """Refuse a new name that is likelier a mistake."""
        if similar := await self.similar_names(login.name):
            # A client of release 1.0.0 can't insist.
            remedy = "" if login.revision else " If not, add an initial to your name."
            raise Refusal(Code.SIMILAR_NAME, f"Did you mean {' or '.join(similar)}?{remedy}")
        if login.new is False:
            raise Refusal(Code.NOT_FOUND, "The server no longer has your account.")
        if login.revision > 0 and key.isdecimal():
            raise Refusal(Code.NOT_FOUND, "Nobody with a PIN has that number.")

    async def _register(self, session: Session, login: Login) -> Admission:
        rules = self._settings.rules
        name = await asyncio.to_thread(checked_name, login.name, rules.blocklist)
        if not login.new:
            await self._require_meant(login, name.key)
        if login.token and len(login.token) < hashing.MIN_TOKEN_LENGTH:
            raise Refusal(
                Code.BAD_REQUEST, f"A token needs {hashing.MIN_TOKEN_LENGTH} random characters."
            )
        if rules.registration == "closed":
            raise Refusal(Code.FORBIDDEN, "This server takes no new names. Check your spelling.")
        if rules.registration == "code":
            await self.require_code(session, login.code, rules.join_code)
        if not self._new_accounts.allows(session.address):
            raise Refusal(Code.RATE_LIMITED, "Too many new names from here. Try in a minute.")

        password_hash = None
        if login.password and session.takes_passwords:
            password_hash = await self.hash_password(login.password)
        token = login.token or hashing.new_token()
        remembered = login.remember is not False and not rules.shared_computers
        try:
            account = await self._database.write(
                accounts.create,
                name,
                PLAYER,
                Token(hashing.hash_token(token), remembered),
                password_hash=password_hash,
            )
        except accounts.NameTaken as taken:
            if name_key(taken.holder) == name.key:
                # It was registered meanwhile, perhaps by this device's own earlier attempt.
                return await self.admit(session, login)
            raise Refusal(
                Code.NAME_TAKEN, f"That name looks too much like {taken.holder}. Choose another."
            ) from taken
        log.info("%s registered %r as number %d", session, account.name, account.number)
        return Admission(account, token, True, remembered)

    async def require_code(self, session: Session, given: str | None, code: str) -> None:
        if not given:
            raise Refusal(Code.CODE_REQUIRED, "New players need the join code. Ask the host.")

        async def is_right() -> bool:
            return hmac.compare_digest(name_key(given).encode(), name_key(code).encode())

        if not await self.throttle.check(is_right, target="join code", address=session.address):
            log.warning("%s gave a wrong join code", session)
            raise Refusal(Code.WRONG_CODE, "That join code is not right.")


def require_encryption(session: Session) -> None:
    """For any request that carries a password."""
    if not session.secure:
        raise Refusal(
            Code.FORBIDDEN, "Passwords need an encrypted connection. Ask the host to use --tls."
        )
