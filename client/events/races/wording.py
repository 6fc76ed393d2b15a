"""A race in words and rows."""

from collections.abc import Sequence
from itertools import pairwise

from humanize import ordinal

from client.events.rows import Placed, Rows
from client.events.tournaments.wording import counted, date
from client.widgets.text import clock_text, level_name
from protocol.races import Race, RaceItem, RaceSummary, Standing
from protocol.tournaments import Racer

_BAR_WIDTH = 16
_MARKS = {True: "right", False: "missed", None: ""}


def terms(race: RaceSummary) -> str:
    minutes, seconds = divmod(race.seconds, 60)
    limit = clock_text(race.seconds * 1000) if seconds else f"{minutes} min"
    return f"{level_name(race.level)}, {limit}"


def field(race: RaceSummary) -> str:
    return counted(race.racers, "racer")


def listed(race: RaceSummary) -> str:
    day = date(race.created_at) if race.created_at and race.status == "finished" else race.status
    return " · ".join(filter(None, [race.group, terms(race), field(race), day]))


def verdict(race: Race, rows: Sequence[Standing]) -> str:
    """Of a finished race."""
    winners = [row.name for row in rows if row.rank == 1 and row.done]
    if not winners:
        return "No winner."
    if len(winners) > 2:
        won = f"{len(winners)} racers share first place."
    else:
        won = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share first place'}."
    if race.you is None:
        return won
    if race.you.rank == 1 and len(winners) == 1:
        return "You win!"
    return f"{won} You are {ordinal(race.you.rank)} of {race.racers}."


def bar(row: Standing | Racer, width: int = _BAR_WIDTH) -> str:
    filled = width * row.done // row.out_of if row.out_of else 0
    return "■" * filled + "·" * (width - filled)


def finishing_time(row: Standing | Racer) -> str:
    if row.finished and row.done == row.out_of:
        return clock_text(row.time_ms) if row.time_ms else "finished"
    return "stopped" if row.finished else ""


def leaders(rows: Sequence[Standing]) -> list[Placed]:
    """Those who have got anywhere. Scores are given where progress would not explain the places."""
    by_score = any(
        a.done < b.done or (a.rank == b.rank and a.done != b.done) for a, b in pairwise(rows)
    )
    placed = []
    for row in (row for row in rows if row.done):
        if row.done == row.out_of:
            time = finishing_time(row)
            placed.append(Placed(row.rank, row.name, time, f"{row.score} in {time}"))
        elif by_score:
            placed.append(Placed(row.rank, row.name, str(row.score), counted(row.score, "point")))
        else:
            done = f"{row.done}/{row.out_of}"
            placed.append(Placed(row.rank, row.name, done, f"{done} done"))
    return placed


def entered(race: RaceSummary, rows: Sequence[Standing]) -> Rows:
    return Rows(["Player", ""], [[r.name, "host" if r.name == race.host else ""] for r in rows])


def standings(rows: Sequence[Standing]) -> Rows:
    cells = [
        [str(r.rank), r.name, bar(r), f"{r.done}/{r.out_of}", str(r.score), finishing_time(r)]
        for r in rows
    ]
    columns = ["#", "Player", "Progress", "Done", "Score", "Time"]
    # Until someone has done it all, how far they are is what explains their places.
    spare = "Done" if any(row.done == row.out_of for row in rows) else "Time"
    return Rows(columns, cells, ["#", *columns[3:]], ["Progress", spare])


def answers(items: Sequence[RaceItem]) -> Rows:
    """With the reader's own marks if they raced, and who missed each if they may know."""
    columns = {
        "Answer": [item.label for item in items],
        "You": [_MARKS[item.you_were_right] for item in items],
        "Right": [str(item.right) for item in items],
        "Missed": [str(item.wrong) for item in items],
        "Missed by": [", ".join(item.missed_by) for item in items],
    }
    shown = {name: cells for name, cells in columns.items() if any(cells)}
    return Rows(list(shown), list(zip(*shown.values(), strict=True)), ["Right", "Missed"])
