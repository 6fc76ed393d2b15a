"""Following and entering tournaments."""

from protocol import tournaments as wire
from protocol.base import Ok
from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.tournaments import Terms
from server.errors import found
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.services import Services
from server.sessions.session import Session
from server.tournaments import changes
from server.tournaments.formats import format_of
from server.tournaments.referee import game_key
from store import journal, tournaments


@handles(wire.ListTournaments, Role.PLAYER)
async def list_tournaments(
    services: Services, session: Session, request: wire.ListTournaments
) -> wire.Tournaments:
    rows = await services.database.read(tournaments.listings, session.number, request.before, PAGE)
    await services.pace.read(session, 2 * len(rows))
    summaries = [
        wire.TournamentSummary.model_validate(
            {
                **row._asdict(),
                "tournament": row.id,
                "summary": format_of(Terms.model_validate(row.terms)).summary(),
            }
        )
        for row in rows
    ]
    return wire.Tournaments(tournaments=summaries, next=next_before([row.id for row in rows]))


@handles(wire.ShowTournament, Role.PLAYER)
async def show(services: Services, session: Session, request: wire.ShowTournament) -> Frame:
    runner = await services.tournaments.read(session, request.tournament)
    await runner.refresh()
    return runner.feed.report(
        pairing
        for pairing in runner.feed.snapshot.state.pairings
        if request.entrant is None or request.entrant in pairing.entrants
        if request.before is None or pairing.board < request.before
    )


@handles(wire.WatchTournament, Role.PLAYER)
async def watch(services: Services, session: Session, request: wire.WatchTournament) -> Frame:
    runner = await services.tournaments.read(session, request.tournament)
    services.tournaments.watch(session, runner)
    return runner.feed.current()


@handles(wire.ListPairingGames, Role.PLAYER)
async def list_games(
    services: Services, session: Session, request: wire.ListPairingGames
) -> wire.PairingGames:
    state, slot = (
        (await services.tournaments.read(session, request.tournament)).state,
        (request.round, request.board),
    )
    pairing = found(next((each for each in state.begun if each.slot == slot), None), "pairing")
    keys = [game_key(state, pairing, game) for game in range(1, len(pairing.games) + 2)]
    await services.pace.read(session, 50 * len(keys))
    rooms = [room for key in keys for room in await services.database.read(journal.find, key=key)]
    return wire.PairingGames(rooms=rooms)


@handles(wire.LeaveTournament, Role.PLAYER)
async def leave(services: Services, session: Session, request: wire.LeaveTournament) -> Ok:
    services.tournaments.leave(session)
    return Ok()


@handles(wire.JoinTournament, Role.PLAYER)
async def join(services: Services, session: Session, request: wire.JoinTournament) -> Ok:
    await services.pace.change(session)
    number = session.number
    runner = await services.tournaments.read(session, request.tournament)
    await runner.change(lambda state: changes.entered(state, [number]))
    return Ok()


@handles(wire.WithdrawFromTournament, Role.PLAYER)
async def withdraw(
    services: Services, session: Session, request: wire.WithdrawFromTournament
) -> Ok:
    await services.pace.change(session)
    runner = await services.tournaments.read(session, request.tournament)
    entrant = runner.state.entrant_of(session.number)
    if entrant is None:
        raise Refusal(Code.ILLEGAL, "You are not in that tournament.")
    await runner.change(lambda state: state.with_status([entrant.id], "withdrawn"))
    return Ok()
