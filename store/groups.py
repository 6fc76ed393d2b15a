"""Classes and clubs, and who is in each."""

import itertools
import time
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    delete,
    select,
    update,
)
from sqlalchemy.dialects.sqlite import insert

from store.accounts import accounts
from store.schema import metadata, owner_column

groups = Table(
    "groups",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("archived_at", BigInteger),
    Column("chat", Boolean),
    Column("games", JSON, nullable=False, default={}),
    Column("files", JSON, nullable=False, default={}),
    sqlite_autoincrement=True,
)

# `id` gives the order of joining. `accounts.group_name` repeats each player's first group, for
# the lists that have room for only one.
memberships = Table(
    "memberships",
    metadata,
    Column("id", Integer, primary_key=True),
    owner_column(nullable=False),
    Column("group_id", ForeignKey("groups.id", ondelete="CASCADE"), nullable=False, index=True),
    UniqueConstraint("account", "group_id"),
)

_JOINED = memberships.join(groups)
_THEIRS = (
    select(groups.c.name).select_from(_JOINED).where(memberships.c.account == accounts.c.number)
)
_CURRENT = groups.c.archived_at.is_(None)
_FIRST = _THEIRS.order_by(_CURRENT.desc(), groups.c.archived_at.desc(), memberships.c.id).limit(1)
# For a query of `accounts`. A leaver is in an archived group, and in no other kind.
IS_LEAVER = _THEIRS.exists() & ~_THEIRS.where(_CURRENT).exists()


@dataclass(frozen=True, slots=True)
class Group:
    """`chat`, `games` (whether each is open) and `files` (a hash by kind) override the server's."""

    id: int
    name: str
    archived_at: int | None
    chat: bool | None
    games: Mapping[str, bool]
    files: Mapping[str, str]
    members: frozenset[int]


@dataclass(frozen=True, slots=True)
class Directory:
    """Every group at one moment, in order of name."""

    by_id: Mapping[int, Group] = field(default_factory=dict)
    by_key: Mapping[str, Group] = field(default_factory=dict)
    by_player: Mapping[int, tuple[Group, ...]] = field(default_factory=dict)
    leavers: frozenset[int] = frozenset()

    def find(self, name: str) -> Group | None:
        """However it is spelt, and archived or not."""
        return self.by_key.get(key_of(name))

    def of(self, player: int | None) -> tuple[Group, ...]:
        """A player's groups in the order they joined, without the archived ones."""
        return () if player is None else self.by_player.get(player, ())


def key_of(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def directory(connection: Connection) -> Directory:
    query = select(memberships.c.account, memberships.c.group_id).join(accounts)
    joined = connection.execute(
        query.where(accounts.c.role == "player").order_by(memberships.c.id)
    ).all()
    members = defaultdict(list)
    for account, group_id in joined:
        members[group_id].append(account)
    columns = groups.c["id", "name", "archived_at", "chat", "games", "files"]
    by_id = {
        row.id: Group(**row._asdict(), members=frozenset(members[row.id]))
        for row in connection.execute(select(*columns).order_by(groups.c.name_key))
    }
    by_player: dict[int, tuple[Group, ...]] = {}
    for account, group_id in joined:
        if by_id[group_id].archived_at is None:
            by_player[account] = (*by_player.get(account, ()), by_id[group_id])
    leavers = frozenset(account for account, _ in joined if account not in by_player)
    by_key = {key_of(group.name): group for group in by_id.values()}
    return Directory(by_id, by_key, by_player, leavers)


def ensure(connection: Connection, name: str) -> int:
    """The id of the group, which is made if need be. An archived one gives up the name."""
    if (holder := _claim(connection, name)) is not None:
        return holder
    made = insert(groups).values(name=name, name_key=key_of(name)).returning(groups.c.id)
    group_id: int = connection.execute(made).scalar_one()
    return group_id


def add(connection: Connection, group_id: int, players: Collection[int]) -> None:
    """They stay in their other groups."""
    if players:
        rows = [{"account": player, "group_id": group_id} for player in players]
        connection.execute(insert(memberships).on_conflict_do_nothing(), rows)
        note_first_groups(connection, players)


def remove(connection: Connection, group_id: int, players: Collection[int]) -> None:
    connection.execute(delete(memberships).where(_in(group_id, players)))
    note_first_groups(connection, players)


def move(connection: Connection, source: int, target: int, players: Collection[int]) -> None:
    """The new group takes the old one's place in the order of each player's groups."""
    if source != target:
        there = select(memberships.c.account).where(memberships.c.group_id == target)
        moving = update(memberships).where(_in(source, players), ~memberships.c.account.in_(there))
        connection.execute(moving.values(group_id=target))
        remove(connection, source, players)


def rename(connection: Connection, group_id: int, name: str) -> bool:
    """False, with nothing changed, if a group that is not archived has the name."""
    if _claim(connection, name, but=group_id) is not None:
        return False
    change(connection, group_id, name=name, name_key=key_of(name))
    return True


def change(connection: Connection, group_id: int, /, **columns: Any) -> None:
    connection.execute(update(groups).where(groups.c.id == group_id).values(columns))
    note_first_groups(connection, _members(connection, group_id))


def delete_group(connection: Connection, group_id: int) -> None:
    """Its players stay, with their results."""
    members = _members(connection, group_id)
    connection.execute(delete(groups).where(groups.c.id == group_id))
    note_first_groups(connection, members)


def note_first_groups(connection: Connection, players: Iterable[int]) -> None:
    changing = update(accounts).where(accounts.c.number.in_(list(players)))
    connection.execute(changing.values(group_name=_FIRST.scalar_subquery()))


def is_member(account: ColumnElement[int], group_id: int) -> ColumnElement[bool]:
    """For a query of any table that has an account's number."""
    return account.in_(select(memberships.c.account).where(memberships.c.group_id == group_id))


def _in(group_id: int, players: Collection[int]) -> ColumnElement[bool]:
    return (memberships.c.group_id == group_id) & memberships.c.account.in_(list(players))


def _members(connection: Connection, group_id: int) -> list[int]:
    return list(connection.scalars(select(memberships.c.account).filter_by(group_id=group_id)))


def _claim(connection: Connection, name: str, *, but: int | None = None) -> int | None:
    """The group that has this name. If it is archived, it is renamed with its year instead."""
    holder = connection.execute(select(groups).filter_by(name_key=key_of(name))).first()
    if holder is None or holder.id == but:
        return None
    if holder.archived_at is None:
        return int(holder.id)
    year = time.localtime(holder.archived_at).tm_year
    taken = set(connection.scalars(select(groups.c.name_key)))
    endings = itertools.chain([f"({year})"], (f"({year}, {n})" for n in itertools.count(2)))
    names = (f"{holder.name} {ending}" for ending in endings)
    aside = next(other for other in names if key_of(other) not in taken)
    change(connection, holder.id, name=aside, name_key=key_of(aside))
    return None


def numbers_in(connection: Connection, group_id: int | None, *, never_signed_in: bool) -> list[int]:
    query = select(accounts.c.number).where(players_in(group_id))
    if never_signed_in:
        query = query.where(~accounts.c.has_signed_in)
    return list(connection.scalars(query))


def players_in(group_id: int | None) -> ColumnElement[bool]:
    """For a query of `accounts`: a group's players, or with None all but the leavers."""
    chosen = ~IS_LEAVER if group_id is None else is_member(accounts.c.number, group_id)
    return (accounts.c.role == "player") & chosen
