"""Making and removing managers."""

from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.managing import (
    AddFirstManager,
    AddManager,
    FirstManager,
    GetFirstManager,
    RemoveManager,
)
from server.accounts.names import checked_name
from server.accounts.sign_in import require_encryption
from server.errors import found
from server.handlers.base import Role, handles
from server.managing import people
from server.services import Services
from server.sessions.session import MANAGER, Session
from store import accounts, managing


@handles(GetFirstManager, Role.ANYONE)
async def first_manager(
    services: Services, session: Session, request: GetFirstManager
) -> FirstManager:
    if not session.on_host:
        return FirstManager(wanted=False)
    managers = await services.database.read(accounts.managers)
    return FirstManager(wanted=not managers, only=managers[0].name if len(managers) == 1 else None)


@handles(AddFirstManager, Role.ANYONE)
async def add_first_manager(services: Services, session: Session, request: AddFirstManager) -> Ok:
    if not session.on_host:
        raise Refusal(Code.FORBIDDEN, "The first manager is made on the host, by its owner.")
    require_encryption(session)
    name = checked_name(request.name, services.settings.rules.blocklist)
    password_hash = await services.authenticator.hash_password(request.password)
    with people.refusing_taken_names():
        made = await services.database.write(accounts.create_first_manager, name, password_hash)
    if made is None:
        raise Refusal(Code.FORBIDDEN, "There is a manager already, who can add others.")
    await services.audit.note(made.name, "became the first manager")
    return Ok()


@handles(AddManager, Role.MANAGER)
async def add_manager(services: Services, session: Session, request: AddManager) -> Ok:
    require_encryption(session)
    manager, write = session.account.name, services.database.write
    name = checked_name(request.name, services.settings.rules.blocklist)
    holder = await services.database.read(accounts.find, name.key)
    if holder and holder.role == MANAGER:
        raise Refusal(Code.BAD_REQUEST, f"{holder.name} is a manager already.")
    if holder and not request.promote:
        raise Refusal(Code.NAME_TAKEN, f"{holder.name} is a player's name.")
    password_hash = await services.authenticator.hash_password(request.password)
    _require_still_manager(session)
    if holder:
        made = found(await write(managing.promote, holder.number, password_hash), "player")
        # A manager's rights need the password on each connection.
        services.people.dismiss(made.number, "You are now a manager. Sign in with the password.")
    else:
        # A look-alike. `name_taken` would invite the client to offer a promotion.
        with people.refusing_taken_names(Code.BAD_NAME):
            made = await write(accounts.create, name, MANAGER, password_hash=password_hash)
    await services.tasks.see_through(services.settings.reload_groups)
    await services.audit.note(manager, f"made {made.name} a manager")
    return Ok()


@handles(RemoveManager, Role.MANAGER)
async def remove_manager(services: Services, session: Session, request: RemoveManager) -> Ok:
    manager = session.account.name
    account = await services.people.account_named(request.name)
    if account.role != MANAGER:
        raise Refusal(Code.BAD_REQUEST, f"{account.name} is not a manager.")
    demoted = await services.database.write(managing.demote, account.number)
    if demoted is None:
        raise Refusal(Code.FORBIDDEN, f"{account.name} is the last manager. Add another first.")
    services.presence.refresh(demoted)
    await services.tasks.see_through(services.settings.reload_groups)
    await services.audit.note(manager, f"removed {account.name} as a manager")
    # Last, so that a manager who steps down still gets the reply.
    services.people.dismiss(account.number, "You are no longer a manager here.")
    return Ok()


def _require_still_manager(session: Session) -> None:
    if session.account.role != MANAGER:
        raise Refusal(Code.FORBIDDEN, "You are no longer a manager here.")
