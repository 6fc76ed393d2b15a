"""A player's history: ratings, a profile, past games between two, and the day's deals."""

from typing import Annotated, Any

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Repeatable
from protocol.rooms import Player

MOST_RATED = 300


class Ratings(Message):
    """In the order asked, with nil for whoever has played no rated game."""

    type = "ratings"
    ratings: list[int | None]


class GetRatings(Repeatable[Ratings]):
    """The ratings in one game of the players with these numbers."""

    type = "ratings"
    game: Label
    players: Annotated[list[Id], Field(max_length=MOST_RATED)]


class PastGame(Model):
    """`seat` and `outcome` are those of the player asked about. `at` is Unix time."""

    room: int
    game: str
    summary: str
    players: list[Player | None]
    seat: int
    outcome: str | None = None
    at: int | None = None


class PastGames(Message):
    """Newest first. `next` is the `before` that gives the following page, or nil."""

    type = "past_games"
    games: list[PastGame]
    next: int | None = None


class ListPastGames(Repeatable[PastGames]):
    """Your finished games for two."""

    type = "list_past_games"
    game: Label
    before: Id | None = None


class Best(Model):
    """A player's figure on one leaderboard. `level` is as in `top_ten`."""

    game: str
    level: str | None
    score: int
    time_ms: int | None = None


class TournamentFinish(Model):
    name: str
    place: int
    players: int


class HeadToHead(Model):
    """Your results against a player."""

    wins: int = 0
    draws: int = 0
    losses: int = 0


class Profile(Message):
    """`bests` include ratings. `places` and `games` are the latest few."""

    type = "profile"
    number: int
    name: str
    bests: list[Best]
    places: list[TournamentFinish]
    games: list[PastGame]
    record: HeadToHead


class GetProfile(Repeatable[Profile]):
    """What anyone may know of the player with that number."""

    type = "profile"
    player: Id


class DailyDeal(Model):
    """`request` holds the fields of the `create_room` that opens it.

    `status` is `new`, `started` or `done`. `rank` is yours among the `players` who are ranked.
    `streak` counts the days running on which you were, up to today or yesterday.
    """

    game: str
    request: dict[str, Any]
    open: bool
    status: str
    players: int
    streak: int
    rank: int | None = None


class Daily(Message):
    """Only a deal that is played on its `day` is ranked."""

    type = "daily"
    day: str
    today: str
    deals: list[DailyDeal]


class GetDaily(Repeatable[Daily]):
    """Each game's deal of a day, written as 2026-01-31, or of today."""

    type = "daily"
    day: Label | None = None
