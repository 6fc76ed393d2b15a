"""What several players can be given to play, each alone: as a race, or as set work."""

from typing import Annotated

from pydantic import Field

from protocol.base import Label, Message, Model, Repeatable


class SoloOption(Model):
    """A level, or a way of playing that can be switched on. `label` is for people."""

    name: str
    label: str


class SoloOffer(Model):
    """What one game offers. It counts in `unit`, and can deal from a kept file of `file_kind`."""

    game: str
    unit: str
    levels: list[SoloOption]
    switches: list[SoloOption] = []
    file_kind: str | None = None
    race: bool = True
    work: bool = True


class SoloOffers(Message):
    """In the order of the menu."""

    type = "solo_offers"
    offers: list[SoloOffer]


class ListSoloOffers(Repeatable[SoloOffers]):
    """What can be raced, or set as work."""

    type = "list_solo_offers"


class SoloChoice(Model):
    """A choice from an offer. `file` is a kept file's. The game decides whatever is left out."""

    level: Label | None = None
    count: Annotated[int, Field(ge=1, le=1000)] | None = None
    file: Label | None = None
    switches: Annotated[list[Label], Field(max_length=10)] = []
