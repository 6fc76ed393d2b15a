"""Hangman in the menus: choosing a level, statistics and the top 10."""

from client.games.hangman.screen import HangmanScreen
from client.games.levels import choose_level
from client.games.registry import GameEntry, Leaderboard
from client.shell.page import Page
from client.widgets.table import Sheet
from client.widgets.text import level_name
from protocol.hangman import LEVELS, CreateHangman
from protocol.lobby import GameInfo
from protocol.scores import Statistics, Tally


async def _choose(page: Page, info: GameInfo) -> CreateHangman | None:
    level = await choose_level(page, info, "Hangman: choose a level")
    return CreateHangman(level=level) if level else None


def _statistics(statistics: Statistics) -> Sheet:
    rows = [
        _row(level_name(level), [tally for tally in statistics.tallies if tally.level == level])
        for level in LEVELS
    ]
    columns = ["Level", "Words", "Won", "Average", "Accumulated score"]
    return Sheet(
        columns, [*rows, _row("All levels", statistics.tallies)], columns[1:], marked=len(rows)
    )


def _row(title: str, tallies: list[Tally]) -> tuple[str, int, int, float | None, int]:
    games = sum(tally.games for tally in tallies)
    won = sum(tally.outcomes.get("win", 0) for tally in tallies)
    # Not from `total`, which may include an imported score that no game here earned.
    earned = sum((tally.average or 0) * tally.games for tally in tallies)
    return title, games, won, earned / games if games else None, sum(t.total for t in tallies)


ENTRY = GameEntry(
    title="Hangman",
    blurb="Find the word from its sentence",
    screen=HangmanScreen,
    choose=_choose,
    race_help="There are ten words. The highest total wins, and then the shorter time.",
    statistics=_statistics,
    boards=[Leaderboard(level_name(level), level, "Total") for level in LEVELS],
)
