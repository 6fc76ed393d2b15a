"""Signing in and out, and a player's own password."""

import asyncio

from protocol.accounts import Login, Logout, SetPassword, Welcome
from protocol.base import Ok
from protocol.errors import Code, Refusal
from server.accounts.sign_in import require_encryption
from server.errors import found
from server.handlers.base import Role, handles
from server.services import Services
from server.sessions.session import Session
from store import accounts, journal


@handles(Login, Role.ANYONE)
async def login(services: Services, session: Session, request: Login) -> Welcome:
    account, token, created = await services.authenticator.admit(session, request)
    services.presence.sign_in(session, account)
    rooms = [] if created else await services.database.read(journal.unfinished_of, account.number)
    asyncio.get_running_loop().call_soon(services.presence.welcomed, session)
    return Welcome(
        name=account.name,
        number=account.number,
        role=account.role,
        created=created,
        token=token,
        rooms=rooms,
        keep_token=not services.settings.rules.shared_computers,
        has_password=account.password_hash is not None,
        server_name=services.name,
    )


@handles(Logout, Role.PLAYER)
async def logout(services: Services, session: Session, request: Logout) -> Ok:
    services.presence.sign_out(session)
    return Ok()


@handles(SetPassword, Role.PLAYER)
async def set_password(services: Services, session: Session, request: SetPassword) -> Ok:
    if session.guest:
        raise Refusal(Code.FORBIDDEN, "A password can't be set from a browser.")
    require_encryption(session)
    account = session.account
    if account.password_hash:
        if not request.current:
            raise Refusal(Code.PASSWORD_REQUIRED, "Enter your current password.")
        await services.authenticator.require_password(
            session, account, request.current, account.password_hash
        )
    password_hash = await services.authenticator.hash_password(request.password)
    changed = services.database.write(accounts.change, account.number, password_hash=password_hash)
    services.presence.refresh(found(await changed, "player"))
    return Ok()
