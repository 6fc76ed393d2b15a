"""Statistics and leaderboards."""

from typing import Annotated

from protocol.base import Id, Label, Message, Model, Repeatable
from protocol.revisions import Since


class Ranking(Model):
    """One player's row. Equal players share a rank. `time_ms` is set where time breaks ties."""

    rank: int
    number: int
    name: str
    score: int
    time_ms: int | None = None


class TopTen(Message):
    """`own` is your row, inside the ten or not; nil if you have none. `groups` are yours."""

    type = "top_ten"
    rows: list[Ranking]
    own: Ranking | None = None
    groups: list[str] = []


class GetTopTen(Repeatable[TopTen]):
    """The best ten at a level. The cube with no level ranks ratings.

    With `group`, only its members are ranked. It is one of your own, unless you are a manager.
    """

    type = "top_ten"
    game: Label
    level: Label | None = None
    group: Annotated[Label | None, Since(1)] = None


class Tally(Model):
    """Your results at one level, assisted ones apart.

    `games` and `average` leave out abandoned games. `total` includes an imported opening total.
    `outcomes` counts each of `win`, `draw`, `loss` and `abandoned`.
    """

    level: str
    assisted: bool
    games: int
    total: int
    average: float | None
    outcomes: dict[str, int]


class Statistics(Message):
    """`rating` is nil until a rated game has been played."""

    type = "statistics"
    tallies: list[Tally]
    rating: int | None = None


class GetStatistics(Repeatable[Statistics]):
    """Your totals in one game."""

    type = "statistics"
    game: Label


class PastResult(Model):
    """One scored game. `rating` is yours after it, if it was rated; `at` is Unix time.

    `rating_name` is set if that is not the game's main rating. `players` are a game for two's.
    """

    room: int | None
    level: str
    outcome: str
    score: int
    time_ms: int
    assisted: bool
    detail: str
    rating: int | None
    at: int
    rating_name: str | None = None
    opponent: str | None = None
    players: list[str] = []


class Results(Message):
    """Newest first. `next` is the `before` that gives the following page, or nil."""

    type = "results"
    results: list[PastResult]
    next: int | None = None


class ListResults(Repeatable[Results]):
    """Your scored games, one by one."""

    type = "list_results"
    game: Label
    before: Id | None = None
