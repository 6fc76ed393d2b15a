"""Series: tournaments and races of any game, added up by their places."""

from typing import Annotated

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.races import EventName

MAX_EVENTS = 100
DEFAULT_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)

Best = Annotated[int, Field(ge=0, le=MAX_EVENTS)]
PointsByPlace = Annotated[
    list[Annotated[int, Field(ge=0, le=1000)]], Field(min_length=1, max_length=256)
]


class SeriesEvent(Model):
    """Only a finished one counts. `created_at` is Unix time."""

    event: str
    name: str
    status: str
    created_at: int | None
    winners: list[str]


class SeriesStanding(Model):
    """`earned` is by event, and nil where they had no place. More `wins` part equal points."""

    rank: int
    number: int
    name: str
    group: str | None
    points: int
    wins: int
    earned: list[int | None]


class GroupStanding(Model):
    """`points` is the total of the `players` who have a place in the series."""

    rank: int
    name: str
    points: int
    players: int


class Series(Message):
    """`points` is by place, and its last is for every lower one. With `best` 0, all count."""

    type = "series"
    series: int
    name: str
    best: int
    points: list[int]
    events: list[SeriesEvent]
    standings: list[SeriesStanding]
    groups: list[GroupStanding]


class SeriesSummary(Model):
    series: int
    name: str
    events: int
    created_at: int


class SeriesList(Message):
    """Newest first. `next` is the `before` that gives the following page, or nil."""

    type = "series_list"
    series: list[SeriesSummary]
    next: int | None = None


class ListSeries(Repeatable[SeriesList]):
    """Every series."""

    type = "list_series"
    before: Id | None = None


class ShowSeries(Repeatable[Series]):
    """Its tables and its winners."""

    type = "show_series"
    series: Id


class CreateSeries(Request[Series]):
    """For managers. Only each player's `best` so many events count, or all of them with 0."""

    type = "create_series"
    name: Label
    best: Best = 0
    points: PointsByPlace = list(DEFAULT_POINTS)


class EditSeries(Request[Series]):
    """For managers. Whatever is nil stays as it is."""

    type = "edit_series"
    series: Id
    name: Label | None = None
    best: Best | None = None
    points: PointsByPlace | None = None


class AddToSeries(Request[Series]):
    """For managers. `event` is `tournament:ID` or `race:ID`, and need not have finished."""

    type = "add_to_series"
    series: Id
    event: EventName


class RemoveFromSeries(AddToSeries):
    """For managers. The event itself stays."""

    type = "remove_from_series"


class DeleteSeries(Request[Ok]):
    """For managers. Its events stay."""

    type = "delete_series"
    series: Id
