"""Signing in and out, and a player's own password and PIN."""

import asyncio

from protocol.accounts import (
    ListSimilarNames,
    Login,
    Logout,
    RememberDevice,
    SetPassword,
    SetPin,
    SimilarNames,
    Welcome,
)
from protocol.base import Ok
from protocol.codec import REVISION
from protocol.errors import Code, Refusal
from server.accounts.hashing import hash_token
from server.accounts.sign_in import require_encryption
from server.errors import found
from server.handlers.base import Role, handles
from server.services import Services
from server.sessions.session import Session
from store import accounts, history, journal


@handles(Login, Role.ANYONE)
async def login(services: Services, session: Session, request: Login) -> Welcome:
    account, token, created, remembered, may_remember = await services.authenticator.admit(
        session, request
    )
    services.presence.sign_in(session, account)
    session.revision = request.revision
    session.token_hash, session.remembered = hash_token(token), remembered
    rooms = [] if created else await services.database.read(journal.unfinished_of, account.number)
    last_game = None
    if request.revision > 0 and not created:
        games = list(services.rooms.games)
        last_game = await services.database.read(history.last_played, account.number, games)
    asyncio.get_running_loop().call_soon(services.presence.welcomed, session)
    return Welcome(
        name=account.name,
        number=account.number,
        role=account.role,
        created=created,
        token=token,
        rooms=rooms,
        keep_token=remembered,
        may_remember=may_remember,
        has_pin=account.pin_hash is not None,
        has_password=account.password_hash is not None,
        server_name=services.name,
        revision=REVISION,
        last_game=last_game,
    )


@handles(Logout, Role.PLAYER)
async def logout(services: Services, session: Session, request: Logout) -> Ok:
    await services.devices.sign_out(session, forget=request.forget)
    return Ok()


@handles(ListSimilarNames, Role.ANYONE)
async def list_similar_names(
    services: Services, session: Session, request: ListSimilarNames
) -> SimilarNames:
    return SimilarNames(names=await services.authenticator.similar_names(request.name))


@handles(RememberDevice, Role.PLAYER)
async def remember_device(services: Services, session: Session, request: RememberDevice) -> Ok:
    await services.devices.remember(session)
    return Ok()


@handles(SetPin, Role.PLAYER)
async def set_pin(services: Services, session: Session, request: SetPin) -> Ok:
    require_encryption(session)
    account = session.account
    if not account.has_secret:
        pin_hash = await services.authenticator.hash_password(request.pin)
        changed = services.database.write(accounts.set_first_pin, account.number, pin_hash)
        account = found(await changed, "player")
        services.presence.refresh(account)
        if account.pin_hash == pin_hash:
            await services.tasks.see_through(lambda: services.devices.forget_if_shared(session))
            return Ok()
    if account.pin_hash is None:
        raise Refusal(Code.FORBIDDEN, "You have a password already.")
    # The same PIN again is a request whose reply was lost.
    await services.authenticator.require_password(session, account, request.pin, account.pin_hash)
    return Ok()


@handles(SetPassword, Role.PLAYER)
async def set_password(services: Services, session: Session, request: SetPassword) -> Ok:
    if not session.takes_passwords:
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
    await services.tasks.see_through(lambda: services.devices.forget_if_shared(session))
    return Ok()
