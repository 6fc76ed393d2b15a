"""Ratings, profiles, past games and the day's deals."""

from collections import Counter

from protocol.profiles import (
    Best,
    Daily,
    GetDaily,
    GetProfile,
    GetRatings,
    HeadToHead,
    ListPastGames,
    PastGame,
    PastGames,
    Profile,
    Ratings,
    TournamentFinish,
)
from server.errors import found
from server.games.interface import Outcome
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.lobby.daily import DAILY_BOARDS, daily_deals
from server.rooms.seating import players_of
from server.services import Services
from server.sessions.session import Session
from store import accounts, history, leaderboards

_PLACES_SHOWN = 5
_GAMES_SHOWN = 10


@handles(GetRatings, Role.PLAYER)
async def ratings(services: Services, session: Session, request: GetRatings) -> Ratings:
    await services.pace.query(session)
    game = services.rooms.game(request.game).name
    known = await services.database.read(leaderboards.ratings_of, game, request.players)
    return Ratings(ratings=[known.get(number) for number in request.players])


@handles(ListPastGames, Role.PLAYER)
async def list_past_games(
    services: Services, session: Session, request: ListPastGames
) -> PastGames:
    game, me = services.rooms.game(request.game).name, session.number
    rows = await services.database.read(history.past_games, me, me, [game], request.before, PAGE)
    await services.pace.query(session, len(rows))
    return PastGames(games=[*map(_past_game, rows)], next=next_before([row.room for row in rows]))


@handles(GetProfile, Role.PLAYER)
async def profile(services: Services, session: Session, request: GetProfile) -> Profile:
    await services.pace.query(session, PAGE)
    read, me, player = services.database.read, session.number, request.player
    account = found(await read(accounts.get, player), "player")
    for_two = [name for name, game in services.rooms.games.items() if game.contest == "match"]
    record = Counter[str]()
    if player != me:
        for game in for_two:
            record.update(await read(history.record_against, me, player, game))
    standings = await read(leaderboards.standings_of, player, but=DAILY_BOARDS)
    finishes = await read(history.finishes, player, _PLACES_SHOWN)
    games = await read(history.past_games, player, me, for_two, None, _GAMES_SHOWN)
    return Profile(
        number=account.number,
        name=account.name,
        bests=[
            Best(game=game, level=board or None, score=score, time_ms=time_ms or None)
            for game, board, score, time_ms in standings
        ],
        places=[TournamentFinish(**finish._asdict()) for finish in finishes],
        games=[*map(_past_game, games)],
        record=HeadToHead(
            wins=record[Outcome.WIN], draws=record[Outcome.DRAW], losses=record[Outcome.LOSS]
        ),
    )


@handles(GetDaily, Role.PLAYER)
async def daily(services: Services, session: Session, request: GetDaily) -> Daily:
    await services.pace.query(session)
    return await daily_deals(services.dealing, services.rooms.games, session.number, request.day)


def _past_game(row: history.PastGame) -> PastGame:
    return PastGame.model_validate({**row._asdict(), "players": players_of(row.seats)})
