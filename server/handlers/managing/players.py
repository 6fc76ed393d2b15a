"""Seeing who is here, and dealing with one player."""

import logging
from collections import Counter
from collections.abc import Sequence

from protocol.accounts import Announcement
from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.managing import (
    BanPlayer,
    DeletePlayer,
    KickPlayer,
    ListOnline,
    ListPlayers,
    Member,
    MutePlayer,
    NewPin,
    Online,
    Pin,
    Players,
    RenamePlayer,
    Visitor,
)
from protocol.text import name_key
from server.accounts.names import checked_name
from server.accounts.pins import make_pin
from server.errors import found
from server.handlers.base import Role, handles
from server.handlers.managing import page_of
from server.handlers.paging import PAGE
from server.managing import people
from server.services import Services
from server.sessions.session import Session
from store import accounts, audit, managing
from store.accounts import Account

_ROOMS_SHOWN = 5

log = logging.getLogger(__name__)


@handles(ListPlayers, Role.MANAGER)
async def list_players(services: Services, session: Session, request: ListPlayers) -> Players:
    matches = await services.database.read(
        managing.search, name_key(request.search), request.role, request.start, PAGE + 1
    )
    members = [
        Member(
            number=account.number,
            name=account.name,
            role=account.role,
            group=account.group_name,
            online=account.number in services.presence.by_number,
            muted=account.muted,
            banned=account.banned,
        )
        for account in matches[:PAGE]
    ]
    return Players(players=members, next=request.start + PAGE if len(matches) > PAGE else None)


@handles(ListOnline, Role.MANAGER)
async def list_online(services: Services, session: Session, request: ListOnline) -> Online:
    everyone = sorted(services.presence.accounts(), key=lambda account: account.name.casefold())
    page, following = page_of(everyone, request.start)
    games = Counter(
        room.game.name
        for room in list(services.rooms.loaded.values())
        if room.status == "playing" and room.has_player_present()
    )
    return Online(
        players=[_visitor(services.presence.sessions_of(account.number)) for account in page],
        total=len(everyone),
        games=dict(games),
        next=following,
    )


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
    await services.audit(manager, f"renamed {account.name} to {name.shown}")
    return Ok()


@handles(KickPlayer, Role.MANAGER)
async def kick_player(services: Services, session: Session, request: KickPlayer) -> Ok:
    manager = session.account.name
    account = await services.people.player_named(request.name)
    if not services.presence.sessions_of(account.number):
        raise Refusal(Code.NOT_FOUND, f"{account.name} is not online.")
    await services.database.write(audit.note, manager, f"kicked {account.name}")
    log.info("%s kicked %s", manager, account.name)
    services.people.dismiss(account.number, "A manager signed you out. Your games are kept.")
    return Ok()


@handles(MutePlayer, Role.MANAGER)
async def mute_player(services: Services, session: Session, request: MutePlayer) -> Ok:
    manager = session.account.name
    account = await _change(services, request.name, muted=request.muted)
    await services.audit(manager, f"{'muted' if request.muted else 'unmuted'} {account.name}")
    return Ok()


@handles(BanPlayer, Role.MANAGER)
async def ban_player(services: Services, session: Session, request: BanPlayer) -> Ok:
    manager = session.account.name
    account = await _change(services, request.name, banned=request.banned)
    if request.banned:
        services.people.dismiss(account.number, "A manager has banned you from this server.")
        await services.tasks.see_through(lambda: services.people.release_opponents(account))
    await services.audit(manager, f"{'banned' if request.banned else 'unbanned'} {account.name}")
    return Ok()


@handles(DeletePlayer, Role.MANAGER)
async def delete_player(services: Services, session: Session, request: DeletePlayer) -> Ok:
    manager = session.account.name
    account = await services.people.player_named(request.name)
    number, what = account.number, f"deleted {account.name} (number {account.number})"
    deleting = services.database.write(
        audit.with_note, manager, what, managing.delete_player, number
    )
    open_rooms = found(await deleting, "player")
    log.info("%s %s", manager, what)
    services.people.dismiss(number, "A manager has deleted your account.")
    await services.tasks.see_through(services.settings.reload_groups)
    await services.tasks.see_through(lambda: services.people.clear_up_after(number, open_rooms))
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
    await services.audit(manager, f"gave {account.name} a new PIN")
    return Pin(name=account.name, pin=pin.digits)


async def _change(services: Services, name: str, **columns: object) -> Account:
    number = (await services.people.player_named(name)).number
    changed = await services.database.write(managing.change_player, number, **columns)
    account = found(changed, "player")
    services.presence.refresh(account)
    return account


def _visitor(sessions: Sequence[Session]) -> Visitor:
    account = sessions[-1].account
    rooms = {room for s in sessions for room in s.rooms.values() if room.status != "finished"}
    latest = sorted(rooms, key=lambda room: -room.id)[:_ROOMS_SHOWN]
    seated = [room for room in latest if room.seat_of(account.number) is not None]
    return Visitor(
        number=account.number,
        name=account.name,
        address=sessions[-1].address,
        playing=[room.listing() for room in seated],
        watching=[room.listing() for room in latest if room not in seated],
    )
