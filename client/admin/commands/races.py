"""`parlour-admin race ...`."""

from typing import Annotated

import typer

from client.managing import script
from client.managing.script import AsJson, Yes, ask, ask_for_all, say
from protocol import races as wire

RaceId = Annotated[int, typer.Argument(metavar="ID")]
Minutes = Annotated[int, typer.Option(min=1, max=wire.LONGEST_SECONDS // 60)]


def start(
    context: typer.Context,
    game: str,
    level: str,
    minutes: Minutes = wire.DEFAULT_SECONDS // 60,
    as_json: AsJson = False,
) -> None:
    """Start a race for every player who is online."""
    race = ask(context, wire.RaceEveryone(game=game, level=level, seconds=60 * minutes))
    if as_json:
        script.print_json(race)
    else:
        say(f"Race {race.race} is counting down, with {race.racers} racers.")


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


COMMANDS = script.command_group(
    start,
    show,
    add_time,
    finish,
    cancel,
    name="race",
    help="Race everyone who is online, and follow races.",
)
COMMANDS.command("list")(list_races)
