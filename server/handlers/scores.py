"""Statistics and leaderboards."""

from collections import defaultdict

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
from server.games.interface import Outcome
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.services import Services
from server.sessions.session import Session
from store import leaderboards, ledger, tallies


@handles(GetTopTen, Role.PLAYER)
async def top_ten(services: Services, session: Session, request: GetTopTen) -> TopTen:
    game, number = services.rooms.game(request.game), session.number
    board = (
        game.leaderboard(request.level, services.dealing.context(game).today)
        or leaderboards.RATINGS
    )
    places = await services.database.read(leaderboards.top_ten, game.name, board)
    own = next((place for place in places if place.number == number), None)
    own = own or await services.database.read(leaderboards.place_of, game.name, board, number)
    return TopTen(rows=[_ranking(place) for place in places], own=_ranking(own) if own else None)


@handles(GetStatistics, Role.PLAYER)
async def statistics(services: Services, session: Session, request: GetStatistics) -> Statistics:
    game, read = services.rooms.game(request.game).name, services.database.read
    counts = await read(tallies.counts_of, session.number, game)
    rating = await read(leaderboards.score_of, game, leaderboards.RATINGS, session.number)
    return Statistics(tallies=tallies_from(counts), rating=rating)


@handles(ListResults, Role.PLAYER)
async def list_results(services: Services, session: Session, request: ListResults) -> Results:
    game = services.rooms.game(request.game).name
    rows = await services.database.read(
        ledger.results_of, session.number, game, request.before, PAGE
    )
    results = [
        PastResult(
            **row._mapping, rating=None if row.rating_after is None else round(row.rating_after)
        )
        for row in rows
    ]
    return Results(results=results, next=next_before([row.id for row in rows]))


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
