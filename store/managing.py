"""What managers do to accounts and scores."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, func, select, update

from store import accounts, ledger, tallies
from store.accounts import Account
from store.journal import rooms, seats

_ACCOUNTS = accounts.accounts


def names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(_ACCOUNTS.c.name).order_by(_ACCOUNTS.c.name_key)))


def change_player(connection: Connection, number: int, /, **columns: object) -> Account | None:
    """None, with nothing changed, if the account is gone or is a manager's."""
    account = accounts.get(connection, number)
    if account is None or account.role == "manager":
        return None
    return accounts.change(connection, number, **columns)


def replace_pin(
    connection: Connection, number: int, pin_hash: str, /, **columns: object
) -> Account | None:
    """As `change_player`. Every device must then sign in again."""
    account = change_player(connection, number, pin_hash=pin_hash, **columns)
    if account:
        accounts.revoke_tokens(connection, number)
    return account


def promote(connection: Connection, number: int, password_hash: str) -> Account | None:
    """None unless it is a player's account. Whatever let the player in before no longer does."""
    account = change_player(
        connection,
        number,
        role="manager",
        password_hash=password_hash,
        pin_hash=None,
        banned=False,
        muted=False,
    )
    if account:
        accounts.revoke_tokens(connection, number)
    return account


def demote(connection: Connection, number: int) -> Account | None:
    """None, with nothing changed, if no other manager would be left."""
    if all(manager.number == number for manager in accounts.managers(connection)):
        return None
    return accounts.change(connection, number, role="player")


def open_rooms_of(connection: Connection, number: int) -> list[int]:
    """The unfinished rooms in which a player sits, or has a seat kept."""
    query = select(seats.c.room).where(seats.c.account == number, ~seats.c.finished)
    return list(connection.scalars(query.distinct()))


def delete_player(connection: Connection, number: int) -> list[int] | None:
    """The rooms that they left unfinished; or None unless it was a player's account."""
    account = accounts.get(connection, number)
    if account is None or account.role != "player":
        return None
    left = open_rooms_of(connection, number)
    # A class list can give the number to someone else, for whom these keys must not be used up.
    theirs = rooms.c.id.in_(select(seats.c.room).where(seats.c.account == number))
    connection.execute(update(rooms).where(theirs, rooms.c.event.is_(None)).values(key=None))
    connection.execute(delete(_ACCOUNTS).filter_by(number=number))
    return left


def count_scores(connection: Connection, game: str) -> tuple[int, int]:
    """How many players have scores in a game, and how many results those hold."""
    counts = tallies.tallies.c
    query = select(func.count(counts.account.distinct()), func.coalesce(func.sum(counts.games), 0))
    players, results = connection.execute(query.where(counts.game == game)).one()
    return players, results


def reset_scores(connection: Connection, games: Sequence[str]) -> None:
    """What was dealt once a player, such as the day's puzzle, can then be dealt again."""
    for game in games:
        ledger.reset(connection, game)
    dealt_once = rooms.c.game.in_(games) & rooms.c.key.startswith("once:")
    connection.execute(
        update(rooms).where(dealt_once, rooms.c.status == "finished").values(key=None)
    )
