"""Players, managers and their devices' tokens."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    Table,
    Text,
    bindparam,
    delete,
    false,
    insert,
    select,
    true,
    update,
)

from store.loose_names import loose_key
from store.schema import metadata, owner_column

# How long a token that is not remembered outlasts its connection.
SITTING_SECONDS = 15 * 60
MOST_TOKENS = 50
_MOST_SIMILAR = 5
_LONGEST_NUMBER = 15

accounts = Table(
    "accounts",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("name_look", Text, nullable=False, index=True),
    Column("role", Text, nullable=False, index=True),
    Column("password_hash", Text),
    Column("pin_hash", Text),
    Column("group_name", Text),
    Column("banned", Boolean, nullable=False, default=False),
    Column("muted", Boolean, nullable=False, default=False),
    Column("created_at", BigInteger, nullable=False, default=lambda: int(time.time())),
    Column("has_signed_in", Boolean, nullable=False, server_default=false()),
    Column("name_loose", Text, nullable=False, server_default="", index=True),
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    owner_column(primary_key=True),
    Column("hash", LargeBinary, primary_key=True),
    Column("remembered", Boolean, nullable=False, server_default=true()),
    Column("used_at", BigInteger, nullable=False, server_default="0"),
)

# A device that was away during a rename still asks for the old name.
former_names = Table(
    "former_names",
    metadata,
    Column("name_key", Text, primary_key=True),
    owner_column(primary_key=True),
)


@dataclass(frozen=True, slots=True)
class Name:
    """`key` is equal for two spellings of one name, and `look` for names that look alike."""

    shown: str
    key: str
    look: str

    def columns(self) -> dict[str, str]:
        return {
            "name": self.shown,
            "name_key": self.key,
            "name_look": self.look,
            "name_loose": loose_key(self.shown),
        }


@dataclass(frozen=True, slots=True)
class Account:
    number: int
    name: str
    role: str
    password_hash: str | None = field(repr=False)
    pin_hash: str | None = field(repr=False)
    group_name: str | None
    banned: bool
    muted: bool

    @property
    def has_secret(self) -> bool:
        """With no PIN or password, a token is the only way in."""
        return self.password_hash is not None or self.pin_hash is not None


@dataclass(frozen=True, slots=True)
class Token:
    hash: bytes
    remembered: bool = True


class NameTaken(Exception):
    """Another account has this name, or one that looks like it."""

    def __init__(self, holder: str) -> None:
        super().__init__(holder)
        self.holder = holder


SELECT_ACCOUNTS = select(*(accounts.c[column.name] for column in fields(Account)))
_BY_NUMBER = SELECT_ACCOUNTS.where(accounts.c.number == bindparam("number"))
_BY_KEY = SELECT_ACCOUNTS.where(accounts.c.name_key == bindparam("key"))
_HOLDERS = select(accounts.c.number, accounts.c.name).where(
    (accounts.c.name_key == bindparam("key")) | (accounts.c.name_look == bindparam("look"))
)
_IS_TOKEN = (tokens.c.account == bindparam("number")) & (tokens.c.hash == bindparam("token_hash"))
_TOKEN = select(tokens.c.remembered, tokens.c.used_at).where(_IS_TOKEN)
_RENEW = update(tokens).where(_IS_TOKEN).values(used_at=bindparam("now"))
_HAS_SECRET = accounts.c.password_hash.is_not(None) | accounts.c.pin_hash.is_not(None)
_RENAMED = (
    SELECT_ACCOUNTS.join_from(former_names, accounts)
    .join_from(accounts, tokens)
    .where(former_names.c.name_key == bindparam("key"), tokens.c.hash == bindparam("token_hash"))
)


def as_number(typed: str) -> int | None:
    """None unless it could be an account's number."""
    return int(typed) if typed.isdecimal() and len(typed) <= _LONGEST_NUMBER else None


def find(connection: Connection, name_key: str) -> Account | None:
    row = connection.execute(_BY_KEY, {"key": name_key}).first()
    return Account(*row) if row else None


def get(connection: Connection, number: int) -> Account | None:
    row = connection.execute(_BY_NUMBER, {"number": number}).first()
    return Account(*row) if row else None


def managers(connection: Connection) -> list[Account]:
    return matching(connection, accounts.c.role == "manager")


def not_banned(connection: Connection, numbers: Sequence[int]) -> list[Account]:
    return matching(connection, accounts.c.number.in_(numbers), ~accounts.c.banned)


def matching(connection: Connection, *conditions: ColumnElement[bool]) -> list[Account]:
    rows = connection.execute(SELECT_ACCOUNTS.where(*conditions).order_by(accounts.c.number))
    return [Account(*row) for row in rows]


def require_free(connection: Connection, name: Name, *, but: int | None = None) -> None:
    """Raises `NameTaken` if anyone other than `but` holds the name or a look-alike."""
    for holder in connection.execute(_HOLDERS, {"key": name.key, "look": name.look}).all():
        if holder.number != but:
            raise NameTaken(holder.name)


def create(
    connection: Connection,
    /,
    name: Name,
    role: str,
    token: Token | None = None,
    **columns: Any,
) -> Account:
    """Raises `NameTaken`."""
    require_free(connection, name)
    connection.execute(insert(accounts), {**name.columns(), "role": role, **columns})
    account = find(connection, name.key)
    assert account is not None
    if token:
        add_token(connection, account.number, token.hash, remembered=token.remembered)
    return account


def create_first_manager(connection: Connection, name: Name, password_hash: str) -> Account | None:
    """None if there is a manager already. Raises `NameTaken`."""
    if managers(connection):
        return None
    return create(connection, name, "manager", password_hash=password_hash)


def change(connection: Connection, number: int, /, **columns: Any) -> Account | None:
    """The account as changed, or None if it is gone."""
    connection.execute(update(accounts).where(accounts.c.number == number).values(columns))
    return get(connection, number)


def rename(connection: Connection, number: int, name: Name) -> Account | None:
    """The renamed account, or None if it is gone. Raises `NameTaken`."""
    require_free(connection, name, but=number)
    if old_key := connection.scalar(select(accounts.c.name_key).where(accounts.c.number == number)):
        former = {"name_key": old_key, "account": number}
        connection.execute(delete(former_names).filter_by(**former))
        connection.execute(insert(former_names), former)
    return change(connection, number, **name.columns())


def similar_names(connection: Connection, name: str) -> list[str]:
    """Of the players with a PIN or a group, those whose name this may be, mistyped."""
    query = select(accounts.c.name).where(
        accounts.c.name_loose == loose_key(name),
        accounts.c.role == "player",
        accounts.c.pin_hash.is_not(None) | accounts.c.group_name.is_not(None),
    )
    return list(connection.scalars(query.order_by(accounts.c.number).limit(_MOST_SIMILAR)))


def recognise(
    connection: Connection, name_key: str, token_hash: bytes | None
) -> tuple[Account | None, Token | None]:
    """The account that a device means by this name, and its token if that is one of its own."""
    account = find(connection, name_key)
    if token_hash is None:
        return account, None
    if account and (token := _valid_token(connection, account, token_hash)):
        return account, token
    if row := connection.execute(_RENAMED, {"key": name_key, "token_hash": token_hash}).first():
        renamed = Account(*row)
        if token := _valid_token(connection, renamed, token_hash):
            return renamed, token
    return account, None


def _valid_token(connection: Connection, account: Account, token_hash: bytes) -> Token | None:
    row = connection.execute(_TOKEN, {"number": account.number, "token_hash": token_hash}).first()
    if row is None:
        return None
    lapsed = not row.remembered and row.used_at < time.time() - SITTING_SECONDS
    return None if lapsed and account.has_secret else Token(token_hash, row.remembered)


def add_token(
    connection: Connection, number: int, token_hash: bytes, *, remembered: bool = True
) -> None:
    """Past `MOST_TOKENS` the least used goes, and one that is not remembered before any that is."""
    theirs = tokens.c.account == number
    by_worth = tokens.c.remembered.desc(), tokens.c.used_at.desc()
    surplus = select(tokens.c.hash).where(theirs).order_by(*by_worth).offset(MOST_TOKENS - 1)
    connection.execute(delete(tokens).where(theirs, tokens.c.hash.in_(surplus)))
    row = {"account": number, "hash": token_hash, "remembered": remembered}
    connection.execute(insert(tokens), {**row, "used_at": int(time.time())})
    connection.execute(update(accounts).filter_by(number=number).values(has_signed_in=True))


def admit_if_unchanged(
    connection: Connection, account: Account, token: Token, *, is_new: bool
) -> bool:
    """Whether the account is just as it was read, and still has the token unless that is new."""
    if get(connection, account.number) != account:
        return False
    if is_new:
        if not account.banned:
            add_token(connection, account.number, token.hash, remembered=token.remembered)
        return True
    return _use_token(connection, account.number, token)


def remember(connection: Connection, number: int, token_hash: bytes) -> bool:
    """False if the token is gone."""
    return _use_token(connection, number, Token(token_hash, remembered=True))


def _use_token(connection: Connection, number: int, token: Token) -> bool:
    which = {"number": number, "token_hash": token.hash, "now": int(time.time())}
    return connection.execute(_RENEW.values(remembered=token.remembered), which).rowcount > 0


def renew(connection: Connection, in_use: Sequence[tuple[int, bytes]]) -> None:
    """Takes each token's account and hash."""
    now = int(time.time())
    connection.execute(_RENEW, [{"number": n, "token_hash": h, "now": now} for n, h in in_use])


def set_first_pin(connection: Connection, number: int, pin_hash: str) -> Account | None:
    """The account as it then is: unchanged if it has a PIN or a password already."""
    bare = (accounts.c.number == number) & ~_HAS_SECRET
    connection.execute(update(accounts).where(bare).values(pin_hash=pin_hash))
    return get(connection, number)


def revoke_token(connection: Connection, number: int, token_hash: bytes) -> None:
    connection.execute(delete(tokens).filter_by(account=number, hash=token_hash))


def forget_devices(connection: Connection) -> None:
    """End the remembered sign-ins of everyone who has another way in."""
    able = select(accounts.c.number).where(_HAS_SECRET)
    connection.execute(delete(tokens).where(tokens.c.remembered, tokens.c.account.in_(able)))


def revoke_tokens(connection: Connection, number: int) -> None:
    connection.execute(delete(tokens).where(tokens.c.account == number))
