"""Who came from a class list, and their slips."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    LargeBinary,
    Table,
    Text,
    case,
    func,
    select,
)
from sqlalchemy.dialects.sqlite import insert

from store.accounts import accounts
from store.ledger import counting, ledger
from store.schema import metadata, owner_column
from store.tallies import OPENING

# How a list named someone, so that it still finds them under another name or number.
enrolments = Table(
    "enrolments",
    metadata,
    owner_column(primary_key=True),
    Column("name_key", Text, nullable=False),
    Column("number", BigInteger),
    Column("school_id", Text),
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
_NEW_ENROLMENT = insert(enrolments)
_ENROL = _NEW_ENROLMENT.on_conflict_do_update(
    index_elements=[enrolments.c.account],
    set_={"school_id": func.coalesce(enrolments.c.school_id, _NEW_ENROLMENT.excluded.school_id)},
)
_WHO = accounts.c["number", "name", "group_name"]


class Known(NamedTuple):
    """An account. `listed_key` is None unless it has been on a list."""

    number: int
    name: str
    key: str
    look: str
    role: str
    has_pin: bool
    listed_key: str | None
    listed_number: int | None
    school_id: str | None


def everyone(connection: Connection) -> list[Known]:
    query = select(
        *accounts.c["number", "name", "name_key", "name_look", "role"],
        accounts.c.pin_hash.is_not(None),
        *enrolments.c["name_key", "number", "school_id"],
    ).outerjoin_from(accounts, enrolments)
    return [Known._make(row) for row in connection.execute(query)]


def enrol(
    connection: Connection, account: int, name_key: str, number: int | None, school_id: str | None
) -> None:
    """The first listing stands, and so does the first of the school's ids."""
    connection.execute(
        _ENROL, {"account": account, "name_key": name_key, "number": number, "school_id": school_id}
    )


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


def scores_played(connection: Connection, account: int, game: str, level: str) -> list[int]:
    """Oldest first."""
    query = select(ledger.c.score).where(
        ledger.c.account == account,
        counting(game),
        ledger.c.level == level,
        ledger.c.outcome != OPENING,
    )
    return list(connection.scalars(query.order_by(ledger.c.id)))
