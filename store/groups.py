"""Classes and clubs."""

from sqlalchemy import (
    ColumnElement,
    Connection,
    exists,
    func,
    select,
)

from store.accounts import accounts, tokens


def listing(connection: Connection) -> list[tuple[str, int]]:
    """Each name, with its number of players."""
    name = accounts.c.group_name
    query = select(name, func.count()).where(players_in(None), name.is_not(None)).group_by(name)
    return [(group, size) for group, size in connection.execute(query.order_by(name))]


def numbers_in(connection: Connection, group: str | None, *, never_signed_in: bool) -> list[int]:
    query = select(accounts.c.number).where(players_in(group))
    if never_signed_in:
        query = query.where(~exists().where(tokens.c.account == accounts.c.number))
    return list(connection.scalars(query))


def players_in(group: str | None) -> ColumnElement[bool]:
    players = accounts.c.role == "player"
    return players if group is None else players & (accounts.c.group_name == group)
