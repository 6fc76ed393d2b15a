"""A tournament at one moment. It is immutable: a change yields a new one."""

import math
from bisect import bisect_left
from collections import defaultdict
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
        return sorted(listed, key=lambda entrant: entrant.seed or math.inf)

    @cached_property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.field if entrant.status == "in"]

    @cached_property
    def begun(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round <= self.round]

    @cached_property
    def undecided(self) -> list[Pairing]:
        return [] if self.over else [pairing for pairing in self.begun if not pairing.points]

    @cached_property
    def draft(self) -> list[Pairing]:
        return self.pairings_of(self.round + 1)

    def pairings_of(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]

    def entrant_of(self, account: int) -> Entrant | None:
        return self._by_account.get(account)

    def are_apart(self, one: int, other: int) -> bool:
        return not self._apart_sets[one].isdisjoint(self._apart_sets[other])

    def totals(self, what: Literal["points", "scores"]) -> dict[int, float]:
        totals: dict[int, float] = {entrant.id: 0 for entrant in self.field}
        for pairing in self.begun:
            for entrant, earned in zip(pairing.entrants, getattr(pairing, what), strict=False):
                totals[entrant] += earned
        return totals

    def with_pairings(self, changed: Iterable[Pairing]) -> Self:
        """Each takes the place of any other on its board."""
        pairings = list(self.pairings)
        for pairing in changed:
            index = bisect_left(pairings, pairing.slot, key=lambda each: each.slot)
            taken = index < len(pairings) and pairings[index].slot == pairing.slot
            pairings[index : index + taken] = [pairing]
        return replace(self, pairings=tuple(pairings))

    def without_draft(self) -> Self:
        return replace(self, pairings=tuple(self.begun))

    def with_entrants(self, changed: Iterable[Entrant]) -> Self:
        by_id = {each.id: each for each in (*self.entrants, *changed)}
        entrants = tuple(by_id.values())
        if entrants == self.entrants:
            return self
        after = replace(self, entrants=entrants)
        return after if after._to_pair == self._to_pair else after.without_draft()

    def with_status(self, ids: Iterable[int], status: str) -> Self:
        unseeded = self.status == "open" and status == "withdrawn"
        return self.with_entrants(
            entrant._replace(status=status, seed=None if unseeded else entrant.seed)
            for entrant in (self.entrants[each] for each in ids)
        )

    def with_absent(self, ids: Iterable[int]) -> Self:
        """Someone who has withdrawn stays withdrawn."""
        return self.with_status([i for i in ids if self.entrants[i].status == "in"], "absent")

    @cached_property
    def _by_account(self) -> dict[int | None, Entrant]:
        return {entrant.account: entrant for entrant in self.entrants}

    @cached_property
    def _apart_sets(self) -> dict[int, set[int]]:
        sets = defaultdict(set)
        for index, (_, entrants) in enumerate(self.apart):
            for entrant in entrants:
                sets[entrant].add(index)
        return sets

    @property
    def _to_pair(self) -> list[tuple[int | None, ...]]:
        return [(each.id, each.seed, each.half_bye) for each in self.active]
