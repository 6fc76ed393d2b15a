"""Carrying out a manager's orders for one tournament, and wording them for the audit log."""

from contextlib import suppress
from dataclasses import dataclass, replace

from protocol import tournaments as wire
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
from server.accounts.names import checked_label
from server.sessions.presence import Presence
from server.sessions.session import PLAYER
from server.tournaments import changes, decisions
from server.tournaments.director import TournamentDirector
from server.tournaments.formats import format_of
from server.tournaments.runner import Change, Runner
from server.tournaments.state import State
from store import accounts
from store.accounts import Account
from store.errors import StoreError


@dataclass(frozen=True)
class Orders:
    director: TournamentDirector
    runner: Runner
    manager: str

    async def edit(self, order: EditTournament) -> None:
        name = None
        if order.name is not None:
            name = checked_label(order.name, "a tournament", wire.MAX_NAME)
        terms = order.terms and await self.director.settle(order.terms)
        before = self.runner.state.rules
        changed = [f"the name {name}"] if name else []
        changed += [f"{key} {value}" for key, value in terms or () if value != getattr(before, key)]

        def edited(state: State) -> State:
            state = decisions.with_terms(state, terms) if terms else state
            return replace(state, name=name or state.name)

        await self._change(edited, f"set {', '.join(changed) or 'nothing'}")

    async def start(self, order: wire.StartTournament) -> None:
        await self.runner.start(self.manager)

    async def start_without_absent(self, order: StartWithoutAbsent) -> None:
        await self.runner.start(self.manager, without_absent=True)

    async def pause(self, order: wire.PauseTournament) -> None:
        await self._change(lambda state: changes.moved_to(state, "paused"), "paused it")

    async def resume(self, order: wire.ResumeTournament) -> None:
        await self._change(lambda state: changes.moved_to(state, "playing"), "resumed it")

    async def finish(self, order: wire.FinishTournament) -> None:
        await self._change(lambda state: changes.moved_to(state, "finished"), "finished it early")

    async def cancel(self, order: wire.CancelTournament) -> None:
        await self._change(lambda state: changes.moved_to(state, "cancelled"), "cancelled it")

    async def call_time(self, order: CallTime) -> None:
        await self.runner.call_time(self.manager)

    async def pace(self, order: wire.PaceTournament) -> None:
        what = f"set rounds to start {'by hand' if order.by_hand else 'on a timer'}"
        if order.break_seconds is not None:
            what += f", with breaks of {order.break_seconds:g} s"
        await self._change(
            lambda state: decisions.paced(state, order.by_hand, order.break_seconds), what
        )

    async def enter_players(self, order: wire.EnterPlayers) -> None:
        chosen = {account.number: account.name for account in await self._chosen(order)}
        what = f"entered {', '.join(chosen.values())}"
        await self._change(lambda state: changes.entered(state, chosen), what)

    async def enter_computers(self, order: wire.EnterComputers) -> None:
        parts, rules = self.director.parts, self.runner.state.rules
        if format_of(rules).contest == "race":
            raise Refusal(Code.ILLEGAL, "The computer does not race.")
        level = await parts.level(parts.rooms.game(rules.game), order.level)
        what = f"entered {order.count} of the computer at {level}"
        await self._change(lambda state: changes.with_computers(state, level, order.count), what)

    async def withdraw(self, order: wire.WithdrawEntrant) -> None:
        """A racer is stopped at once. A game against an opponent goes on."""
        what = f"withdrew {self._names(order.entrant)}"
        await self._change(lambda state: changes.withdrawn(state, order.entrant), what)
        state = self.runner.state
        with suppress(StoreError):  # The withdrawal stands.
            await self.director.races.withdraw(
                state.entrants[order.entrant].account or 0, state.ref
            )

    async def set_seeds(self, order: SetSeeds) -> None:
        what = f"seeded {self._names(*order.entrants) or 'by rating'}"
        await self._change(lambda state: decisions.with_seeds(state, order.entrants), what)

    async def set_prizes(self, order: SetPrizes) -> None:
        names = self._names(*order.entrants)
        await self._change(
            lambda state: decisions.with_prizes(state, order.entrants, order.prizes),
            f"marked {names} as {'for' if order.prizes else 'not for'} prizes",
            even_if_over=True,
        )

    async def keep_apart(self, order: KeepApart) -> None:
        settings = self.director.parts.settings
        group = None if order.group is None else settings.group_named(order.group).name

        def apart(state: State) -> State:
            state = decisions.kept_apart(state, group, [] if group else order.entrants)
            return changes.with_groups(state, settings.groups)

        await self._change(apart, f"kept {group or self._names(*order.entrants) or 'nobody'} apart")

    async def hold_round(self, order: HoldRound) -> None:
        await self._rearrange(lambda state: state, "held the next round")

    async def swap(self, order: SwapEntrants) -> None:
        both = order.entrant, order.other
        what = f"swapped {self._names(*both)}"
        await self._rearrange(lambda state: decisions.swapped(state, *both), what)

    async def give_bye(self, order: GiveBye) -> None:
        entrant, name = order.entrant, self._names(order.entrant)
        if order.half:
            what = f"gave {name} a half-point bye"
            await self._change(lambda state: decisions.with_half_bye(state, entrant, True), what)
        else:
            what = f"gave {name} the bye"
            await self._rearrange(lambda state: decisions.with_bye(state, entrant), what)

    async def take_back_half_bye(self, order: TakeBackHalfBye) -> None:
        what = f"took back the half-point bye of {self._names(order.entrant)}"
        await self._change(lambda state: decisions.with_half_bye(state, order.entrant, False), what)

    async def add_time(self, order: wire.AddTournamentTime) -> None:
        who = "everyone" if order.entrant is None else self._names(order.entrant)
        await self.runner.add_time(order.seconds, order.entrant)
        entry = self.runner.audit_entry(self.manager, f"gave {who} {order.seconds} s more")
        await self.director.parts.audit.note(*entry)

    async def correct(self, order: wire.CorrectResult) -> None:
        await self.runner.correct(self.manager, order)

    async def _change(self, how: Change, what: str, *, even_if_over: bool = False) -> None:
        entry = self.runner.audit_entry(self.manager, what)
        await self.runner.change(how, entry, even_if_over=even_if_over)

    async def _rearrange(self, how: Change, what: str) -> None:
        await self.runner.rearrange(how, self.runner.audit_entry(self.manager, what))

    def _names(self, *entrants: int) -> str:
        snapshot = self.runner.feed.snapshot
        listed = (changes.listed(snapshot.state, each) for each in entrants)
        return ", ".join(snapshot.names[each.id] for each in listed)

    async def _chosen(self, order: wire.EnterPlayers) -> list[Account]:
        parts = self.director.parts
        chosen = online_players(parts.presence) if order.online else []
        for name in order.names:
            account = await parts.database.read(accounts.find, name_key(name))
            if account is None:
                raise Refusal(Code.NOT_FOUND, f"There is no player called {printable(name)}.")
            if account.banned:
                raise Refusal(Code.FORBIDDEN, f"{account.name} is banned.")
            chosen.append(account)
        if order.group is not None:
            group = parts.settings.group_named(order.group)
            members = await parts.database.read(accounts.not_banned, sorted(group.members))
            if not members:
                raise Refusal(Code.NOT_FOUND, f"Nobody is in the group {group.name}.")
            chosen += members
        if not chosen:
            cause = "No player is online." if order.online else "Say which players to enter."
            raise Refusal(Code.BAD_REQUEST, cause)
        return chosen


def online_players(presence: Presence) -> list[Account]:
    return [account for account in presence.accounts() if account.role == PLAYER]
