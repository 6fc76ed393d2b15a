"""Following, entering and running tournaments."""

from collections.abc import Callable

from protocol import tournaments as wire
from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.text import name_key, printable
from protocol.tournaments import Terms, Tournament
from server.handlers.base import Role, handles
from server.handlers.paging import PAGE, next_before
from server.services import Services
from server.sessions.session import PLAYER, Session
from server.tournaments import changes
from server.tournaments.formats import format_of
from server.tournaments.runner import Runner
from server.tournaments.state import State
from store import accounts, tournaments
from store.accounts import Account


@handles(wire.ListTournaments, Role.PLAYER)
async def list_tournaments(
    services: Services, session: Session, request: wire.ListTournaments
) -> wire.Tournaments:
    rows = await services.database.read(tournaments.listings, session.number, request.before, PAGE)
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
async def show(services: Services, session: Session, request: wire.ShowTournament) -> Tournament:
    runner = await services.tournaments.get(request.tournament)
    await runner.refresh()
    return runner.feed.report()


@handles(wire.WatchTournament, Role.PLAYER)
async def watch(services: Services, session: Session, request: wire.WatchTournament) -> Tournament:
    runner = await services.tournaments.get(request.tournament)
    services.tournaments.watch(session, runner)
    return runner.feed.report(every_round=False)


@handles(wire.LeaveTournament, Role.PLAYER)
async def leave(services: Services, session: Session, request: wire.LeaveTournament) -> Ok:
    services.tournaments.leave(session)
    return Ok()


@handles(wire.JoinTournament, Role.PLAYER)
async def join(services: Services, session: Session, request: wire.JoinTournament) -> Ok:
    number = session.number
    runner = await services.tournaments.get(request.tournament)
    await runner.change(lambda state: changes.entered(state, [number]))
    return Ok()


@handles(wire.WithdrawFromTournament, Role.PLAYER)
async def withdraw(
    services: Services, session: Session, request: wire.WithdrawFromTournament
) -> Ok:
    runner = await services.tournaments.get(request.tournament)
    entrant = runner.state.entrant_of(session.number)
    if entrant is None:
        raise Refusal(Code.ILLEGAL, "You are not in that tournament.")
    await runner.change(lambda state: state.with_status([entrant.id], "withdrawn"))
    return Ok()


@handles(wire.PlanTournament, Role.MANAGER)
async def plan(services: Services, session: Session, request: wire.PlanTournament) -> wire.Plan:
    players = request.players or max(len(_online_players(services)), 2)
    terms = await services.tournaments.settle(request.terms)
    format = format_of(terms)
    rounds, advice = format.rounds_for(players), format.advice(players)
    seconds = format.seconds_for(rounds)
    return wire.Plan(terms=terms, players=players, rounds=rounds, seconds=seconds, advice=advice)


@handles(wire.CreateTournament, Role.MANAGER)
async def create(
    services: Services, session: Session, request: wire.CreateTournament
) -> Tournament:
    manager = session.account.name
    runner = await services.tournaments.create(request.name, request.terms)
    summary = format_of(runner.state.rules).summary()
    await services.audit(*runner.audit_entry(manager, f"created it ({summary})"))
    return runner.feed.report()


@handles(wire.StartTournament, Role.MANAGER)
async def start(services: Services, session: Session, request: wire.StartTournament) -> Tournament:
    runner = await services.tournaments.get(request.tournament)
    await runner.start(session.account.name)
    return runner.feed.report()


@handles(wire.PauseTournament, Role.MANAGER)
async def pause(services: Services, session: Session, request: wire.Order) -> Tournament:
    return await _move(services, session, request, "paused", "paused it")


@handles(wire.ResumeTournament, Role.MANAGER)
async def resume(services: Services, session: Session, request: wire.Order) -> Tournament:
    return await _move(services, session, request, "playing", "resumed it")


@handles(wire.FinishTournament, Role.MANAGER)
async def finish(services: Services, session: Session, request: wire.Order) -> Tournament:
    return await _move(services, session, request, "finished", "finished it early")


@handles(wire.CancelTournament, Role.MANAGER)
async def cancel(services: Services, session: Session, request: wire.Order) -> Tournament:
    return await _move(services, session, request, "cancelled", "cancelled it")


@handles(wire.PaceTournament, Role.MANAGER)
async def pace(services: Services, session: Session, request: wire.PaceTournament) -> Tournament:
    what = f"set rounds to start {'by hand' if request.by_hand else 'on a timer'}"
    if request.break_seconds is not None:
        what += f", with breaks of {request.break_seconds:g} s"

    def paced(state: State) -> State:
        return changes.paced(state, request.by_hand, request.break_seconds)

    return await _order(services, session, request, paced, what)


@handles(wire.EnterPlayers, Role.MANAGER)
async def enter_players(
    services: Services, session: Session, request: wire.EnterPlayers
) -> Tournament:
    chosen = {account.number: account.name for account in await _chosen(services, request)}
    what = f"entered {', '.join(chosen.values())}"
    return await _order(services, session, request, lambda e: changes.entered(e, chosen), what)


@handles(wire.EnterComputers, Role.MANAGER)
async def enter_computers(
    services: Services, session: Session, request: wire.EnterComputers
) -> Tournament:
    rules = (await services.tournaments.get(request.tournament)).state.rules
    if format_of(rules).contest == "race":
        raise Refusal(Code.ILLEGAL, "The computer does not race.")
    level = await services.tournaments.parts.level(services.rooms.game(rules.game), request.level)

    def filled(state: State) -> State:
        return changes.with_computers(state, level, request.count)

    what = f"entered {request.count} of the computer at {level}"
    return await _order(services, session, request, filled, what)


@handles(wire.WithdrawEntrant, Role.MANAGER)
async def withdraw_entrant(
    services: Services, session: Session, request: wire.WithdrawEntrant
) -> Tournament:
    entrant = request.entrant
    what = f"withdrew {_name(await services.tournaments.get(request.tournament), entrant)}"
    return await _order(services, session, request, lambda e: changes.withdrawn(e, entrant), what)


@handles(wire.AddTournamentTime, Role.MANAGER)
async def add_time(
    services: Services, session: Session, request: wire.AddTournamentTime
) -> Tournament:
    manager = session.account.name
    runner = await services.tournaments.get(request.tournament)
    who = "everyone" if request.entrant is None else _name(runner, request.entrant)
    await runner.add_time(request.seconds, request.entrant)
    await services.audit(*runner.audit_entry(manager, f"gave {who} {request.seconds} s more"))
    return runner.feed.report()


@handles(wire.CorrectResult, Role.MANAGER)
async def correct(services: Services, session: Session, request: wire.CorrectResult) -> Tournament:
    runner = await services.tournaments.get(request.tournament)
    await runner.correct(session.account.name, request)
    return runner.feed.report()


async def _move(
    services: Services, session: Session, request: wire.Order, status: str, what: str
) -> Tournament:
    return await _order(services, session, request, lambda s: changes.moved_to(s, status), what)


async def _order(
    services: Services,
    session: Session,
    request: wire.Order,
    how: Callable[[State], State],
    what: str,
) -> Tournament:
    manager = session.account.name
    runner = await services.tournaments.get(request.tournament)
    await runner.change(how, runner.audit_entry(manager, what))
    return runner.feed.report()


def _name(runner: Runner, entrant: int) -> str:
    return runner.feed.snapshot.names[changes.listed(runner.state, entrant).id]


def _online_players(services: Services) -> list[Account]:
    return [account for account in services.presence.accounts() if account.role == PLAYER]


async def _chosen(services: Services, request: wire.EnterPlayers) -> list[Account]:
    chosen = _online_players(services) if request.online else []
    for name in request.names:
        account = await services.database.read(accounts.find, name_key(name))
        if account is None:
            raise Refusal(Code.NOT_FOUND, f"There is no player called {printable(name)}.")
        if account.banned:
            raise Refusal(Code.FORBIDDEN, f"{account.name} is banned.")
        chosen.append(account)
    if request.group is not None:
        grouped, wanted = await services.database.read(tournaments.grouped), name_key(request.group)
        members = [each for each in grouped if name_key(each.group_name or "") == wanted]
        if not members:
            raise Refusal(Code.NOT_FOUND, f"Nobody is in the group {printable(request.group)}.")
        chosen += [member for member in members if not member.banned]
    if not chosen:
        cause = "No player is online." if request.online else "Say which players to enter."
        raise Refusal(Code.BAD_REQUEST, cause)
    return chosen
