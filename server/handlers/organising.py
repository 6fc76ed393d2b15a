"""What a manager does to a tournament."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from protocol import tournaments as wire
from protocol.codec import Frame
from protocol.errors import Code, Refusal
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
from protocol.text import name_key, printable
from server.handlers.base import Role, handles
from server.services import Services
from server.sessions.session import PLAYER, Session
from server.tournaments import changes, organising, qualifying
from server.tournaments.director import checked_name
from server.tournaments.formats import format_of
from server.tournaments.runner import Change
from server.tournaments.state import State
from store import accounts, races
from store.accounts import Account
from store.errors import StoreError
from store.tournaments import Entrant

# By request: the status that it leads to, and its words in the audit log.
_MOVES: dict[type[wire.Order], tuple[str, str]] = {
    wire.PauseTournament: ("paused", "paused it"),
    wire.ResumeTournament: ("playing", "resumed it"),
    wire.FinishTournament: ("finished", "finished it early"),
    wire.CancelTournament: ("cancelled", "cancelled it"),
}


@handles(wire.PlanTournament, Role.MANAGER)
async def plan(services: Services, session: Session, request: wire.PlanTournament) -> wire.Plan:
    players = request.players or max(len(_online_players(services)), 2)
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


@handles(EditTournament, Role.MANAGER)
async def edit(services: Services, session: Session, request: EditTournament) -> Frame:
    name = None if request.name is None else checked_name(request.name, "tournament")
    terms = request.terms and await services.tournaments.settle(request.terms)
    before = (await services.tournaments.get(request.tournament)).state.rules
    changed = [f"{key} {value}" for key, value in terms or () if value != getattr(before, key)]
    what = f"set {', '.join([f'the name {name}', *changed] if name else changed) or 'nothing'}"

    def edited(state: State) -> State:
        state = organising.with_terms(state, terms) if terms else state
        return replace(state, name=name or state.name)

    return await _order(services, session, request, edited, what)


@handles(wire.StartTournament, Role.MANAGER)
async def start(services: Services, session: Session, request: wire.Order) -> Frame:
    runner = await services.tournaments.get(request.tournament)
    without_absent = isinstance(request, StartWithoutAbsent)
    await runner.start(session.account.name, without_absent=without_absent)
    return runner.feed.report()


start_without_absent = handles(StartWithoutAbsent, Role.MANAGER)(start.handle)


async def _move(services: Services, session: Session, request: wire.Order) -> Frame:
    status, what = _MOVES[type(request)]
    return await _order(services, session, request, lambda s: changes.moved_to(s, status), what)


pause, resume, finish, cancel = (handles(request, Role.MANAGER)(_move) for request in _MOVES)


@handles(CallTime, Role.MANAGER)
async def call_time(services: Services, session: Session, request: CallTime) -> Frame:
    runner = await services.tournaments.get(request.tournament)
    await runner.call_time(session.account.name)
    return runner.feed.report()


@handles(wire.PaceTournament, Role.MANAGER)
async def pace(services: Services, session: Session, request: wire.PaceTournament) -> Frame:
    what = f"set rounds to start {'by hand' if request.by_hand else 'on a timer'}"
    if request.break_seconds is not None:
        what += f", with breaks of {request.break_seconds:g} s"

    def paced(state: State) -> State:
        return organising.paced(state, request.by_hand, request.break_seconds)

    return await _order(services, session, request, paced, what)


@handles(wire.EnterPlayers, Role.MANAGER)
async def enter_players(services: Services, session: Session, request: wire.EnterPlayers) -> Frame:
    chosen = {account.number: account.name for account in await _chosen(services, request)}
    what = f"entered {', '.join(chosen.values())}"
    return await _order(services, session, request, lambda s: changes.entered(s, chosen), what)


@handles(wire.EnterComputers, Role.MANAGER)
async def enter_computers(
    services: Services, session: Session, request: wire.EnterComputers
) -> Frame:
    rules = (await services.tournaments.get(request.tournament)).state.rules
    if format_of(rules).contest == "race":
        raise Refusal(Code.ILLEGAL, "The computer does not race.")
    level = await services.tournaments.parts.level(services.rooms.game(rules.game), request.level)

    def filled(state: State) -> State:
        return changes.with_computers(state, level, request.count)

    what = f"entered {request.count} of the computer at {level}"
    return await _order(services, session, request, filled, what)


@handles(wire.WithdrawEntrant, Role.MANAGER)
async def withdraw(services: Services, session: Session, request: wire.WithdrawEntrant) -> Frame:
    """A racer is stopped at once. A game against an opponent goes on."""
    entrant = request.entrant
    what = f"withdrew {await _names(services, request, entrant)}"
    shown = await _order(services, session, request, lambda s: changes.withdrawn(s, entrant), what)
    state = (await services.tournaments.get(request.tournament)).state
    with suppress(StoreError):  # The withdrawal stands.
        await services.races.withdraw(state.entrants[entrant].account or 0, state.ref)
    return shown


@handles(SetSeeds, Role.MANAGER)
async def set_seeds(services: Services, session: Session, request: SetSeeds) -> Frame:
    order = request.entrants
    what = f"seeded {await _names(services, request, *order) or 'by rating'}"
    return await _order(services, session, request, lambda s: organising.with_seeds(s, order), what)


@handles(SetPrizes, Role.MANAGER)
async def set_prizes(services: Services, session: Session, request: SetPrizes) -> Frame:
    names = await _names(services, request, *request.entrants)
    what = f"marked {names} as {'for' if request.prizes else 'not for'} prizes"

    def marked(state: State) -> State:
        return organising.with_prizes(state, request.entrants, request.prizes)

    return await _order(services, session, request, marked, what, even_if_over=True)


@handles(KeepApart, Role.MANAGER)
async def keep_apart(services: Services, session: Session, request: KeepApart) -> Frame:
    group = None if request.group is None else services.settings.group_named(request.group).name
    what = f"kept {group or await _names(services, request, *request.entrants) or 'nobody'} apart"

    def apart(state: State) -> State:
        state = organising.kept_apart(state, group, [] if group else request.entrants)
        return changes.with_groups(state, services.settings.groups)

    return await _order(services, session, request, apart, what)


@handles(HoldRound, Role.MANAGER)
async def hold_round(services: Services, session: Session, request: HoldRound) -> Frame:
    return await _rearrange(services, session, request, lambda state: state, "held the next round")


@handles(SwapEntrants, Role.MANAGER)
async def swap(services: Services, session: Session, request: SwapEntrants) -> Frame:
    both = request.entrant, request.other
    what = f"swapped {await _names(services, request, *both)}"
    return await _rearrange(
        services, session, request, lambda s: organising.swapped(s, *both), what
    )


@handles(GiveBye, Role.MANAGER)
async def give_bye(services: Services, session: Session, request: GiveBye) -> Frame:
    entrant, name = request.entrant, await _names(services, request, request.entrant)
    if request.half:
        half = partial(organising.with_half_bye, entrant=entrant, given=True)
        return await _order(services, session, request, half, f"gave {name} a half-point bye")
    whole = partial(organising.with_bye, entrant=entrant)
    return await _rearrange(services, session, request, whole, f"gave {name} the bye")


@handles(TakeBackHalfBye, Role.MANAGER)
async def take_back(services: Services, session: Session, request: TakeBackHalfBye) -> Frame:
    what = f"took back the half-point bye of {await _names(services, request, request.entrant)}"
    how = partial(organising.with_half_bye, entrant=request.entrant, given=False)
    return await _order(services, session, request, how, what)


@handles(wire.AddTournamentTime, Role.MANAGER)
async def add_time(services: Services, session: Session, request: wire.AddTournamentTime) -> Frame:
    manager, entrant = session.account.name, request.entrant
    who = "everyone" if entrant is None else await _names(services, request, entrant)
    runner = await services.tournaments.get(request.tournament)
    await runner.add_time(request.seconds, entrant)
    entry = runner.audit_entry(manager, f"gave {who} {request.seconds} s more")
    await services.audit(*entry)
    return runner.feed.report()


@handles(wire.CorrectResult, Role.MANAGER)
async def correct(services: Services, session: Session, request: wire.CorrectResult) -> Frame:
    runner = await services.tournaments.get(request.tournament)
    await runner.correct(session.account.name, request)
    return runner.feed.report()


async def _order(
    services: Services,
    session: Session,
    request: wire.Order,
    how: Change,
    what: str,
    *,
    even_if_over: bool = False,
) -> Frame:
    runner = await services.tournaments.get(request.tournament)
    entry = runner.audit_entry(session.account.name, what)
    await runner.change(how, entry, even_if_over=even_if_over)
    return runner.feed.report()


async def _rearrange(
    services: Services, session: Session, request: wire.Order, how: Change, what: str
) -> Frame:
    runner = await services.tournaments.get(request.tournament)
    await runner.rearrange(how, runner.audit_entry(session.account.name, what))
    return runner.feed.report()


async def _names(services: Services, request: wire.Order, *entrants: int) -> str:
    snapshot = (await services.tournaments.get(request.tournament)).feed.snapshot
    return ", ".join(snapshot.names[changes.listed(snapshot.state, each).id] for each in entrants)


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
        group = services.settings.group_named(request.group)
        if not (members := await services.database.read(races.players, sorted(group.members))):
            raise Refusal(Code.NOT_FOUND, f"Nobody is in the group {group.name}.")
        chosen += members
    if not chosen:
        cause = "No player is online." if request.online else "Say which players to enter."
        raise Refusal(Code.BAD_REQUEST, cause)
    return chosen
