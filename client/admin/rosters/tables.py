"""Reports and exports, as columns and rows."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from client.games.registry import admin_entries
from client.spreadsheet import Cell
from protocol.rosters import ListedPlayer, ListedResult, MissedWord
from protocol.text import name_key


class Grid(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def players_export(players: Sequence[ListedPlayer]) -> Grid:
    levels = [level for game in admin_entries().values() for level in game.listed_levels]
    return Grid(
        ["number", "name", *levels, "group"],
        [[p.number, p.name, *(p.totals[level] for level in levels), p.group] for p in players],
    )


def results_export(results: Sequence[ListedResult]) -> Grid:
    columns = "number name group finished game level outcome score seconds assisted detail"
    rows: list[list[Cell]] = [
        [
            *(r.number, r.name, r.group, time.strftime("%Y-%m-%d %H:%M", time.localtime(r.at))),
            *(r.game, r.level, r.outcome, r.score, round(r.time_ms / 1000)),
            *("yes" if r.assisted else "no", r.detail),
        ]
        for r in results
    ]
    return Grid(columns.split(), rows)


def players_report(players: Sequence[ListedPlayer]) -> Grid:
    """By name. Games with a score come first and show its average; the others show wins."""
    games = sorted(admin_entries().items(), key=lambda item: not item[1].scored)
    columns = ["Name"]
    for game, entry in games:
        columns += game.capitalize(), "Average" if entry.scored else "Won"
    rows: list[list[Cell]] = []
    for player in sorted(players, key=lambda player: name_key(player.name)):
        row: list[Cell] = [player.name]
        for game, entry in games:
            if record := player.records.get(game):
                row += record.games, round(record.average, 1) if entry.scored else record.won
            else:
                row += 0, None
        rows.append(row)
    return Grid(columns, rows)


def missed_report(missed: Sequence[MissedWord]) -> Grid:
    return Grid(["Word", "Missed", "Played"], [[m.word, m.missed, m.played] for m in missed])
