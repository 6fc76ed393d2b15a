"""What the ledger's rows add up to, worked out with none of the server's code."""

import math
from collections import defaultdict
from itertools import groupby

OUTCOMES = ("win", "draw", "loss", "abandoned")
RATINGS = None

_POINTS = {"win": 1, "draw": 0.5, "loss": 0}
_GLICKO_SCALE = 173.7178
_NEWCOMER = (0.0, 350 / _GLICKO_SCALE, 0.06)
_TAU = 0.5


def tallies(ledger, number, game):
    """As `statistics` gives them, by level and then assistance."""
    groups = defaultdict(list)
    for row in ledger:
        if (row["account"], row["game"]) == (number, game):
            groups[row["level"], bool(row["assisted"])].append(row)
    counted = []
    for (level, assisted), rows in sorted(groups.items()):
        scores = [row["score"] for row in rows if row["outcome"] != "abandoned"]
        outcomes = [row["outcome"] for row in rows]
        counted.append(
            {
                "level": level,
                "assisted": assisted,
                "games": len(scores),
                "total": sum(scores),
                "average": sum(scores) / len(scores) if scores else None,
                "outcomes": {outcome: outcomes.count(outcome) for outcome in OUTCOMES},
            }
        )
    return counted


def ratings(rated):
    """By player. Only who played whom and who won is used, not the ratings that rows record."""
    standing = defaultdict(lambda: _NEWCOMER)
    for _, (one, other) in groupby(rated, lambda row: row["room"]):
        first, second = standing[one["account"]], standing[other["account"]]
        standing[one["account"]] = _glicko2(first, second, _POINTS[one["outcome"]])
        standing[other["account"]] = _glicko2(second, first, _POINTS[other["outcome"]])
    return {number: round(1500 + _GLICKO_SCALE * mu) for number, (mu, _, _) in standing.items()}


def arena_points(results):
    """`results` are one player's, in order: 1, 0.5 or 0."""
    return sum(
        2 * result * (2 if index >= 2 and results[index - 2 : index] == [1, 1] else 1)
        for index, result in enumerate(results)
    )


def series(places, best, points):
    """Each player's rank and points. `places` has, for each event, the place of each player."""
    earned, wins = defaultdict(list), defaultdict(int)
    for event in places:
        for number, place in event.items():
            earned[number].append(points[place - 1] if place <= len(points) else points[-1])
            wins[number] += place == 1
    merit = {number: (sum(sorted(own)[-best:]), wins[number]) for number, own in earned.items()}
    return {
        number: (1 + sum(other > own for other in merit.values()), own[0])
        for number, own in merit.items()
    }


def leaderboard(ledger, game, level):
    """Every player's `(rank, number, score, time_ms)`, best first."""
    runs = defaultdict(list)
    for row in ledger:
        if (row["game"], row["board"]) == (game, level):
            runs[row["account"]].append((-row["score"], row["time_ms"]))
    if level is RATINGS:
        keys = {number: (-rating, 0) for number, rating in ratings(ledger).items()}
    elif game == "sudoku":
        keys = {number: min(own) for number, own in runs.items()}
    else:
        keys = {number: (sum(score for score, _ in own), 0) for number, own in runs.items()}
    return sorted(
        (1 + sum(other < key for other in keys.values()), number, -key[0], key[1] or None)
        for number, key in keys.items()
    )


def _glicko2(player, opponent, points):
    """One game as a rating period, with the volatility found by bisection."""
    mu, phi, sigma = player
    g = 1 / math.sqrt(1 + 3 * opponent[1] ** 2 / math.pi**2)
    expected = 1 / (1 + math.exp(-g * (mu - opponent[0])))
    v = 1 / (g**2 * expected * (1 - expected))
    delta = v * g * (points - expected)
    a = math.log(sigma**2)
    low, high = a - 5, a + 5
    for _ in range(60):
        x = (low + high) / 2
        total = phi**2 + v + math.exp(x)
        above = math.exp(x) * (delta**2 - total) / (2 * total**2) > (x - a) / _TAU**2
        low, high = (x, high) if above else (low, x)
    sigma = math.exp(low / 2)
    phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + 1 / v)
    return mu + phi**2 * g * (points - expected), phi, sigma
