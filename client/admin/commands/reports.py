"""Reports and exports."""

from pathlib import Path
from typing import Annotated

import typer

from client.admin.reports import requests, saving, tables
from client.admin.reports.figures import Figures
from client.admin.reports.period import Period
from client.managing import script
from client.managing.script import AsJson, OfGroup, run, say
from client.spreadsheet import print_csv, save_csv
from protocol.rosters import ListedPlayer
from protocol.text import name_key

From = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="The first day, as 2026-01-31.")
]
To = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last day.")]
ExportFile = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Save it as .csv or .xlsx instead.")
]

_MISSED_WORDS = 15
_WORDS_ACROSS = 12


def report(
    context: typer.Context,
    group: OfGroup = None,
    first: From = None,
    last: To = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="That pupil's own page.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save it as .html, to print, or as .xlsx.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the share right by level, the most-missed words, and who missed them."""
    period = Period.parse(first, last)
    script.check_suffix("--save", save, ".html", ".xlsx")
    figures = run(context, lambda connection: requests.figures_of(connection, group, period))
    pupil = None if player is None else _pupil(figures, player)
    if save:
        saving.save_report(save, figures, pupil, workbook=_is_workbook(save))
    if as_json:
        script.print_json(_as_json(figures, pupil))
    elif save:
        say(f"The report is in {save}.")
    else:
        _print(figures, pupil)


def export_players(context: typer.Context, group: OfGroup = None, save: ExportFile = None) -> None:
    """Print the players and their totals by level, as CSV."""
    script.check_suffix("--save", save, ".csv", ".xlsx")
    players = run(context, lambda connection: requests.players_of(connection, group))
    _export(tables.players_export(players), save)


def export_results(
    context: typer.Context,
    group: OfGroup = None,
    first: From = None,
    last: To = None,
    save: ExportFile = None,
) -> None:
    """Print every result, as CSV."""
    period = Period.parse(first, last)
    script.check_suffix("--save", save, ".csv", ".xlsx")
    results = run(context, lambda connection: requests.results_of(connection, group, period))
    _export((tables.results_sheet if _is_workbook(save) else tables.results_export)(results), save)


def _is_workbook(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".xlsx"


def _export(grid: tables.Grid, path: Path | None) -> None:
    if path is None:
        print_csv(grid.columns, grid.written())
        return
    if _is_workbook(path):
        saving.save_workbook(path, [grid])
    else:
        save_csv(path, grid.columns, grid.written())
    say(f"The {grid.title.lower()} are in {path}.")


def _pupil(figures: Figures, name: str) -> ListedPlayer:
    named = [player for player in figures.players if name_key(player.name) == name_key(name)]
    if not named:
        script.fail(f"nobody in this report is called {name}")
    return named[0]


def _print(figures: Figures, pupil: ListedPlayer | None) -> None:
    if pupil:
        grids = tables.pupil_page(figures, pupil)
    else:
        by_words = tables.pupils_by_words(figures, tables.grid_words(figures, _WORDS_ACROSS))
        grids = [
            *tables.all_shares(figures),
            tables.weak_words(figures, most=_MISSED_WORDS),
            by_words,
        ]
    say(f"{pupil.name}: {figures.title}" if pupil else figures.title)
    for grid in grids:
        say("", grid.title)
        script.print_table(grid.columns, grid.written(), grid.empty)


def _as_json(figures: Figures, pupil: ListedPlayer | None) -> dict[str, object]:
    chosen = [pupil] if pupil else sorted(figures.players, key=lambda each: each.number)
    missed = [word for word in figures.words(pupil) if word.missed][:_MISSED_WORDS]
    return {
        "players": [{**dict(each), "records": figures.records(each)} for each in chosen],
        "missed": [{"word": w.word, "missed": w.missed, "played": len(w.tries)} for w in missed],
        "pupils": [_pupil_json(figures, each) for each in chosen],
    }


def _pupil_json(figures: Figures, player: ListedPlayer) -> dict[str, object]:
    games = [game for game in figures.games if figures.share(player, game).played]
    return {
        "name": player.name,
        "levels": {
            game: {level: share._asdict() for level, share in figures.shares(player, game).items()}
            for game in games
        },
        "trend": {
            game: {str(day): share._asdict() for day, share in figures.trend(player, game).items()}
            for game in games
        },
        "words": {
            w.word: {"tries": w.tries, "typed": list(w.typed)} for w in figures.words(player)
        },
    }


COMMANDS = script.command_group(report, export_players, export_results)
