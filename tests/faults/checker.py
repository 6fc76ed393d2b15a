"""Comparing what players saw, what the store holds, and what the server reports."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass

import msgpack

from protocol import cube, hangman, sudoku
from server.runtime.data_folder import store_path
from tests.faults import recount
from tests.faults.links import Evidence

BOARDS = {
    "cube": (recount.RATINGS, *cube.LEVELS),
    "hangman": hangman.LEVELS,
    "sudoku": sudoku.LEVELS,
}


@dataclass
class Aftermath:
    """`statistics` is by `(player, game)`, and `top_tens` by `(player, game, level)`."""

    evidence: Evidence
    rooms: list
    journal: list
    ledger: list
    statistics: dict
    top_tens: dict
    events: dict | None = None


def stored(query, *values):
    with closing(sqlite3.connect(f"{store_path().as_uri()}?mode=ro", uri=True)) as store:
        store.row_factory = sqlite3.Row
        return [dict(row) for row in store.execute(query, values)]


async def gather(evidence, links):
    statistics, top_tens = {}, {}
    for link in links:
        for game, levels in BOARDS.items():
            reply = await link.ask("statistics", game=game)
            number = link.wire.welcome["number"]
            statistics[number, game] = reply
            for level in levels:
                top_tens[number, game, level] = await link.ask("top_ten", game=game, level=level)
    assert stored("PRAGMA integrity_check") == [{"integrity_check": "ok"}]
    journal = stored("SELECT * FROM actions ORDER BY room, number")
    return Aftermath(
        evidence,
        [row["id"] for row in stored("SELECT id FROM rooms")],
        [{**row, "action": msgpack.unpackb(row["action"])} for row in journal],
        stored("SELECT * FROM ledger ORDER BY id"),
        statistics,
        top_tens,
    )


def discrepancies(aftermath):
    """One line for each, starting with its subject."""
    checks = (_journal, _ledger, _statistics, _leaderboards)
    return differences(each for check in checks for each in check(aftermath))


def differences(comparisons):
    return [
        f"{subject}: expected {expected}, found {found}"
        for subject, expected, found in comparisons
        if expected != found
    ]


def _journal(aftermath):
    evidence = aftermath.evidence
    by_seat, moves = defaultdict(list), defaultdict(list)
    for row in aftermath.journal:
        by_seat[row["room"], row["actor"]].append(row["action"])
        if row["action"]["type"] == "place":
            moves[row["room"]].append(row["action"]["cell"])
    yield "rooms", sorted({room for room, _ in evidence.endings}), sorted(aftermath.rooms)
    for (room, seat), state in evidence.endings.items():
        yield (
            f"journal of room {room}, seat {seat}",
            evidence.accepted[room, seat],
            by_seat[room, seat],
        )
        # This covers the computer's moves too.
        yield f"journal of room {room}, moves", state["view"].get("moves", []), moves[room]


def _ledger(aftermath):
    seen = Counter(
        (room, state["players"][seat]["number"], state["game"], *result)
        for (room, seat), state in aftermath.evidence.endings.items()
        for result in _results_shown(state)
    )
    columns = ("room", "account", "game", "level", "outcome", "score", "board")
    kept = Counter(tuple(row[column] for column in columns) for row in aftermath.ledger)
    yield "ledger", list((seen - kept).elements()), list((kept - seen).elements())


def _results_shown(state):
    """Level, outcome, score and leaderboard of each result in a finished room's view."""
    view, level = state["view"], state["view"]["level"]
    if state["game"] == "hangman":
        # A missed word that comes round again in set work counts on no leaderboard.
        words = [each["word"] for each in view["played"]]
        return [
            (
                level,
                "win" if w["won"] else "loss",
                w["score"],
                None if w["word"] in words[:n] else level,
            )
            for n, w in enumerate(view["played"])
        ]
    if state["game"] == "sudoku" and view["ending"] == "solved":
        return [(level, "win", view["score"], level if view["ranked"] else None)]
    if state["game"] == "sudoku":
        return [(level, "abandoned", 0, None)]
    won = view["winner"] == "OX"[state["seat"]]
    outcome = "win" if won else "draw" if view["winner"] == "draw" else "loss"
    return [(level or "people", outcome, int(won), level if won else None)]


def rated_rows(aftermath):
    """A game between people is rated once both have moved, and in an event from its start."""
    under_way = {
        room
        for (room, _), state in aftermath.evidence.endings.items()
        if len(state["view"].get("moves", [])) >= 2 or state["event"]
    }
    return [
        row for row in aftermath.ledger if row["level"] == "people" and row["room"] in under_way
    ]


def _statistics(aftermath):
    ratings = recount.ratings(rated_rows(aftermath))
    for (number, game), served in aftermath.statistics.items():
        tallies = sorted(served["tallies"], key=lambda tally: (tally["level"], tally["assisted"]))
        counted = recount.tallies(aftermath.ledger, number, game)
        yield f"statistics of player {number} in {game}", counted, tallies
        if game == "cube":
            yield f"rating of player {number}", ratings.get(number), served["rating"]


def _leaderboards(aftermath):
    def place(row):
        return row and (row["rank"], row["number"], row["score"], row["time_ms"])

    for (number, game, level), served in aftermath.top_tens.items():
        rows = rated_rows(aftermath) if level is recount.RATINGS else aftermath.ledger
        board = recount.leaderboard(rows, game, level)
        own = next((row for row in board if row[1] == number), None)
        yield f"leaderboard of {game}, {level}", board[:10], [place(row) for row in served["rows"]]
        yield f"leaderboard of {game}, {level}, for player {number}", own, place(served["own"])
