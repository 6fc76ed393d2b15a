"""Dealing with one player."""

from protocol.accounts import Announcement
from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.managing import (
    BanPlayer,
    DeletePlayer,
    KickPlayer,
    MutePlayer,
    NewPin,
    Pin,
    RenamePlayer,
)
from server.accounts.names import checked_name
from server.accounts.pins import make_pin
from server.errors import found
from server.handlers.base import Role, handles
from server.managing import people
from server.services import Services
from server.sessions.session import Session
from store import accounts, managing
from store.accounts import Account


@handles(RenamePlayer, Role.MANAGER)
async def rename_player(services: Services, session: Session, request: RenamePlayer) -> Ok:
    manager = session.account.name
    account = await services.people.account_named(request.name)
    name = checked_name(request.new_name, services.settings.rules.blocklist)
    with people.refusing_taken_names():
        renamed = await services.database.write(accounts.rename, account.number, name)
    services.presence.refresh(found(renamed, "player"))
    services.lobby.touch()
    news = Announcement(name=manager, text=f"Your name is now {name.shown}.")
    services.presence.tell(account.number, news)
    await services.people.reseat(account.number, renamed)
    await services.audit.note(manager, f"renamed {account.name} to {name.shown}")
    return Ok()


@handles(KickPlayer, Role.MANAGER)
async def kick_player(services: Services, session: Session, request: KickPlayer) -> Ok:
    manager = session.account.name
    account = await services.people.player_named(request.name)
    if not services.presence.sessions_of(account.number):
        raise Refusal(Code.NOT_FOUND, f"{account.name} is not online.")
    await services.audit.note_first(manager, f"kicked {account.name}")
    services.people.dismiss(account.number, "A manager signed you out. Your games are kept.")
    return Ok()


@handles(MutePlayer, Role.MANAGER)
async def mute_player(services: Services, session: Session, request: MutePlayer) -> Ok:
    manager = session.account.name
    account = await _change(services, request.name, muted=request.muted)
    if request.muted:
        services.chat.delete_lines_of(account.number)
    await services.audit.note(manager, f"{'muted' if request.muted else 'unmuted'} {account.name}")
    return Ok()


@handles(BanPlayer, Role.MANAGER)
async def ban_player(services: Services, session: Session, request: BanPlayer) -> Ok:
    manager = session.account.name
    account = await _change(services, request.name, banned=request.banned)
    if request.banned:
        services.chat.delete_lines_of(account.number)
        services.people.dismiss(account.number, "A manager has banned you from this server.")
        await services.tasks.see_through(lambda: services.people.release_opponents(account))
    await services.audit.note(
        manager, f"{'banned' if request.banned else 'unbanned'} {account.name}"
    )
    return Ok()


@handles(DeletePlayer, Role.MANAGER)
async def delete_player(services: Services, session: Session, request: DeletePlayer) -> Ok:
    await services.people.delete(session.account.name, request.name)
    return Ok()


@handles(NewPin, Role.MANAGER)
async def new_pin(services: Services, session: Session, request: NewPin) -> Pin:
    manager = session.account.name
    pin = await make_pin(services.authenticator)
    # A forgotten password goes too, since changing one needs the old one.
    number = (await services.people.player_named(request.name)).number
    replacing = services.database.write(managing.replace_pin, number, pin.hash, password_hash=None)
    account = found(await replacing, "player")
    services.people.dismiss(number, "A manager has given you a new PIN. Sign in with it.")
    await services.audit.note(manager, f"gave {account.name} a new PIN")
    return Pin(name=account.name, pin=pin.digits)


async def _change(services: Services, name: str, **columns: object) -> Account:
    number = (await services.people.player_named(name)).number
    changed = await services.database.write(managing.change_player, number, **columns)
    account = found(changed, "player")
    services.presence.refresh(account)
    return account
