"""A tournament at one moment. It is immutable: a change yields a new one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from protocol.tournaments import Terms
from server.rooms.events import TOURNAMENT, EventRef
from store.tournaments import UNFINISHED, Entrant, Pairing, Record

# By board. A board of the bracket that nobody reached is empty.
Boards = Sequence[tuple[int, ...]]


@dataclass(frozen=True)
class State(Record):
    """The pairings of the round after `round` are a draft, made again if anything changes."""

    @cached_property
    def rules(self) -> Terms:
        return Terms.model_validate(self.terms)

    @property
    def ref(self) -> EventRef:
        return EventRef(TOURNAMENT, self.id)

    @property
    def over(self) -> bool:
        return self.status not in UNFINISHED

    @cached_property
    def field(self) -> list[Entrant]:
        """By seed, without those who withdrew before they had one."""
        listed = [each for each in self.entrants if each.seed or each.status != "withdrawn"]
        return sorted(listed, key=lambda entrant: entrant.seed or 0)

    @cached_property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.field if entrant.status == "in"]

    @cached_property
    def begun(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round <= self.round]

    @cached_property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.begun if not pairing.points and not self.over]

    @cached_property
    def draft(self) -> list[Pairing]:
        return self.pairings_of(self.round + 1)

    def pairings_of(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]

    def entrant_of(self, account: int) -> Entrant | None:
        return next((each for each in self.entrants if each.account == account), None)

    def totals(self, what: Literal["points", "scores"]) -> dict[int, float]:
        totals: dict[int, float] = {entrant.id: 0 for entrant in self.field}
        for pairing in self.begun:
            for entrant, earned in zip(pairing.entrants, getattr(pairing, what), strict=False):
                totals[entrant] += earned
        return totals

    def with_pairings(self, changed: Iterable[Pairing]) -> Self:
        """Each takes the place of any other on its board."""
        boards = {(each.round, each.board): each for each in (*self.pairings, *changed)}
        return replace(self, pairings=tuple(boards[key] for key in sorted(boards)))

    def without_draft(self) -> Self:
        return replace(self, pairings=tuple(self.begun))

    def with_entrants(self, changed: Iterable[Entrant]) -> Self:
        by_id = {each.id: each for each in (*self.entrants, *changed)}
        entrants = tuple(by_id.values())
        if entrants == self.entrants:
            return self
        return replace(self.without_draft(), entrants=entrants)

    def with_status(self, ids: Iterable[int], status: str) -> Self:
        return self.with_entrants(self.entrants[each]._replace(status=status) for each in ids)

    def with_absent(self, ids: Iterable[int]) -> Self:
        """Someone who has withdrawn stays withdrawn."""
        return self.with_status([i for i in ids if self.entrants[i].status == "in"], "absent")
