"""Hangman in the menus: choosing a level, statistics and the top 10."""

from client.games.hangman.emblem import EMBLEM
from client.games.hangman.screen import HangmanScreen
from client.games.levels import choose_level
from client.games.registry import GameEntry, Leaderboard
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.table import Sheet
from client.widgets.text import level_name
from protocol.hangman import LEVELS, NO_TIP, CreateHangman
from protocol.lobby import GameInfo
from protocol.scores import Statistics, Tally


async def _choose(page: Page, info: GameInfo) -> CreateHangman | None:
    entries: list[Entry] = [
        Item(level_name(level.level), CreateHangman(level=level.level), level.note, level.available)
        for level in info.levels
    ]
    if page.app.server_revision > 0:
        entries += [
            Heading(),
            Item("With no tip…", NO_TIP, "More points, and its own top 10"),
            Item("Practise my missed words", CreateHangman(source="missed"), "The last ten"),
            Item("The day's word", CreateHangman(source="daily"), "One try"),
        ]
    request: CreateHangman | str | None = await page.ask(Choose("Hangman: choose a level", entries))
    if not isinstance(request, str):
        return request
    level = await choose_level(page, info, "Hangman with no tip: choose a level")
    return CreateHangman(level=level, no_tip=True) if level else None


def _statistics(statistics: Statistics) -> Sheet:
    rows = [
        _row(level_name(level), [tally for tally in statistics.tallies if tally.level == level])
        for level in LEVELS
    ]
    columns = ["Level", "Words", "Won", "Average", "Accumulated score"]
    every = [*rows, _row("All levels", statistics.tallies)]
    return Sheet(columns, every, columns[1:], marked=len(rows), optional=["Words", "Won"])


def _row(title: str, tallies: list[Tally]) -> tuple[str, int, int, float | None, int]:
    games = sum(tally.games for tally in tallies)
    won = sum(tally.outcomes.get("win", 0) for tally in tallies)
    # Not from `total`, which may include an imported score that no game here earned.
    earned = sum((tally.average or 0) * tally.games for tally in tallies)
    return title, games, won, earned / games if games else None, sum(t.total for t in tallies)


ENTRY = GameEntry(
    title="Hangman",
    blurb="Find the word from its sentence",
    emblem=EMBLEM,
    screen=HangmanScreen,
    choose=_choose,
    race_help="The highest total wins, and then the quicker of those who finish.",
    statistics=_statistics,
    boards=[
        *(Leaderboard(level_name(level), level, "Total") for level in LEVELS),
        *(
            Leaderboard(f"{level_name(level)}, no tip", f"{level}_{NO_TIP}", "Total", revision=1)
            for level in LEVELS
        ),
        Leaderboard("Today", "daily", revision=1),
    ],
)
