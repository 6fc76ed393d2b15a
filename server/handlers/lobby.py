"""What can be played, and with whom."""

from protocol.base import Ok
from protocol.codec import Frame
from protocol.lobby import GameInfo, Games, LeaveLobby, ListGames, QuickPair, WatchLobby
from protocol.solo import ListSoloOffers, SoloOffers
from server.handlers.base import Role, handles
from server.services import Services
from server.sessions.session import Session


@handles(ListGames, Role.PLAYER)
async def list_games(services: Services, session: Session, request: ListGames) -> Games:
    return Games(
        games=[
            GameInfo(
                game=name,
                open=services.settings.is_game_open(name, session.number),
                levels=await game.levels(services.dealing.context(game, session.number)),
                contest=game.contest,
            )
            for name, game in services.rooms.games.items()
        ]
    )


@handles(ListSoloOffers, Role.PLAYER)
async def list_solo_offers(
    services: Services, session: Session, request: ListSoloOffers
) -> SoloOffers:
    games = services.rooms.games.values()
    offers = [await game.solo_offer(services.dealing.context(game)) for game in games]
    return SoloOffers(offers=[offer for offer in offers if offer])


@handles(WatchLobby, Role.PLAYER)
async def watch_lobby(services: Services, session: Session, request: WatchLobby) -> Frame:
    return services.lobby.watch(session)


@handles(LeaveLobby, Role.PLAYER)
async def leave_lobby(services: Services, session: Session, request: LeaveLobby) -> Ok:
    services.lobby.leave(session)
    return Ok()


@handles(QuickPair, Role.PLAYER)
async def quick_pair(services: Services, session: Session, request: QuickPair) -> Frame:
    return await services.pairing.pair(session, request)
