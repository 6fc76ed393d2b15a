"""`parlour-admin tournament …`."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from client.admin.tournaments import export as exports
from client.connection import Connection
from client.events.tournaments import tables, wording
from client.games.registry import PACKAGES
from client.managing import script
from client.managing.script import AsJson, Yes, ask, ask_for_all, run, say
from client.spreadsheet import print_csv
from protocol import tournaments as wire
from protocol.errors import Code, Refusal
from protocol.text import name_key
from protocol.tournaments import Tournament

Id = Annotated[int, typer.Argument(metavar="ID", help="The tournament's number.")]
Break = Annotated[
    float | None, typer.Option("--break", metavar="SECONDS", help="Between games and rounds.")
]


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
    game: Annotated[str, typer.Option(help=f"One of: {', '.join(PACKAGES)}.")],
    format: Annotated[
        str | None, typer.Option(help="swiss, round-robin or knockout; or race, for the others.")
    ] = None,
    rounds: Annotated[int | None, typer.Option(help="Of a Swiss or of races.")] = None,
    clock: Annotated[str, typer.Option(help="Minutes each + seconds a move.")] = "3+2",
    games: Annotated[int, typer.Option(help="In a pairing: 1 or 2.")] = 2,
    level: Annotated[str | None, typer.Option(help="Of each race.")] = None,
    minutes: Annotated[float, typer.Option(min=0, max=180, help="Each race's limit.")] = 10,
    break_seconds: Break = None,
    no_show: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The wait for a missing player.")
    ] = None,
    by_hand: Annotated[bool, typer.Option("--by-hand", help="You start each round.")] = False,
    as_json: AsJson = False,
) -> None:
    """Open a tournament for entries."""
    parts = re.fullmatch(r"(\d{1,4}(?:\.\d+)?)(?:\+(\d{1,4}))?", clock.replace(" ", ""))
    if parts is None:
        script.fail("give the clock as minutes+seconds, as in 3+2", 2)
    terms = {
        "game": game,
        "format": format,
        "rounds": rounds,
        "games": games,
        "clock_seconds": round(60 * float(parts[1])),
        "increment_seconds": int(parts[2] or 0),
        "level": level,
        "limit_seconds": round(60 * minutes) if minutes > 0 else 0,
        "break_seconds": break_seconds,
        "no_show_seconds": no_show,
        "by_hand": by_hand,
    }
    event = ask(context, wire.CreateTournament(name=name, terms=wire.Terms.model_validate(terms)))
    if rounds and event.terms.rounds is None:
        print("The size of the field sets this format's rounds, not --rounds.", file=sys.stderr)
    if as_json:
        script.print_json(exports.as_json(event))
    else:
        say(f"Tournament {event.tournament} is open for entries: {event.name} ({event.summary}).")


def enter(
    context: typer.Context,
    tournament: Id,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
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
    _for_entrant(
        context, tournament, name, lambda e: wire.WithdrawEntrant(tournament=tournament, entrant=e)
    )
    say(f"{name} is withdrawn.")


def start(context: typer.Context, tournament: Id, as_json: AsJson = False) -> None:
    """Start the first round, or between rounds the next."""
    _show(ask(context, wire.StartTournament(tournament=tournament)), as_json)


def show(context: typer.Context, tournament: Id, as_json: AsJson = False) -> None:
    """Show the standings and the pairings."""
    _show(ask(context, wire.ShowTournament(tournament=tournament)), as_json)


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
        _for_entrant(
            context, tournament, player, lambda e: request.model_copy(update={"entrant": e})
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
) -> None:
    """Set a player's points for a round."""

    def request(entrant: int) -> wire.Order:
        return wire.CorrectResult(
            tournament=tournament,
            round=round,
            entrant=entrant,
            points=points,
            opponent_points=opponent_points,
        )

    _print(tables.standings(_for_entrant(context, tournament, name, request)))


def finish(context: typer.Context, tournament: Id, yes: Yes = False) -> None:
    """End early, with the standings as they are."""
    script.confirm("End it now? Pairings that are undecided will not count.", yes)
    _print(tables.standings(ask(context, wire.FinishTournament(tournament=tournament))))


def cancel(context: typer.Context, tournament: Id, yes: Yes = False) -> None:
    """End with no winner."""
    script.confirm("Cancel the tournament and its games?", yes)
    say(ask(context, wire.CancelTournament(tournament=tournament)).waiting)


def export(
    context: typer.Context,
    tournament: Id,
    file: Annotated[Path | None, typer.Argument(help="With none, CSV on standard output.")] = None,
) -> None:
    """Write the results to a .csv or an .html file."""
    event = ask(context, wire.ShowTournament(tournament=tournament))
    if file is None:
        print_csv(*exports.spreadsheet(event))
    else:
        exports.save(event, file)
        say(f"Wrote {file}.")


def _for_entrant(
    context: typer.Context, tournament: int, name: str, request: Callable[[int], wire.Order]
) -> Tournament:
    async def work(connection: Connection) -> Tournament:
        event = await connection.request(wire.ShowTournament(tournament=tournament))
        for row in event.standings:
            if name_key(row.name) == name_key(name):
                return await connection.request(request(row.entrant))
        raise Refusal(Code.NOT_FOUND, f"{name} is not in that tournament.")

    return run(context, work)


def _estimate(event: Tournament) -> None:
    field = wording.counted(len(event.standings), "player")
    rounds = wording.counted(event.rounds, "round")
    say(f"{field} and {rounds}. It should end {wording.should_end(event.seconds_left)}.")


def _show(event: Tournament, as_json: bool) -> None:
    if as_json:
        script.print_json(exports.as_json(event))
        return
    countdown = "" if event.wait_ms is None else f" {-(-event.wait_ms // 1000)} s."
    say(f"{event.name}: {event.summary} · {wording.stage(event)}", event.waiting + countdown, "")
    _print(tables.standings(event))
    if number := tables.latest_round(event):
        say("", wording.round_name(event, number))
        _print(tables.one_round(event, number))


def _print(rows: tables.Rows) -> None:
    script.print_table(rows.columns, rows.cells, "Nobody has entered yet.")


COMMANDS = script.command_group(
    *(create, enter, add_computers, withdraw, start, show, pause, resume),
    *(pace, add_time, correct, finish, cancel, export),
    name="tournament",
    help="Create and run tournaments.",
)
COMMANDS.command("list")(list_tournaments)
