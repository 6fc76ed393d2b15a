"""A race in words and rows."""

from collections.abc import Sequence

from humanize import ordinal

from client.widgets.table import Cell, Sheet
from client.widgets.text import clock_text, level_name
from protocol.races import Race, RaceSummary, Standing

BAR_WIDTH = 16
NAME_WIDTH = 24


def terms(race: RaceSummary) -> str:
    minutes, seconds = divmod(race.seconds, 60)
    limit = clock_text(race.seconds * 1000) if seconds else f"{minutes} min"
    return f"{level_name(race.level)}, {limit}"


def field(race: RaceSummary) -> str:
    return "1 racer" if race.racers == 1 else f"{race.racers} racers"


def verdict(race: Race, rows: Sequence[Standing]) -> str:
    """Of a finished race."""
    winners = [row.name for row in rows if row.rank == 1]
    if len(winners) > 2:
        won = f"{len(winners)} racers share first place."
    else:
        won = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share first place'}."
    if race.you is None:
        return won if winners else "Nobody raced."
    if race.you.rank == 1 and len(winners) == 1:
        return "You win!"
    return f"{won} You are {ordinal(race.you.rank)} of {race.racers}."


def bar(row: Standing, width: int) -> str:
    filled = width * row.done // row.out_of if row.out_of else 0
    return "■" * filled + "·" * (width - filled)


def sheet(race: Race, rows: Sequence[Standing]) -> Sheet:
    """With the reader's own row marked, and added if it is not among these."""
    own = race.you.number if race.you else None
    shown = list(rows)
    if race.you and all(row.number != own for row in shown):
        shown.append(race.you)
    marked = next((i for i, row in enumerate(shown) if own and row.number == own), None)

    def cells(index: int, row: Standing) -> list[Cell]:
        you = "you" if index == marked else ""
        if race.status in ("open", "countdown"):
            return [you, row.name, "host" if row.name == race.host else ""]
        stopped = "stopped" if row.finished else ""
        time = clock_text(row.time_ms) if row.done == row.out_of else stopped
        progress = f"{bar(row, BAR_WIDTH)} {row.done:>2}/{row.out_of}"
        return [you, row.rank, row.name, progress, row.score, time]

    columns = ["   ", "Racer".ljust(NAME_WIDTH), " " * 43]
    if race.status not in ("open", "countdown"):
        columns = ["   ", "  #", columns[1], "Progress".ljust(BAR_WIDTH + 6), "Score", "   Time"]
    return Sheet(columns, [cells(i, row) for i, row in enumerate(shown)], columns[5:], marked)
