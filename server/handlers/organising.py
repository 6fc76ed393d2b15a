"""What a manager does to a tournament."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from protocol import tournaments as wire
from protocol.codec import Frame
from protocol.organising import (
    CallTime,
    EditTournament,
    GiveBye,
    HoldRound,
    KeepApart,
    SetPrizes,
    SetSeeds,
    StartWithoutAbsent,
    SwapEntrants,
    TakeBackHalfBye,
)
from server.handlers.base import Handler, Role, handles
from server.services import Services
from server.sessions.session import Session
from server.tournaments import qualifying
from server.tournaments.formats import format_of
from server.tournaments.orders import Orders, online_players
from store.tournaments import Entrant

OrderT = TypeVar("OrderT", bound=wire.Order)


@handles(wire.PlanTournament, Role.MANAGER)
async def plan(services: Services, session: Session, request: wire.PlanTournament) -> wire.Plan:
    players = request.players or max(len(online_players(services.presence)), 2)
    terms = await services.tournaments.settle(request.terms)
    format = format_of(terms)
    rounds, advice = format.rounds_for(players), format.advice(players)
    seconds = format.seconds_for(rounds)
    return wire.Plan(terms=terms, players=players, rounds=rounds, seconds=seconds, advice=advice)


@handles(wire.CreateTournament, Role.MANAGER)
async def create(services: Services, session: Session, request: wire.CreateTournament) -> Frame:
    director, manager = services.tournaments, session.account.name
    seeds: list[Entrant] = []
    if request.earlier:
        computers = services.rooms.game(request.terms.game).contest == "match"
        _, seeds = await qualifying.best_of(director, request.earlier, computers=computers)
    return (await director.create(manager, request.name, request.terms, seeds)).feed.report()


def _order(
    request: type[OrderT], carry_out: Callable[[Orders, OrderT], Awaitable[None]]
) -> Handler:
    """Every order is answered with the tournament as it then stands."""

    async def handle(services: Services, session: Session, order: OrderT) -> Frame:
        runner = await services.tournaments.get(order.tournament)
        await carry_out(Orders(services.tournaments, runner, session.account.name), order)
        return runner.feed.report()

    return handles(request, Role.MANAGER)(handle)


edit = _order(EditTournament, Orders.edit)
start = _order(wire.StartTournament, Orders.start)
start_without_absent = _order(StartWithoutAbsent, Orders.start_without_absent)
pause = _order(wire.PauseTournament, Orders.pause)
resume = _order(wire.ResumeTournament, Orders.resume)
finish = _order(wire.FinishTournament, Orders.finish)
cancel = _order(wire.CancelTournament, Orders.cancel)
call_time = _order(CallTime, Orders.call_time)
pace = _order(wire.PaceTournament, Orders.pace)
enter_players = _order(wire.EnterPlayers, Orders.enter_players)
enter_computers = _order(wire.EnterComputers, Orders.enter_computers)
withdraw = _order(wire.WithdrawEntrant, Orders.withdraw)
set_seeds = _order(SetSeeds, Orders.set_seeds)
set_prizes = _order(SetPrizes, Orders.set_prizes)
keep_apart = _order(KeepApart, Orders.keep_apart)
hold_round = _order(HoldRound, Orders.hold_round)
swap = _order(SwapEntrants, Orders.swap)
give_bye = _order(GiveBye, Orders.give_bye)
take_back_half_bye = _order(TakeBackHalfBye, Orders.take_back_half_bye)
add_time = _order(wire.AddTournamentTime, Orders.add_time)
correct = _order(wire.CorrectResult, Orders.correct)
