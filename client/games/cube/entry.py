"""The cube in the menus."""

from collections import Counter
from collections.abc import Sequence

from client.games.cube import wording
from client.games.cube.emblem import EMBLEM
from client.games.cube.live import LiveCube
from client.games.cube.puzzle_screen import PuzzleScreen
from client.games.cube.questions import SEAT_NAMES, choose, match_terms
from client.games.cube.review import ReviewScreen
from client.games.cube.screen import CubeScreen
from client.games.registry import GameEntry, Leaderboard
from client.games.screen import GameScreen
from client.widgets.table import Sheet
from client.widgets.text import level_name
from protocol.cube import LEVELS, PEOPLE
from protocol.cube_puzzles import PUZZLES
from protocol.rooms import State
from protocol.scores import Statistics, Tally


def screen(state: State) -> GameScreen:
    return PuzzleScreen(state) if "puzzle" in state.view else CubeScreen(state)


def statistics(totals: Statistics) -> Sheet:
    rows = [
        _row(level_name(level), [tally for tally in totals.tallies if tally.level == level])
        for level in (PEOPLE, *LEVELS)
    ]
    columns = ("Against", "Games", "Wins", "Draws", "Losses", "Assisted or loaded")
    marked = len(rows)
    rows.append(_row("All", [tally for tally in totals.tallies if tally.level != PUZZLES]))
    if puzzles := [tally for tally in totals.tallies if tally.level == PUZZLES]:
        rows.append(_row("Puzzles", puzzles))
    return Sheet(columns, rows, marked=marked, optional=("Assisted or loaded", "Games"))


def _row(title: str, tallies: Sequence[Tally]) -> tuple[str | int | None, ...]:
    counts = sum((Counter(tally.outcomes) for tally in tallies), Counter[str]())
    played = counts["win"], counts["draw"], counts["loss"]
    return title, sum(played), *played, sum(tally.games for tally in tallies if tally.assisted)


ENTRY = GameEntry(
    title=wording.TITLE,
    blurb="Noughts and crosses, 4×4×4",
    emblem=EMBLEM,
    screen=screen,
    choose=choose,
    match_terms=match_terms,
    live_board=LiveCube,
    statistics=statistics,
    seat_names=SEAT_NAMES,
    review=ReviewScreen,
    race_help="Most puzzles solved wins, and then the quickest of those who played them all.",
    boards=[
        Leaderboard("Rating", None, "Rating"),
        *(Leaderboard(level_name(level), level, "Wins") for level in LEVELS),
        Leaderboard("Puzzles", PUZZLES, "Rating", revision=1),
        Leaderboard("Today", "daily", revision=1),
    ],
)
