"""Groups, their reports and their exports."""

import typer

from client.admin.rosters import requests, tables
from client.managing import script
from client.managing.script import AsJson, OfGroup, ask_for_all, run, say
from client.spreadsheet import print_csv
from protocol.rosters import ListGroups


def groups(context: typer.Context, as_json: AsJson = False) -> None:
    """List the groups."""
    listed = [group for page in ask_for_all(context, ListGroups()) for group in page.groups]
    rows = ((group.name, group.players) for group in listed)
    columns = ["Group", "Players"]
    script.print_list(
        listed, as_json, columns, rows, "There are no groups. import-players makes them."
    )


def report(context: typer.Context, group: OfGroup = None, as_json: AsJson = False) -> None:
    """Show a group's games, averages and most-missed words."""
    figures = run(context, lambda connection: requests.group_report(connection, group))
    if as_json:
        script.print_json(figures._asdict())
        return
    script.print_table(*tables.players_report(figures.players), "There are no players.")
    say("")
    script.print_table(*tables.missed_report(figures.missed), "No word has been missed.")


def export_players(context: typer.Context, group: OfGroup = None) -> None:
    """Print the players and their totals by level, as CSV."""
    figures = run(context, lambda connection: requests.group_report(connection, group))
    print_csv(*tables.players_export(figures.players))


def export_results(context: typer.Context, group: OfGroup = None) -> None:
    """Print every result, as CSV."""
    results = run(context, lambda connection: requests.group_results(connection, group))
    print_csv(*tables.results_export(results))


COMMANDS = script.command_group(groups, report, export_players, export_results)
