"""Sudoku's place in the client's menus, statistics and top 10."""

from collections.abc import Sequence

from client.games.registry import GameEntry, Leaderboard
from client.games.sudoku.emblem import EMBLEM
from client.games.sudoku.questions import choose_puzzle
from client.games.sudoku.screen import SudokuScreen
from client.widgets.table import Cell, Sheet
from client.widgets.text import level_name
from protocol.scores import Statistics, Tally
from protocol.sudoku import LEVELS


def statistics_sheet(statistics: Statistics) -> Sheet:
    tallies = statistics.tallies
    levels = dict.fromkeys([*LEVELS, *sorted(tally.level for tally in tallies)])
    rows = [_row(level_name(level), [t for t in tallies if t.level == level]) for level in levels]
    columns = ["Level", "Games", "Average", "Assisted", "Assisted average", "Abandoned"]
    total, optional = _row("All levels", tallies), ["Assisted average", "Abandoned", "Assisted"]
    return Sheet(columns, [*rows, total], columns[1:], marked=len(rows), optional=optional)


def _row(title: str, tallies: Sequence[Tally]) -> list[Cell]:
    row: list[Cell] = [title]
    for assisted in (False, True):
        games = sum(tally.games for tally in tallies if tally.assisted == assisted)
        total = sum(tally.total for tally in tallies if tally.assisted == assisted)
        row += [games, total / games if games else None]
    return [*row, sum(tally.outcomes.get("abandoned", 0) for tally in tallies)]


ENTRY = GameEntry(
    title="Sudoku",
    blurb="Four levels, a daily puzzle, hints that teach",
    emblem=EMBLEM,
    screen=SudokuScreen,
    choose=choose_puzzle,
    race_help="Finishers rank first, by score and then time; the rest by right digits less errors.",
    statistics=statistics_sheet,
    boards=[
        *(Leaderboard(level_name(level), level, "Best") for level in LEVELS),
        Leaderboard("Today", "daily", "Best"),
    ],
)
