"""A report's tables, for every way of showing them, and the exports' columns."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from client.admin.reports.figures import Figures, Share, Word
from client.games.registry import admin_entries
from client.managing import wording
from client.widgets.text import level_name
from protocol.rosters import ListedPlayer, ListedResult

Cell = str | int | Share | date | None

RIGHT, WRONG = "✓", "✗"

_TRIES_SHOWN = 3
_ANSWERS_SHOWN = 5
_BAR_CELLS = 20
_NOTHING = Share(0, 0)
_RESULT_COLUMNS = "number name group finished game level outcome score seconds assisted detail"


class Grid(NamedTuple):
    """`empty` is said when there are no rows."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    empty: str = "There are no players."

    def written(self) -> list[list[str | int | None]]:
        return [[str(c) if isinstance(c, Share | date) else c for c in row] for row in self.rows]


def shares(figures: Figures, game: str) -> Grid:
    levels = figures.levels[game]
    rows: list[list[Cell]] = []
    for player in figures.players:
        own = figures.shares(player, game)
        by_level = (own.get(level, _NOTHING) for level in levels)
        rows.append([player.name, *by_level, figures.share(player, game)])
    measure = "right" if admin_entries()[game].scored else "won"
    columns = ["Name", *map(level_name, levels), "All"]
    return Grid(f"{game.capitalize()}: share {measure}", columns, rows)


def all_shares(figures: Figures) -> list[Grid]:
    """For each game that was played, and at least one."""
    played = [game for game in figures.games if figures.levels[game]]
    return [shares(figures, game) for game in played or figures.games[:1]]


def weak_words(
    figures: Figures, player: ListedPlayer | None = None, most: int | None = None
) -> Grid:
    rows: list[list[Cell]] = [
        [w.word, w.missed, len(w.tries), _typed(w)] for w in figures.weak_words(player)[:most]
    ]
    title = "Weak words" if player else "Most-missed words"
    return Grid(title, ["Word", "Missed", "Played", "Typed"], rows, "No word has been missed.")


def grid_words(figures: Figures, most: int) -> list[str]:
    """Those that were played most often, and of these the most missed first."""
    words = [word for word in figures.words() if word.tries]
    chosen = {word.word for word in sorted(words, key=lambda word: -len(word.tries))[:most]}
    return [word.word for word in words if word.word in chosen]


def pupils_by_words(figures: Figures, words: Sequence[str]) -> Grid:
    rows: list[list[Cell]] = []
    for player in figures.players if words else ():
        tries = {word.word: word.tries[-_TRIES_SHOWN:] for word in figures.words(player)}
        marks = ("".join(RIGHT if won else WRONG for won in tries.get(word, ())) for word in words)
        rows.append([player.name, *marks])
    return Grid("Pupils by words", ["Name", *words], rows, "No word has been played.")


def pupil_page(figures: Figures, player: ListedPlayer, most_words: int | None = None) -> list[Grid]:
    levels: list[list[Cell]] = []
    trend: list[list[Cell]] = []
    for game in figures.games:
        own = figures.shares(player, game)
        levels += (
            [game.capitalize(), level_name(x), own[x]] for x in figures.levels[game] if x in own
        )
        for day, share in figures.trend(player, game).items():
            bar = "█" * round(_BAR_CELLS * share.right / share.played)
            trend.append([game.capitalize(), day, share, bar.ljust(_BAR_CELLS, "·")])
    when, nothing = "Week of" if figures.trend_is_weekly else "Day", "Nothing was played."
    return [
        Grid("By level", ["Game", "Level", "Right"], levels, nothing),
        Grid("Trend", ["Game", when, "Right", ""], trend, nothing),
        weak_words(figures, player, most_words),
    ]


def players_export(players: Sequence[ListedPlayer]) -> Grid:
    levels = [level for game in admin_entries().values() for level in game.listed_levels]
    rows: list[list[Cell]] = [
        [p.number, p.name, *(p.totals[level] for level in levels), p.group] for p in players
    ]
    return Grid("Players", ["number", "name", *levels, "group"], rows)


def results_export(results: Sequence[ListedResult]) -> Grid:
    rows = [_result_row(result, wording.when(result.at)) for result in results]
    return Grid("Results", _RESULT_COLUMNS.split(), rows)


def results_sheet(results: Sequence[ListedResult]) -> Grid:
    """The export's columns, with real dates, and two more."""
    rows = [
        [*_result_row(r, datetime.fromtimestamp(r.at)), r.played_as, ", ".join(r.answers)]
        for r in results
    ]
    return Grid("Results", [*_RESULT_COLUMNS.split(), "played as", "typed"], rows)


def _result_row(r: ListedResult, finished: Cell) -> list[Cell]:
    return [
        *(r.number, r.name, r.group, finished, r.game, r.level, r.outcome, r.score),
        *(round(r.time_ms / 1000), "yes" if r.assisted else "no", r.detail),
    ]


def _typed(word: Word) -> str:
    commonest = word.typed.most_common(_ANSWERS_SHOWN)
    shown = [answer if times == 1 else f"{answer} ×{times}" for answer, times in commonest]
    if (more := len(word.typed) - _ANSWERS_SHOWN) > 0:
        shown.append(f"and {more:,} more")
    return ", ".join(shown)
