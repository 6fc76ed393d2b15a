"""Who is online, and how far they have got."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from protocol.errors import Refusal
from protocol.managing import ListOnline, Online, Visitor
from server.handlers.base import Role, handles
from server.handlers.paging import page_of
from server.rooms.room import Room
from server.services import Services
from server.sessions.session import Session

_ROOMS_SHOWN = 5


@handles(ListOnline, Role.MANAGER)
async def list_online(services: Services, session: Session, request: ListOnline) -> Online:
    group = services.settings.group_if_named(request.group)
    chosen = (
        each for each in services.presence.accounts() if not group or each.number in group.members
    )
    everyone = sorted(chosen, key=lambda account: account.name.casefold())
    page, following = page_of(everyone, request.start)
    games = Counter(
        room.game.name
        for room in list(services.rooms.loaded.values())
        if room.status == "playing" and room.has_player_present()
        if not group or any(seat.account in group.members for seat in room.seats)
    )
    return Online(
        players=[
            _visitor(services, services.presence.sessions_of(account.number)) for account in page
        ],
        total=len(everyone),
        games=dict(games),
        next=following,
    )


def _visitor(services: Services, sessions: Sequence[Session]) -> Visitor:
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
        groups=[group.name for group in services.settings.groups.of(account.number)],
        progress=_progress(seated[0]) if seated else "",
    )


def _progress(room: Room) -> str:
    if len(room.seats) == 1:
        # Refused by a game that keeps no count.
        with suppress(Refusal):
            progress = room.game.progress(room.state)
            return f"{progress.done} of {progress.out_of}"
    return ""
