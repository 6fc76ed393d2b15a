"""One row a player on each board, and ratings; kept in step with the ledger."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Float,
    Index,
    Table,
    Text,
    bindparam,
    delete,
    func,
    select,
    tuple_,
)
from sqlalchemy.dialects.sqlite import insert

from store.accounts import accounts
from store.glicko import Rating
from store.groups import groups, is_member, memberships
from store.prepared import Prepared
from store.schema import metadata, owner_column

# The board that ranks a game's ratings.
RATINGS = ""

standings = Table(
    "standings",
    metadata,
    owner_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("board", Text, primary_key=True),
    # The score is stored negated, so that one ascending index gives the whole order.
    Column("minus_score", BigInteger, nullable=False),
    Column("time_ms", BigInteger, nullable=False),
    Index(None, "game", "board", "minus_score", "time_ms", "account"),
    sqlite_with_rowid=False,
)

ratings = Table(
    "ratings",
    metadata,
    owner_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("value", Float, nullable=False),
    Column("deviation", Float, nullable=False),
    Column("volatility", Float, nullable=False),
    sqlite_with_rowid=False,
)


class Place(NamedTuple):
    rank: int
    number: int
    name: str
    score: int
    time_ms: int


_ORDER = tuple_(standings.c.minus_score, standings.c.time_ms)
_NEW = insert(standings)
_KEY = list(standings.primary_key)
_NEW_FIGURES = {"minus_score": _NEW.excluded.minus_score, "time_ms": _NEW.excluded.time_ms}
_SET = Prepared(_NEW.on_conflict_do_update(index_elements=_KEY, set_=_NEW_FIGURES))
_KEEP_BEST = Prepared(
    _NEW.on_conflict_do_update(
        index_elements=_KEY, set_=_NEW_FIGURES, where=tuple_(*_NEW_FIGURES.values()) < _ORDER
    )
)
_ADD = Prepared(
    _NEW.on_conflict_do_update(
        index_elements=_KEY,
        set_={"minus_score": standings.c.minus_score + _NEW.excluded.minus_score},
    )
)
_NEW_RATING = insert(ratings)
_SET_RATING = Prepared(
    _NEW_RATING.on_conflict_do_update(
        index_elements=list(ratings.primary_key),
        set_={name: _NEW_RATING.excluded[name] for name in Rating._fields},
    )
)
_RATING = Prepared(
    select(*ratings.c[Rating._fields]).where(
        ratings.c.account == bindparam("account"), ratings.c.game == bindparam("game")
    )
)
_ON_BOARD = (standings.c.game == bindparam("game"), standings.c.board == bindparam("board"))
_ROWS = (
    select(standings.c.account, accounts.c.name, -standings.c.minus_score, standings.c.time_ms)
    .join_from(standings, accounts)
    .where(*_ON_BOARD)
)
_TOP_TEN = _ROWS.order_by(*standings.c["minus_score", "time_ms", "account"]).limit(10)
_OWN = _ROWS.where(standings.c.account == bindparam("account"))
_AHEAD = select(func.count()).where(
    *_ON_BOARD, tuple_(bindparam("minus_score"), bindparam("time_ms")) > _ORDER
)
# Those whose every group is archived.
_LEAVERS = (
    select(memberships.c.account)
    .join_from(memberships, groups)
    .group_by(memberships.c.account)
    .having(func.count(groups.c.archived_at) == func.count())
)


def add(connection: Connection, game: str, board: str, account: int, score: int) -> None:
    _ADD.run(connection, _row(game, board, account, score))


def keep_best(
    connection: Connection, game: str, board: str, account: int, score: int, time_ms: int
) -> None:
    _KEEP_BEST.run(connection, _row(game, board, account, score, time_ms))


def set_rating(
    connection: Connection, game: str, account: int, rating: Rating, name: str = RATINGS
) -> None:
    _SET_RATING.run(
        connection, {"account": account, "game": _rated(game, name), **rating._asdict()}
    )
    _SET.run(connection, _row(game, name, account, round(rating.value)))


def rating_of(connection: Connection, game: str, account: int, name: str = RATINGS) -> Rating:
    """A newcomer's, if they have played no rated game."""
    row = _RATING.run(connection, {"account": account, "game": _rated(game, name)}).fetchone()
    return Rating(*row) if row else Rating()


def top_ten(connection: Connection, game: str, board: str, group: int | None = None) -> list[Place]:
    """Of a group's members, or else of everyone but the leavers."""
    places: list[Place] = []
    rows = connection.execute(_TOP_TEN.where(_among(group)), {"game": game, "board": board})
    for position, row in enumerate(rows, 1):
        tied = places and (places[-1].score, places[-1].time_ms) == row[2:]
        places.append(Place(places[-1].rank if tied else position, *row))
    return places


def score_of(connection: Connection, game: str, board: str, account: int) -> int | None:
    row = connection.execute(_OWN, {"game": game, "board": board, "account": account}).first()
    return Place(0, *row).score if row else None


def place_of(
    connection: Connection, game: str, board: str, account: int, group: int | None = None
) -> Place | None:
    row = connection.execute(
        _OWN.where(_among(group)), {"game": game, "board": board, "account": account}
    ).first()
    if row is None:
        return None
    ahead = connection.execute(_AHEAD.where(_among(group)), _row(game, board, account, *row[2:]))
    return Place(ahead.scalar_one() + 1, *row)


def size(connection: Connection, game: str, board: str) -> int:
    query = select(func.count()).where(*_ON_BOARD, _among(None))
    return connection.execute(query, {"game": game, "board": board}).scalar_one()


def ratings_of(connection: Connection, game: str, players: Sequence[int]) -> dict[int, int]:
    """Of those who have played a rated game."""
    query = select(ratings.c.account, ratings.c.value).where(
        ratings.c.account.in_(players), ratings.c.game == game
    )
    return {account: round(value) for account, value in connection.execute(query)}


def standings_of(connection: Connection, account: int, but: str) -> list[tuple[str, str, int, int]]:
    """The game, board, score and time of each row, but for boards whose names begin with `but`."""
    query = select(*standings.c["game", "board", "minus_score", "time_ms"]).where(
        standings.c.account == account, ~standings.c.board.startswith(but)
    )
    return [(game, board, -minus, ms) for game, board, minus, ms in connection.execute(query)]


def boards_of(connection: Connection, game: str, account: int, prefix: str) -> set[str]:
    """Those that the player is on, of the boards whose names begin so."""
    query = select(standings.c.board).filter_by(account=account, game=game)
    return set(connection.scalars(query.where(standings.c.board.startswith(prefix))))


def clear(connection: Connection, game: str) -> None:
    connection.execute(delete(standings).where(standings.c.game == game))
    further = ratings.c.game.startswith(f"{game}:", autoescape=True)
    connection.execute(delete(ratings).where((ratings.c.game == game) | further))


def _among(group: int | None) -> ColumnElement[bool]:
    account = standings.c.account
    return account.not_in(_LEAVERS) if group is None else is_member(account, group)


def _rated(game: str, name: str) -> str:
    """A game may keep further ratings beside its own, each with a board of its name."""
    return f"{game}:{name}" if name else game


def _row(game: str, board: str, account: int, score: int, time_ms: int = 0) -> dict[str, object]:
    return {
        "game": game,
        "board": board,
        "account": account,
        "minus_score": -score,
        "time_ms": time_ms,
    }
