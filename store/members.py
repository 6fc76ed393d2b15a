"""Finding accounts, and making one of two."""

import itertools
from typing import NamedTuple

from sqlalchemy import Connection, Text, cast, or_, select, update

from store import accounts, groups, ledger, managing, races, tournaments
from store.accounts import Account
from store.journal import rooms, seats
from store.memories import memories
from store.rosters import enrolments
from store.saved_games import saved_games

_ACCOUNTS = accounts.accounts


class Search(NamedTuple):
    """`key` is part of a name, or a number, and may also be the name of `group`."""

    key: str
    group: groups.Group | None
    role: str | None
    within: groups.Group | None


def search(connection: Connection, wanted: Search, start: int, limit: int) -> list[Account]:
    """By name. Leavers are found only by those who look for them."""
    matches = [_ACCOUNTS.c.name_key.contains(wanted.key, autoescape=True)]
    if wanted.group:
        matches.append(groups.players_in(wanted.group.id))
    if (number := accounts.as_number(wanted.key)) is not None:
        matches.append(_ACCOUNTS.c.number == number)
    query = accounts.SELECT_ACCOUNTS.where(or_(*matches))
    if wanted.role:
        query = query.where(_ACCOUNTS.c.role == wanted.role)
    if wanted.within:
        query = query.where(groups.players_in(wanted.within.id))
    elif not wanted.key:
        query = query.where(groups.players_in(None) | (_ACCOUNTS.c.role != "player"))
    rows = connection.execute(query.order_by(_ACCOUNTS.c.name_key).offset(start).limit(limit))
    return [Account(*row) for row in rows]


def merge(connection: Connection, extra: int, kept: int) -> list[int] | None:
    """The unfinished rooms in which the two met; or None unless both are players' accounts.

    The extra account's PIN, password and devices go with it: none opens the kept one.
    """
    both = [accounts.get(connection, number) for number in (extra, kept)]
    if any(account is None or account.role != "player" for account in both):
        return None
    # Keys hold the extra account's number, which a class list can give to someone else.
    theirs = rooms.c.id.in_(select(seats.c.room).filter_by(account=extra)) & rooms.c.event.is_(None)
    connection.execute(
        update(rooms).where(theirs).values(key=rooms.c.key + ":" + cast(rooms.c.id, Text))
    )
    # Where both took part, the extra one stays behind as a deleted player.
    for table, event in (
        (seats, seats.c.room),
        (races.racers, races.racers.c.race),
        (tournaments.entrants, tournaments.entrants.c.tournament),
    ):
        shared = select(event).where(table.c.account == kept)
        moving = update(table).where(table.c.account == extra, event.not_in(shared))
        connection.execute(moving.values(account=kept))
    _rename_clashing_saves(connection, extra, kept)
    # The school's own id is how its next class list finds the player.
    school_id = connection.scalar(select(enrolments.c.school_id).filter_by(account=extra))
    connection.execute(
        update(enrolments).filter_by(account=kept, school_id=None).values(school_id=school_id)
    )
    for table in (ledger.ledger, saved_games, memories, enrolments):
        moving = update(table).prefix_with("OR IGNORE").filter_by(account=extra)
        connection.execute(moving.values(account=kept))
    for group in groups.directory(connection).of(extra):
        groups.add(connection, group.id, [kept])
    ledger.recount(connection, kept)
    return managing.delete_player(connection, extra)


def is_in_unfinished_event(connection: Connection, account: int) -> bool:
    entries = (
        (races.racers, races.races, races.UNFINISHED),
        (tournaments.entrants, tournaments.tournaments, tournaments.UNFINISHED),
    )
    return any(
        connection.scalar(
            select(events.c.id)
            .join_from(entered, events)
            .where(entered.c.account == account, events.c.status.in_(unfinished))
        )
        for entered, events, unfinished in entries
    )


def _rename_clashing_saves(connection: Connection, extra: int, kept: int) -> None:
    theirs, own = (
        set(connection.scalars(select(saved_games.c.key).filter_by(account=number)))
        for number in (extra, kept)
    )
    taken = theirs | own
    for key in theirs & own:
        ending = next(f" {n}" for n in itertools.count(2) if f"{key} {n}" not in taken)
        taken.add(key + ending)
        renaming = update(saved_games).filter_by(account=extra, key=key)
        connection.execute(renaming.values(key=key + ending, name=saved_games.c.name + ending))
