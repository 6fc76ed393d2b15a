"""Orders by which a manager overrules how a tournament would run by itself."""

from typing import Annotated

from pydantic import Field

from protocol import tournaments
from protocol.base import Id, Label
from protocol.tournaments import Order, Terms

Entrants = Annotated[list[Id], Field(max_length=tournaments.MAX_ENTRANTS)]


class StartWithoutAbsent(Order):
    """Stop waiting for those who are missing; or start the next round without anyone offline."""

    type = "start_without_absent"


class EditTournament(Order):
    """Once it has started, the game, the format and the games in a pairing must stay the same."""

    type = "edit_tournament"
    name: Label | None = None
    terms: Terms | None = None


class SetSeeds(Order):
    """Before the start: these are seeded first, in this order, and the rest by rating."""

    type = "set_seeds"
    entrants: Entrants


class HoldRound(Order):
    """Pair the next round, which may be the first, and keep it until `start_tournament`."""

    type = "hold_round"


class SwapEntrants(Order):
    """Two entrants change places in the round to come, which is then held."""

    type = "swap_entrants"
    entrant: Id
    other: Id


class GiveBye(Order):
    """The bye of the round to come, which is then held. A `half` one can be given at any time."""

    type = "give_bye"
    entrant: Id
    half: bool = False


class TakeBackHalfBye(Order):
    """Pair them in the round to come after all."""

    type = "take_back_half_bye"
    entrant: Id


class KeepApart(Order):
    """Don't pair these entrants, or a group's members, together. With neither, forget all such."""

    type = "keep_apart"
    entrants: Entrants = []
    group: Label | None = None


class SetPrizes(Order):
    """Those who are not for prizes play and are ranked, but take no `place`."""

    type = "set_prizes"
    entrants: Entrants
    prizes: bool


class CallTime(Order):
    """End the round now. Games not finished are drawn, and a race's places stand."""

    type = "call_time"
