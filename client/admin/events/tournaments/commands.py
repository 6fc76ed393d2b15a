"""The commands of `parlour-admin tournament` that overrule its pairing and its prizes."""

from typing import Annotated

import typer

from client.admin.events.commands import Names, TournamentId, order_for, print_rows
from client.events.tournaments import tables, wording
from client.managing import script
from client.managing.script import Yes, ask, say
from protocol import tournaments as wire
from protocol.organising import (
    CallTime,
    GiveBye,
    HoldRound,
    KeepApart,
    SetPrizes,
    SetSeeds,
    SwapEntrants,
    TakeBackHalfBye,
)


def seed(context: typer.Context, tournament: TournamentId, names: Names = None) -> None:
    """Seed these first, in this order, and the rest by rating."""

    def order(*ids: int) -> wire.Order:
        return SetSeeds(tournament=tournament, entrants=list(ids))

    print_rows(tables.standings(order_for(context, tournament, names or [], order)))


def hold(context: typer.Context, tournament: TournamentId) -> None:
    """Pair the next round, which may be the first, and keep it until you start it."""
    _print_next(ask(context, HoldRound(tournament=tournament)))


def swap(context: typer.Context, tournament: TournamentId, name: str, other: str) -> None:
    """Swap two players in the round to come, and hold it."""

    def order(one: int, two: int) -> wire.Order:
        return SwapEntrants(tournament=tournament, entrant=one, other=two)

    _print_next(order_for(context, tournament, [name, other], order))


def bye(
    context: typer.Context,
    tournament: TournamentId,
    name: str,
    half: Annotated[bool, typer.Option("--half", help="Half a point, in a Swiss.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back a half-point bye.")] = False,
) -> None:
    """Give a player the bye of the round to come, and hold it."""

    def order(entrant: int) -> wire.Order:
        if undo:
            return TakeBackHalfBye(tournament=tournament, entrant=entrant)
        return GiveBye(tournament=tournament, entrant=entrant, half=half)

    event = order_for(context, tournament, [name], order)
    if undo or half:
        say(f"{name} {'is paired in' if undo else 'sits out'} round {event.round + 1}.")
    else:
        _print_next(event)


def keep_apart(
    context: typer.Context,
    tournament: TournamentId,
    names: Names = None,
    group: Annotated[str | None, typer.Option(help="The members of this group.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Keep nobody apart.")] = False,
) -> None:
    """Don't pair these players with each other."""
    if [bool(names), group is not None, clear].count(True) != 1:
        script.fail("give two or more names, or --group, or --clear", 2)

    def order(*ids: int) -> wire.Order:
        return KeepApart(tournament=tournament, entrants=list(ids), group=group)

    apart = order_for(context, tournament, names or [], order).apart
    say(f"Kept apart: {'; '.join(apart) or 'nobody'}.")


def no_prizes(
    context: typer.Context,
    tournament: TournamentId,
    names: Names = None,
    computers: Annotated[bool, typer.Option("--computers", help="Every computer.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="They are for prizes again.")] = False,
) -> None:
    """Mark guests or computers as not for prizes."""
    chosen = list(names or [])
    if computers:
        rows = ask(context, wire.ShowTournament(tournament=tournament)).standings
        chosen += [row.name for row in tables.computers(rows)]
    if not chosen:
        script.fail("name a player, or give --computers if any is entered", 2)

    def order(*ids: int) -> wire.Order:
        return SetPrizes(tournament=tournament, entrants=list(ids), prizes=undo)

    print_rows(tables.standings(order_for(context, tournament, chosen, order)))


def call_time(context: typer.Context, tournament: TournamentId, yes: Yes = False) -> None:
    """End the round now. Unfinished games are drawn, and a race's places stand."""
    script.confirm("Call time on the round?", yes)
    ask(context, CallTime(tournament=tournament))
    say("Time is called.")


def _print_next(event: wire.Tournament) -> None:
    coming = event.round + 1
    say(f"{wording.round_name(event, coming)}, which waits for you to start it:")
    print_rows(tables.one_round(event, coming), "It is paired when this round ends.")


COMMANDS = (seed, hold, swap, bye, keep_apart, no_prizes, call_time)
