"""What importing a list would do: who is new, who is here already, and what changes for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from protocol.errors import Refusal
from protocol.text import name_key
from server.classes.rosters.layouts import bad
from server.classes.rosters.reader import Person, require_none
from server.games.registry import LISTED_GAME
from server.sessions.session import MANAGER
from store import rosters, tallies
from store.rosters import Known


@dataclass
class Step:
    """For one person. `account` is None for a newcomer, whose `number` is None if any will do.

    `group` and `scores` hold only what changes.
    """

    person: Person
    account: Known | None
    number: int | None
    group: str | None = None
    scores: dict[str, int] = field(default_factory=dict)
    slip: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def changes(self) -> bool:
        return bool(self.group or self.scores or self.slip)


def plan(connection: rosters.Transaction, people: Sequence[Person]) -> list[Step]:
    """Refuses a list with any row that can't be imported, naming the first few."""
    planner = _Planner(connection, people)
    steps, problems = [], []
    for person in people:
        try:
            steps.append(planner.step_for(person))
        except Refusal as refusal:
            problems.append(f"{person.place}: {refusal}")
    require_none(problems)
    return steps


class _Planner:
    def __init__(self, connection: rosters.Transaction, people: Sequence[Person]) -> None:
        self._connection = connection
        everyone = rosters.everyone(connection)
        self._by_number = {known.number: known for known in everyone}
        self._by_key = {known.key: known for known in everyone}
        self._by_look = {known.look: known for known in everyone}
        self._groups = {name_key(known.group): known.group for known in everyone if known.group}
        # Those who were on an earlier list, and whose present name is not on this one.
        named = {person.name.key for person in people}
        absent = [known for known in everyone if known.listed_key and known.key not in named]
        self._renamed = {(k.listed_key, k.listed_number, k.group): k for k in absent}
        self._absent = {(k.listed_number, k.group): k for k in absent if k.listed_number}

    def step_for(self, person: Person) -> Step:
        group = person.group and self._groups.setdefault(name_key(person.group), person.group)
        known = self._by_key.get(person.name.key)
        if known is None or known.number != person.number:
            known = self._renamed.get((person.name.key, person.number, group), known)
        return self._returning(person, known, group) if known else self._newcomer(person, group)

    def _newcomer(self, person: Person, group: str | None) -> Step:
        name, number = person.name.shown, person.number
        if person.objection:
            raise bad(person.objection)
        if twin := self._by_look.get(person.name.look):
            raise bad(f"{name} looks too much like {twin.name}, who is here already.")
        if number and (holder := self._absent.get((number, group))):
            raise bad(
                f"Number {number} is {holder.name}'s. If that is {name}, rename them first; "
                "if not, give another number or group."
            )
        scores = {level: score for level, score in person.scores.items() if score}
        step = Step(person, None, number, group, scores, slip=True)
        if number == 0 or number in self._by_number:
            step.number = None
            whose = f"{self._by_number[number].name}'s" if number else "never used"
            step.notes.append(f"{name} gets another number, since {person.number} is {whose}.")
        if person.manager:
            step.notes.append(f"{name} becomes a manager.")
        return step

    def _returning(self, person: Person, known: Known, group: str | None) -> Step:
        _require_same_person(person, known, group)
        step = Step(person, known, known.number)
        if person.manager:
            return step
        if group and group != known.group:
            step.group = group
            if known.group:
                step.notes.append(f"{known.name} moves from {known.group} to {group}.")
        for level, score in person.scores.items():
            self._score(step, known, level, score)
        # A row that only repeats what is here, as an export's does, earns no PIN.
        step.slip = not known.has_pin and (step.changes or person.number != known.number)
        if step.slip:
            step.notes.append(
                f"{known.name} had registered already, and keeps number {known.number}, "
                "their games and their devices."
            )
        return step

    def _score(self, step: Step, known: Known, level: str, score: int) -> None:
        opening = tallies.opening_total(self._connection, known.number, LISTED_GAME, level)
        if score == opening:
            return
        played = rosters.scores_played(self._connection, known.number, LISTED_GAME, level)
        # A total that they have had here comes from an export, and counts those games already.
        if score - opening not in accumulate(played):
            step.scores[level] = score
            if opening or any(played):
                step.notes.append(
                    f"{known.name}'s {level} total goes from {opening + sum(played)} "
                    f"to {score + sum(played)}, of which {sum(played)} was won here."
                )


def _require_same_person(person: Person, known: Known, group: str | None) -> None:
    if known.role == MANAGER and not person.manager:
        raise bad(f"{known.name} is a manager's name. Remove the row, or add a surname.")
    if person.manager:
        if known.role != MANAGER:
            raise bad(f"{known.name} is a player. Give three scores, or make them a manager first.")
        return
    if person.number is not None and person.number in (known.number, known.listed_number):
        return
    numbered_apart = person.number is not None and known.listed_number is not None
    if numbered_apart or (group and known.group and group != known.group):
        where = f" in {known.group}" if known.group else ""
        raise bad(
            f"{known.name} is here already, as number {known.number}{where}. "
            "Give that number if it is the same person; if not, add a surname or an initial."
        )
