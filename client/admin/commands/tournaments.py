"""`parlour-admin tournament …`."""

import re
import sys
from typing import Annotated, Any

import typer

from client.admin.events import reports
from client.admin.events.commands import (
    ExportTo,
    From,
    Names,
    Top,
    earlier_event,
    order_for,
    print_rows,
    write,
)
from client.admin.events.commands import TournamentId as Id
from client.admin.events.tournaments import commands as rulings
from client.connection import Connection
from client.events.tournaments import tables, wording
from client.games.registry import PACKAGES
from client.managing import script
from client.managing.script import AsJson, Yes, ask, ask_for_all, run, say
from protocol import tournaments as wire
from protocol.organising import EditTournament, StartWithoutAbsent
from protocol.tournaments import Tournament

Game = Annotated[str | None, typer.Option(help=f"One of: {', '.join(PACKAGES)}.")]
Format = Annotated[
    str | None, typer.Option(help="swiss, round-robin, knockout or arena; or race, for the others.")
]
Rounds = Annotated[int | None, typer.Option(help="Of a Swiss or of races.")]
Clock = Annotated[str | None, typer.Option(help="Minutes each + seconds a move; 3+2 by default.")]
Games = Annotated[int | None, typer.Option(help="In a pairing: 1, or by default 2.")]
Level = Annotated[str | None, typer.Option(help="Of each race.")]
Minutes = Annotated[
    float | None, typer.Option(min=0, max=180, help="Of an arena, or of each race; 10 by default.")
]
Break = Annotated[
    float | None, typer.Option("--break", metavar="SECONDS", help="Between games and rounds.")
]
NoShow = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="The wait for a missing player.")
]
ByHand = Annotated[bool | None, typer.Option("--by-hand/--timer", help="What starts a round.")]
ThirdPlace = Annotated[bool | None, typer.Option(help="A knockout plays for third place.")]

# The options that are terms as they stand, with their names on the wire.
_TERMS = {name: name for name in wire.Terms.model_fields} | {"no_show": "no_show_seconds"}


def list_tournaments(context: typer.Context, as_json: AsJson = False) -> None:
    """List the tournaments, newest first."""
    pages = ask_for_all(context, wire.ListTournaments())
    rows = [row for page in pages for row in page.tournaments]
    if as_json:
        script.print_json(
            [{"id": r.tournament, **r.model_dump(exclude={"tournament", "entry"})} for r in rows]
        )
        return
    script.print_table(
        ["ID", "Name", "Status", "Terms", "Players", "Created"],
        [
            [r.tournament, r.name, r.status, r.summary, r.players, wording.date(r.created_at)]
            for r in rows
        ],
        "There are no tournaments yet.",
    )


def create(
    context: typer.Context,
    name: str,
    game: Game = None,
    format: Format = None,
    rounds: Rounds = None,
    clock: Clock = None,
    games: Games = None,
    level: Level = None,
    minutes: Minutes = None,
    break_seconds: Break = None,
    no_show: NoShow = None,
    by_hand: ByHand = None,
    third_place: ThirdPlace = None,
    like: Annotated[int | None, typer.Option(metavar="ID", help="Repeat its terms.")] = None,
    earlier: From = None,
    top: Top = None,
    as_json: AsJson = False,
) -> None:
    """Open a tournament for entries. With no --game, it repeats the terms of --from."""
    given, best = _terms_given(context), earlier_event(earlier, top)
    if like is None and game is None:
        if not (earlier and earlier.isdecimal()):
            script.fail("give --game, or --like and an earlier tournament", 2)
        like = int(earlier)

    async def work(connection: Connection) -> Tournament:
        terms = await _terms(connection, like, given)
        return await connection.request(wire.CreateTournament(name=name, terms=terms, earlier=best))

    event = run(context, work)
    if rounds and event.terms.rounds is None:
        print("The size of the field sets this format's rounds, not --rounds.", file=sys.stderr)
    if as_json:
        script.print_json(reports.as_json(event))
    else:
        say(f"Tournament {event.tournament} is open for entries: {event.name} ({event.summary}).")


def edit(
    context: typer.Context,
    tournament: Id,
    name: Annotated[str | None, typer.Option(help="Its new name.")] = None,
    game: Game = None,
    format: Format = None,
    rounds: Rounds = None,
    clock: Clock = None,
    games: Games = None,
    level: Level = None,
    minutes: Minutes = None,
    break_seconds: Break = None,
    no_show: NoShow = None,
    by_hand: ByHand = None,
    third_place: ThirdPlace = None,
) -> None:
    """Change its name or terms. Once it has started, its game, format and --games are fixed."""
    given = _terms_given(context)

    async def work(connection: Connection) -> Tournament:
        terms = await _terms(connection, tournament, given)
        return await connection.request(
            EditTournament(tournament=tournament, name=name, terms=terms)
        )

    event = run(context, work)
    say(f"{event.name}: {event.summary} · {wording.stage(event)}")


def enter(
    context: typer.Context,
    tournament: Id,
    names: Names = None,
    group: Annotated[str | None, typer.Option(help="Everyone in this group.")] = None,
    online: Annotated[bool, typer.Option("--online", help="Every player online.")] = False,
) -> None:
    """Enter players, or bring them back."""
    request = wire.EnterPlayers(
        tournament=tournament, names=names or [], group=group, online=online
    )
    _estimate(ask(context, request))


def add_computers(context: typer.Context, tournament: Id, level: str, count: int = 1) -> None:
    """Fill places with computer players."""
    _estimate(ask(context, wire.EnterComputers(tournament=tournament, level=level, count=count)))


def withdraw(context: typer.Context, tournament: Id, name: str) -> None:
    """Withdraw a player."""
    order_for(
        context,
        tournament,
        [name],
        lambda e: wire.WithdrawEntrant(tournament=tournament, entrant=e),
    )
    say(f"{name} is withdrawn.")


def start(
    context: typer.Context,
    tournament: Id,
    without_absent: Annotated[
        bool, typer.Option("--without-absent", help="Wait for nobody who is not here.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Start the first round, or between rounds the next."""
    order = StartWithoutAbsent if without_absent else wire.StartTournament
    _show(ask(context, order(tournament=tournament)), as_json)


def show(context: typer.Context, tournament: Id, as_json: AsJson = False) -> None:
    """Show the standings and the pairings."""
    _show(
        run(context, lambda connection: reports.whole_tournament(connection, tournament)), as_json
    )


def pause(context: typer.Context, tournament: Id) -> None:
    """Open no further game. Those in play go on."""
    say(ask(context, wire.PauseTournament(tournament=tournament)).waiting)


def resume(context: typer.Context, tournament: Id) -> None:
    """Go on after a pause."""
    _estimate(ask(context, wire.ResumeTournament(tournament=tournament)))


def pace(
    context: typer.Context,
    tournament: Id,
    by_hand: Annotated[bool, typer.Option("--by-hand/--timer", help="What starts a round.")],
    break_seconds: Break = None,
) -> None:
    """Start rounds by hand or on a timer."""
    request = wire.PaceTournament(
        tournament=tournament, by_hand=by_hand, break_seconds=break_seconds
    )
    rest = ask(context, request).terms.break_seconds
    say("You start each round." if by_hand else f"Rounds start after a break of {rest:g} s.")


def add_time(
    context: typer.Context,
    tournament: Id,
    seconds: int,
    player: Annotated[str | None, typer.Option(help="With none, every clock in play.")] = None,
) -> None:
    """Add time to the games in play."""
    request = wire.AddTournamentTime(tournament=tournament, seconds=seconds)
    if player is None:
        ask(context, request)
    else:
        order_for(
            context, tournament, [player], lambda e: request.model_copy(update={"entrant": e})
        )
    say(f"Gave {player or 'everyone'} {seconds} s more.")


def correct(
    context: typer.Context,
    tournament: Id,
    round: int,
    name: str,
    points: float,
    opponent_points: Annotated[
        float | None, typer.Option(help="With none, the rest of the point.")
    ] = None,
    board: Annotated[int | None, typer.Option(help="In an arena; with none, their last.")] = None,
) -> None:
    """Set a player's points for a round."""

    def request(entrant: int) -> wire.Order:
        return wire.CorrectResult(
            tournament=tournament,
            round=round,
            entrant=entrant,
            points=points,
            opponent_points=opponent_points,
            board=board,
        )

    print_rows(tables.standings(order_for(context, tournament, [name], request)))


def finish(context: typer.Context, tournament: Id, yes: Yes = False) -> None:
    """End early, with the standings as they are."""
    script.confirm("End it now? Pairings that are undecided will not count.", yes)
    print_rows(tables.standings(ask(context, wire.FinishTournament(tournament=tournament))))


def cancel(context: typer.Context, tournament: Id, yes: Yes = False) -> None:
    """End with no winner."""
    script.confirm("Cancel the tournament and its games?", yes)
    say(ask(context, wire.CancelTournament(tournament=tournament)).waiting)


def export(context: typer.Context, tournament: Id, file: ExportTo = None) -> None:
    """Write the results to a .csv or an .html file."""
    event = run(context, lambda connection: reports.whole_tournament(connection, tournament))
    write(reports.of_tournament(event), file)


def _terms_given(context: typer.Context) -> dict[str, Any]:
    options = {name: value for name, value in context.params.items() if value is not None}
    given = {_TERMS[name]: value for name, value in options.items() if name in _TERMS}
    if "minutes" in options:
        given["limit_seconds"] = round(60 * options["minutes"]) if options["minutes"] > 0 else 0
    if "clock" in options:
        clock = options["clock"].replace(" ", "")
        parts = re.fullmatch(r"(\d{1,4}(?:\.\d+)?)(?:\+(\d{1,4}))?", clock)
        if parts is None:
            script.fail("give the clock as minutes+seconds, as in 3+2", 2)
        given["clock_seconds"] = round(60 * float(parts[1]))
        given["increment_seconds"] = int(parts[2] or 0)
    return given


async def _terms(connection: Connection, like: int | None, given: dict[str, Any]) -> wire.Terms:
    """Another tournament's, less those that its game or format settled if either is changed."""
    terms: dict[str, Any] = {}
    if like is not None:
        terms = dict((await connection.request(wire.ShowTournament(tournament=like))).terms)
        if given.get("game", terms["game"]) != terms["game"]:
            terms |= {"format": None, "level": None}
        if (given.get("format", terms["format"]) == "arena") != (terms["format"] == "arena"):
            terms |= {"games": 2, "break_seconds": None, "no_show_seconds": None}
    return wire.Terms.model_validate(terms | given)


def _estimate(event: Tournament) -> None:
    size = wording.size(event.terms, len(event.standings), event.rounds)
    say(f"{size}. It should end {wording.should_end(event.seconds_left)}.")


def _show(event: Tournament, as_json: bool) -> None:
    if as_json:
        script.print_json(reports.as_json(event))
        return
    countdown = "" if event.wait_ms is None else f" {-(-event.wait_ms // 1000)} s."
    say(f"{event.name}: {event.summary} · {wording.stage(event)}", event.waiting + countdown, "")
    print_rows(tables.standings(event))
    if number := tables.latest_round(event):
        say("", wording.round_name(event, number))
        print_rows(tables.one_round(event, number))


COMMANDS = script.command_group(
    *(create, edit, enter, add_computers, withdraw, start, show, pause, resume),
    *(pace, add_time, correct, finish, cancel, export),
    *rulings.COMMANDS,
    name="tournament",
    help="Create and run tournaments.",
)
COMMANDS.command("list")(list_tournaments)
