"""The cube in the menus."""

from collections import Counter
from collections.abc import Sequence

from client.games.cube import wording
from client.games.cube.live import LiveCube
from client.games.cube.questions import choose, match_terms
from client.games.cube.screen import CubeScreen
from client.games.registry import GameEntry, Leaderboard
from client.widgets.table import Sheet
from client.widgets.text import level_name
from protocol.cube import LEVELS, PEOPLE
from protocol.scores import Statistics, Tally


def statistics(totals: Statistics) -> Sheet:
    rows = [
        _row(level_name(level), [tally for tally in totals.tallies if tally.level == level])
        for level in (PEOPLE, *LEVELS)
    ]
    columns = ("Against", "Games", "Wins", "Draws", "Losses", "Assisted or loaded")
    return Sheet(columns, [*rows, _row("All", totals.tallies)], marked=len(rows))


def _row(title: str, tallies: Sequence[Tally]) -> tuple[str | int | None, ...]:
    counts = sum((Counter(tally.outcomes) for tally in tallies), Counter[str]())
    played = counts["win"], counts["draw"], counts["loss"]
    return title, sum(played), *played, sum(tally.games for tally in tallies if tally.assisted)


ENTRY = GameEntry(
    title=wording.TITLE,
    blurb="Noughts and crosses, 4×4×4",
    screen=CubeScreen,
    choose=choose,
    match_terms=match_terms,
    live_board=LiveCube,
    statistics=statistics,
    boards=[
        Leaderboard("Rating", None, "Rating"),
        *(Leaderboard(level_name(level), level, "Wins") for level in LEVELS),
    ],
)
