"""An event's tables and winners as text, for screens, projectors, commands and exports."""

from collections.abc import Sequence
from typing import NamedTuple

from protocol.tournaments import Pairing


class Rows(NamedTuple):
    """`right` names the columns that align to the right, and `optional` those that can go first.

    In a tournament, `entrants` and `pairings` hold each row's.
    """

    columns: Sequence[str]
    cells: Sequence[Sequence[str]]
    right: Sequence[str] = ()
    optional: Sequence[str] = ()
    entrants: Sequence[Sequence[int]] = ()
    pairings: Sequence[Pairing] = ()


class Placed(NamedTuple):
    """`figure` is short, as in "12", and `note` says it in words."""

    place: int
    name: str
    figure: str
    note: str
