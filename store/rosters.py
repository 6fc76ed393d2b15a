"""Who came from a class list, and the figures of a group."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    LargeBinary,
    Table,
    Text,
    case,
    exists,
    func,
    or_,
    select,
)
from sqlalchemy.dialects.sqlite import insert

from store.accounts import accounts, tokens
from store.ledger import counting, ledger
from store.schema import metadata, owner_column
from store.tallies import OPENING, Count, tallies

# For the server's import, which decides and writes in one transaction.
Transaction = Connection

# How a list named someone, so that it still finds them under another name or number.
enrolments = Table(
    "enrolments",
    metadata,
    owner_column(primary_key=True),
    Column("name_key", Text, nullable=False),
    Column("number", BigInteger),
)

# Each account's latest slip. It is void once `hash` is no longer the account's.
slips = Table(
    "slips",
    metadata,
    owner_column(primary_key=True),
    Column("batch", LargeBinary, nullable=False, index=True),
    Column("salt", LargeBinary, nullable=False),
    Column("hash", Text, nullable=False),
)

_NEW_SLIP = insert(slips)
_PUT_SLIP = _NEW_SLIP.on_conflict_do_update(
    index_elements=[slips.c.account],
    set_={name: _NEW_SLIP.excluded[name] for name in ("batch", "salt", "hash")},
)
_ENROL = insert(enrolments).on_conflict_do_nothing()
_WHO = accounts.c["number", "name", "group_name"]


class Known(NamedTuple):
    """An account. `listed_key` is None unless it has been on a list."""

    number: int
    name: str
    key: str
    look: str
    role: str
    group: str | None
    has_pin: bool
    listed_key: str | None
    listed_number: int | None


def everyone(connection: Connection) -> list[Known]:
    query = select(
        *accounts.c["number", "name", "name_key", "name_look", "role", "group_name"],
        accounts.c.pin_hash.is_not(None),
        *enrolments.c["name_key", "number"],
    ).outerjoin_from(accounts, enrolments)
    return [Known._make(row) for row in connection.execute(query)]


def enrol(connection: Connection, account: int, name_key: str, number: int | None) -> None:
    """The first listing stands."""
    connection.execute(_ENROL, {"account": account, "name_key": name_key, "number": number})


def put_slip(connection: Connection, account: int, batch: bytes, salt: bytes, hashed: str) -> None:
    connection.execute(
        _PUT_SLIP, {"account": account, "batch": batch, "salt": salt, "hash": hashed}
    )


def slips_of(connection: Connection, batch: bytes) -> Sequence[Any]:
    """Those that still work, by group and name."""
    in_force = case(
        (accounts.c.role == "manager", accounts.c.password_hash), else_=accounts.c.pin_hash
    )
    query = (
        select(*_WHO, accounts.c.role, slips.c.salt)
        .join_from(slips, accounts)
        .where(slips.c.batch == batch, slips.c.hash == in_force)
    )
    return connection.execute(query.order_by(*accounts.c["group_name", "name_key"])).all()


def groups(connection: Connection) -> list[tuple[str, int]]:
    """Each name, with its number of players."""
    name = accounts.c.group_name
    query = select(name, func.count()).where(_in(None), name.is_not(None)).group_by(name)
    return [(group, size) for group, size in connection.execute(query.order_by(name))]


def numbers_in(connection: Connection, group: str | None, *, never_signed_in: bool) -> list[int]:
    query = select(accounts.c.number).where(_in(group))
    if never_signed_in:
        query = query.where(~exists().where(tokens.c.account == accounts.c.number))
    return list(connection.scalars(query))


def players_with_tallies(
    connection: Connection, group: str | None, start: int, limit: int
) -> list[tuple[Any, dict[str, list[Count]]]]:
    """By number, from number `start`, each with their counts by game."""
    query = select(*_WHO).where(_in(group), accounts.c.number >= start)
    players = connection.execute(query.order_by(accounts.c.number).limit(limit)).all()
    counts: dict[int, dict[str, list[Count]]] = defaultdict(dict)
    theirs = tallies.c.account.in_([player.number for player in players])
    columns = tallies.c["account", "game", *Count._fields]
    for account, game, *count in connection.execute(select(*columns).where(theirs)):
        counts[account].setdefault(game, []).append(Count(*count))
    return [(player, counts[player.number]) for player in players]


def scores_played(connection: Connection, account: int, game: str, level: str) -> list[int]:
    """Oldest first."""
    query = select(ledger.c.score).where(
        ledger.c.account == account,
        counting(game),
        ledger.c.level == level,
        ledger.c.outcome != OPENING,
    )
    return list(connection.scalars(query.order_by(ledger.c.id)))


def most_lost(connection: Connection, group: str | None, game: str, limit: int) -> Sequence[Any]:
    """Each `detail`, with how often it was lost and how often played."""
    lost = func.count(case((ledger.c.outcome == "loss", 1)))
    query = (
        select(ledger.c.detail, lost, func.count())
        .join_from(ledger, accounts)
        .where(_in(group), counting(game), ledger.c.outcome != OPENING)
        .group_by(ledger.c.detail)
        .having(lost > 0)
        .order_by(lost.desc(), func.count(), ledger.c.detail)
    )
    return connection.execute(query.limit(limit)).all()


def results(
    connection: Connection, group: str | None, games: Sequence[str], before: int | None, limit: int
) -> Sequence[Any]:
    """Newest first."""
    query = (
        select(ledger, *_WHO)
        .join_from(ledger, accounts)
        .where(_in(group), or_(*map(counting, games)), ledger.c.outcome != OPENING)
    )
    if before is not None:
        query = query.where(ledger.c.id < before)
    return connection.execute(query.order_by(ledger.c.id.desc()).limit(limit)).all()


def _in(group: str | None) -> ColumnElement[bool]:
    players = accounts.c.role == "player"
    return players if group is None else players & (accounts.c.group_name == group)
