"""Statistics and leaderboards."""

from collections import defaultdict
from typing import Any

from protocol.errors import Code, Refusal
from protocol.scores import (
    GetStatistics,
    GetTopTen,
    ListResults,
    PastResult,
    Ranking,
    Results,
    Statistics,
    Tally,
    TopTen,
)
from server.games.interface import Game, Outcome
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.rooms.seating import players_of
from server.services import Services
from server.sessions.session import MANAGER, Session
from store import journal, leaderboards, ledger, tallies


@handles(GetTopTen, Role.PLAYER)
async def top_ten(services: Services, session: Session, request: GetTopTen) -> TopTen:
    await services.pace.query(session)
    game, number = services.rooms.game(request.game), session.number
    board = (
        game.leaderboard(request.level, services.dealing.context(game).today)
        or leaderboards.RATINGS
    )
    own_groups, group = services.settings.groups.of(number), None
    if request.group is not None:
        group = _group_for(services, session, request.group)
    read = services.database.read
    places = await read(leaderboards.top_ten, game.name, board, group)
    own = next((place for place in places if place.number == number), None)
    own = own or await read(leaderboards.place_of, game.name, board, number, group)
    return TopTen(
        rows=[_ranking(place) for place in places],
        own=_ranking(own) if own else None,
        groups=[each.name for each in own_groups],
    )


@handles(GetStatistics, Role.PLAYER)
async def statistics(services: Services, session: Session, request: GetStatistics) -> Statistics:
    game, read = services.rooms.game(request.game), services.database.read
    counts = await read(tallies.counts_of, session.number, game.name)
    rating = await read(leaderboards.score_of, game.name, leaderboards.RATINGS, session.number)
    shown = [count for count in counts if _can_read(session, game, count.level)]
    return Statistics(tallies=tallies_from(shown), rating=rating)


@handles(ListResults, Role.PLAYER)
async def list_results(services: Services, session: Session, request: ListResults) -> Results:
    game, read, me = services.rooms.game(request.game), services.database.read, session.number
    rows = await read(ledger.results_of, me, game.name, request.before, PAGE)
    await services.pace.query(session, len(rows))
    sitting = {}
    if game.contest == "match":
        sitting = await read(journal.seats_of, [row.room for row in rows])
    results = [
        PastResult(
            **row._mapping,
            rating=None if row.rating_after is None else round(row.rating_after),
            **_company(sitting.get(row.room, []), me),
        )
        for row in rows
        if _can_read(session, game, row.level)
    ]
    return Results(results=results, next=next_before([row.id for row in rows]))


def _group_for(services: Services, session: Session, name: str) -> int:
    if session.account.role == MANAGER:
        return services.settings.group_named(name).id
    group = services.settings.groups.find(name)
    if group is None or session.number not in group.members:
        raise Refusal(Code.FORBIDDEN, "You are in no group of that name.")
    return group.id


def _can_read(session: Session, game: Game[Any], level: str) -> bool:
    return session.revision > 0 or level not in game.newer_levels


def _company(seats: list[journal.Seat], me: int) -> dict[str, Any]:
    if len(seats) < 2:
        return {}
    names = [player["name"] if player else "" for player in players_of(seats)]
    return {"players": names, "opponent": names[1] if seats[0].account == me else names[0]}


def tallies_from(counts: list[tallies.Count]) -> list[Tally]:
    grouped = defaultdict(list)
    for count in counts:
        grouped[count.level, count.assisted].append(count)
    return [_tally(level, assisted, group) for (level, assisted), group in grouped.items()]


def _tally(level: str, assisted: bool, counts: list[tallies.Count]) -> Tally:
    totals = tallies.totals(counts)
    outcomes = {count.outcome: count.games for count in counts}
    return Tally(
        level=level,
        assisted=assisted,
        games=totals.games,
        total=totals.total,
        average=totals.average,
        outcomes={outcome.value: outcomes.get(outcome, 0) for outcome in Outcome},
    )


def _ranking(place: leaderboards.Place) -> Ranking:
    return Ranking(**{**place._asdict(), "time_ms": place.time_ms or None})
