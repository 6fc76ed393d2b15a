"""`parlour-admin series …`."""

from typing import Annotated

import typer

from client.admin.events import reports
from client.admin.events.commands import ExportTo, event_named, print_rows, write
from client.events.series import tables
from client.events.tournaments import wording
from client.managing import script
from client.managing.script import AsJson, Yes, ask, ask_for_all, say
from protocol import series as wire

Id = Annotated[int, typer.Argument(metavar="ID", help="The series' number.")]
Event = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="Its number; or race:ID.")]
Best = Annotated[
    int | None, typer.Option(metavar="N", help="Only each player's best N count; 0 for all.")
]
Points = Annotated[
    str | None, typer.Option(metavar="10,8,6", help="By place. The last is for every lower one.")
]


def list_series(context: typer.Context, as_json: AsJson = False) -> None:
    """List the series, newest first."""
    listed = [row for page in ask_for_all(context, wire.ListSeries()) for row in page.series]
    items = [{"id": row.series, **row.model_dump(exclude={"series"})} for row in listed]
    rows = [(row.series, row.name, row.events, wording.date(row.created_at)) for row in listed]
    columns = ["ID", "Name", "Events", "Created"]
    script.print_list(items, as_json, columns, rows, "There are no series yet.")


def create(
    context: typer.Context,
    name: str,
    best: Best = None,
    points: Points = None,
    as_json: AsJson = False,
) -> None:
    """Start a series, with no events in it."""
    by_place = list(wire.DEFAULT_POINTS) if points is None else tables.points_by_place(points)
    series = ask(context, wire.CreateSeries(name=name, best=best or 0, points=by_place))
    if as_json:
        _print_json(series)
    else:
        say(f"Series {series.series} is {series.name}.", tables.rules(series))


def edit(
    context: typer.Context,
    series: Id,
    name: Annotated[str | None, typer.Option(help="Its new name.")] = None,
    best: Best = None,
    points: Points = None,
) -> None:
    """Change its name, or how it is scored."""
    by_place = None if points is None else tables.points_by_place(points)
    say(
        tables.rules(
            ask(context, wire.EditSeries(series=series, name=name, best=best, points=by_place))
        )
    )


def add(context: typer.Context, series: Id, event: Event) -> None:
    """Add a tournament or a race. It counts once it has finished."""
    _count(ask(context, wire.AddToSeries(series=series, event=event_named(event, "race"))))


def remove(context: typer.Context, series: Id, event: Event) -> None:
    """Take a tournament or a race out of it."""
    _count(ask(context, wire.RemoveFromSeries(series=series, event=event_named(event, "race"))))


def show(context: typer.Context, series: Id, as_json: AsJson = False) -> None:
    """Show its tables and its winners."""
    shown = ask(context, wire.ShowSeries(series=series))
    if as_json:
        _print_json(shown)
        return
    say(shown.name, tables.rules(shown))
    for title, rows in reports.of_series(shown).tables.items():
        say("", title)
        print_rows(rows, "None yet.")


def export(context: typer.Context, series: Id, file: ExportTo = None) -> None:
    """Write its tables to a .csv or an .html file."""
    write(reports.of_series(ask(context, wire.ShowSeries(series=series))), file)


def delete(context: typer.Context, series: Id, yes: Yes = False) -> None:
    """Delete it. Its events stay."""
    script.confirm(f"Delete series {series}?", yes)
    ask(context, wire.DeleteSeries(series=series))
    say(f"Series {series} is deleted.")


def _count(series: wire.Series) -> None:
    say(f"{series.name} has {wording.counted(len(series.events), 'event')}.")


def _print_json(series: wire.Series) -> None:
    script.print_json({"id": series.series, **series.model_dump(exclude={"series"})})


COMMANDS = script.command_group(
    *(create, edit, add, remove, show, export, delete),
    name="series",
    help="Add up tournaments and races.",
)
COMMANDS.command("list")(list_series)
