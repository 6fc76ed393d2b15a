"""What is on just now: for a player's menu, and for a projector."""

from typing import Annotated, Any

from pydantic import Field

from protocol.base import Message, Model, Repeatable
from protocol.directions import Directions
from protocol.races import EventName, Race, RaceItem
from protocol.series import Series
from protocol.tournaments import Tournament


class CurrentEvent(Model):
    """A tournament that is not over, or a race that you are in or can join."""

    event: str
    name: str
    status: str
    entered: bool


class CurrentEvents(Message):
    """Push, to clients of revision 1: on signing in if there are any, and when they change."""

    type = "current_events"
    events: list[CurrentEvent]


class Projection(Message):
    """A tournament or a race, or neither; and the series that it is part of.

    `game` is the `state` of the highest board in play, as a spectator has it.
    """

    type = "projection"
    directions: Directions | None = None
    online: int = 0
    tournament: Tournament | None = None
    game: dict[str, Any] | None = None
    race: Race | None = None
    items: list[RaceItem] = []
    series: Series | None = None


class ShowProjection(Repeatable[Projection]):
    """That `event`, or else the current one. It needs no sign-in where anyone can register.

    Where a new name needs the join code, so does this.
    """

    type = "show_projection"
    event: EventName | None = None
    code: Annotated[str, Field(max_length=200)] | None = Field(default=None, repr=False)
