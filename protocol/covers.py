"""Eyes on me: a manager's message that covers players' screens and stops their clocks."""

from typing import Annotated

from pydantic import Field

from protocol import managing
from protocol.base import Label, Message, Repeatable, Request


class Covers(Message):
    """Whose screens are covered now."""

    type = "covers"
    everyone: bool
    groups: list[str]


class CoverScreens(Repeatable[Covers]):
    """Those of a group, or of every player, until it is lifted or this connection ends."""

    type = "cover_screens"
    text: Annotated[str, Field(max_length=managing.MAX_ANNOUNCEMENT_LENGTH)] = ""
    group: Label | None = None


class LiftCovers(Request[Covers]):
    """That of a group, or with none all of them, whichever manager put them up."""

    type = "lift_covers"
    group: Label | None = None


class ListCovers(Repeatable[Covers]):
    """Changes nothing."""

    type = "list_covers"


class OwnCover(Message):
    """A reply, and a push when it changes. `text` is nil while your screen is not covered."""

    type = "own_cover"
    name: str = ""
    text: str | None = None


class GetOwnCover(Repeatable[OwnCover]):
    """For a client that may have missed a push."""

    type = "own_cover"
