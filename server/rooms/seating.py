"""Who sits where."""

from collections.abc import Sequence
from typing import Any

from protocol.errors import Code, Refusal
from server.games.dealing import Computer, Deal, Occupant
from store.accounts import Account
from store.journal import Seat

DELETED_NAME = "(deleted)"


def seat_for(account: Account, *, taken: bool = True) -> Seat:
    return Seat(account.number, account.name, taken=taken)


def seats_for_creator(deal: Deal, creator: Account, invited: Account | None) -> list[Seat]:
    if invited and Occupant.ANYONE not in deal.seats:
        raise Refusal(Code.BAD_REQUEST, "That game has no seat for another player.")
    if invited and invited.number == creator.number:
        raise Refusal(Code.BAD_REQUEST, "You can't invite yourself.")
    people = {
        Occupant.CREATOR: seat_for(creator),
        Occupant.ANYONE: seat_for(invited, taken=False) if invited else Seat(),
    }
    return [_computer(who) if isinstance(who, Computer) else people[who] for who in deal.seats]


def seats_for_players(deal: Deal, players: Sequence[Account | None]) -> list[Seat]:
    """`players` is by seat. A computer's place in it is ignored; a deleted player is None."""
    return [
        _computer(who)
        if isinstance(who, Computer)
        else seat_for(player)
        if player
        else Seat(taken=True)
        for who, player in zip(deal.seats, players, strict=True)
    ]


def first_player(seats: Sequence[Seat]) -> int | None:
    return next((seat.account for seat in seats if seat.account and seat.taken), None)


def is_shared(seats: Sequence[Seat]) -> bool:
    """Whether people take turns at one client, which holds every seat."""
    return len(seats) > 1 and all(
        seat.taken and not seat.computer and seat.account == seats[0].account for seat in seats
    )


def players_of(seats: Sequence[Seat]) -> list[dict[str, Any] | None]:
    """As `protocol.rooms.Player` lays them out."""
    return [
        {"number": seat.account, "name": seat.computer or seat.name or DELETED_NAME}
        if seat.taken
        else None
        for seat in seats
    ]


def _computer(computer: Computer) -> Seat:
    return Seat(computer=computer.name, taken=True)
