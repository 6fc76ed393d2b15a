"""The figures of a group."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    case,
    func,
    or_,
    select,
)

from store.accounts import accounts
from store.groups import players_in
from store.journal import rooms
from store.ledger import counting, ledger
from store.tallies import OPENING, Count, tallies

_WHO = accounts.c["number", "name", "group_name"]


class Span(NamedTuple):
    """Unix times. `until` itself is left out."""

    since: int | None
    until: int | None


def players_with_tallies(
    connection: Connection, group: int | None, start: int, limit: int
) -> list[tuple[Any, dict[str, list[Count]]]]:
    """By number, from number `start`, each with their counts by game."""
    query = select(*_WHO).where(players_in(group), accounts.c.number >= start)
    players = connection.execute(query.order_by(accounts.c.number).limit(limit)).all()
    counts: dict[int, dict[str, list[Count]]] = defaultdict(dict)
    theirs = tallies.c.account.in_([player.number for player in players])
    columns = tallies.c["account", "game", *Count._fields]
    for account, game, *count in connection.execute(select(*columns).where(theirs)):
        counts[account].setdefault(game, []).append(Count(*count))
    return [(player, counts[player.number]) for player in players]


def most_lost(connection: Connection, group: int | None, game: str, limit: int) -> Sequence[Any]:
    """Each `detail`, with how often it was lost and how often played."""
    lost = func.count(case((ledger.c.outcome == "loss", 1)))
    query = (
        select(ledger.c.detail, lost, func.count())
        .join_from(ledger, accounts)
        .where(players_in(group), counting(game), ledger.c.outcome != OPENING)
        .group_by(ledger.c.detail)
        .having(lost > 0)
        .order_by(lost.desc(), func.count(), ledger.c.detail)
    )
    return connection.execute(query.limit(limit)).all()


def results(
    connection: Connection,
    group: int | None,
    games: Sequence[str],
    span: Span,
    before: int | None,
    limit: int,
) -> Sequence[Any]:
    """Newest first, each with its room's `event` and `key`."""
    # Written so that no index applies. SQLite then walks the ledger in order, where it would
    # otherwise sort every result again for each page.
    theirs = (ledger.c.account + 0).in_(
        select(accounts.c.number).where(players_in(group)).correlate(None)
    )
    counts = case((or_(*map(counting, games)), True), else_=False)
    query = (
        select(ledger, *_WHO, *rooms.c["event", "key"])
        .outerjoin_from(ledger, accounts)
        .outerjoin(rooms, rooms.c.id == ledger.c.room)
        .where(theirs, counts, ledger.c.outcome != OPENING)
    )
    if span.since is not None:
        query = query.where(ledger.c.at >= span.since)
    if span.until is not None:
        query = query.where(ledger.c.at < span.until)
    if before is not None:
        query = query.where(ledger.c.id < before)
    return connection.execute(query.order_by(ledger.c.id.desc()).limit(limit)).all()
