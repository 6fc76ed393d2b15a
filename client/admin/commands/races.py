"""`parlour-admin race ...`."""

from pathlib import Path
from typing import Annotated

import typer

from client.admin.events import reports
from client.admin.events.commands import ExportTo, From, Top, earlier_event, write
from client.admin.keeping import keep_and_describe
from client.connection import Connection
from client.managing import script
from client.managing.file_options import (
    Allow,
    Columns,
    Encoding,
    Language,
    LeaveOut,
    ReadAs,
    reading_of,
)
from client.managing.requests import OnProgress
from client.managing.script import AsJson, OfGroup, Yes, ask, ask_for_all, say
from protocol import races as wire
from protocol.errors import Code, Refusal
from protocol.solo import ListSoloOffers, SoloChoice

RaceId = Annotated[int, typer.Argument(metavar="ID")]
Minutes = Annotated[int, typer.Option(min=1, max=wire.LONGEST_SECONDS // 60)]


def start(
    context: typer.Context,
    game: str,
    level: Annotated[str | None, typer.Argument(help="Not needed with a list of words.")] = None,
    minutes: Minutes = wire.DEFAULT_SECONDS // 60,
    group: OfGroup = None,
    file: Annotated[Path | None, typer.Option(help="Deal from this file.")] = None,
    encoding: Encoding = None,
    language: Language = None,
    read_as: ReadAs = None,
    column: Columns = None,
    leave_out: LeaveOut = None,
    allow: Allow = None,
    count: Annotated[int | None, typer.Option(help="How many words or puzzles.")] = None,
    switch: Annotated[list[str] | None, typer.Option(help="A way of playing to switch on.")] = None,
    earlier: From = None,
    top: Top = None,
    as_json: AsJson = False,
) -> None:
    """Start a race for every player who is online, or for those of a group."""
    best, seconds = earlier_event(earlier, top), 60 * minutes
    reading = reading_of(encoding, {"language": language, "as": read_as}, column, leave_out, allow)

    async def work(connection: Connection, report: OnProgress) -> wire.Race:
        if level and not (group or file or count or switch or best):
            # Release 1.0.0's server knows this one too.
            return await connection.request(
                wire.RaceEveryone(game=game, level=level, seconds=seconds)
            )
        kept = None
        if file:
            kind = await _file_kind(connection, game)
            kept = (await keep_and_describe(connection, file, kind, reading, report, as_json)).file
        choice = SoloChoice(level=level, count=count, file=kept, switches=switch or [])
        return await connection.request(
            wire.RaceGroup(game=game, choice=choice, seconds=seconds, group=group, earlier=best)
        )

    race = script.run_with_progress(context, work)
    if as_json:
        script.print_json(race)
    else:
        say(f"Race {race.race} is counting down, with {race.racers} racers.")


def who(context: typer.Context, group: OfGroup = None, as_json: AsJson = False) -> None:
    """Print who a race would start with, and who is busy or away."""
    found = ask(context, wire.ListWhoIsHere(group=group))
    rows = [(name, where) for where, names in found for name in names]
    script.print_list(found, as_json, ["Name", "Where"], rows, "Nobody is online.")


def export(context: typer.Context, race: RaceId, file: ExportTo = None) -> None:
    """Write the results, and who missed what, to a .csv or an .html file."""
    write(reports.of_race(ask(context, wire.ShowRaceResults(race=race))), file)


def list_races(context: typer.Context, as_json: AsJson = False) -> None:
    """List the races, newest first."""
    races = [race for page in ask_for_all(context, wire.ListRaces()) for race in page.races]
    rows = [(r.race, r.game, r.level, r.racers, r.status) for r in races]
    columns = ["ID", "Game", "Level", "Racers", "Status"]
    script.print_list(races, as_json, columns, rows, "There are no races yet.")


def show(context: typer.Context, race: RaceId, as_json: AsJson = False) -> None:
    """Print a race's standings."""
    standings = ask(context, wire.ListStandings(race=race)).rows
    rows = [
        (r.rank, r.name, f"{r.done}/{r.out_of}", r.score, r.time_ms / 1000 if r.finished else None)
        for r in standings
    ]
    columns = ["Rank", "Name", "Done", "Score", "Seconds"]
    script.print_list(standings, as_json, columns, rows, "That race has no standings.")


def add_time(context: typer.Context, race: RaceId, seconds: int) -> None:
    """Give everyone who is still racing more time."""
    ask(context, wire.AddRaceTime(race=race, seconds=seconds))
    say(f"Race {race} has {seconds} s more.")


def finish(context: typer.Context, race: RaceId) -> None:
    """Call time now. The places stand."""
    ask(context, wire.FinishRace(race=race))
    say(f"Race {race} has finished.")


def cancel(context: typer.Context, race: RaceId, yes: Yes = False) -> None:
    """Stop a race with no places."""
    script.confirm(f"Cancel race {race}?", yes)
    ask(context, wire.CancelRace(race=race))
    say(f"Race {race} is cancelled.")


async def _file_kind(connection: Connection, game: str) -> str:
    offers = (await connection.request(ListSoloOffers())).offers
    kind = next((offer.file_kind for offer in offers if offer.game == game), None)
    if kind is None:
        raise Refusal(Code.BAD_REQUEST, f"No race in {game} is dealt from a file.")
    return kind


COMMANDS = script.command_group(
    start,
    who,
    export,
    show,
    add_time,
    finish,
    cancel,
    name="race",
    help="Race a group or everyone online, and follow races.",
)
COMMANDS.command("list")(list_races)
