"""What importing a list would do: who is new, who is here already, and what changes for them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from protocol.errors import Refusal
from protocol.previews import Choice
from server.classes.rosters.layouts import bad, quoted
from server.classes.rosters.matching import NAMESAKES, is_in, match
from server.classes.rosters.people import Person, with_ending
from server.classes.rosters.reader import LeftOut, Roster
from server.games.registry import LISTED_GAME
from server.sessions.session import MANAGER
from store import groups, rosters, tallies
from store.accounts import Name
from store.rosters import Known
from store.transaction import Transaction

_LONGEST_GROUP_IN_A_NAME = 12


@dataclass
class Step:
    """For one person. `account` is None for a newcomer, whose `number` is None if any will do.

    `name` is the account's. `joins` and `scores` hold only what changes.
    """

    person: Person
    account: Known | None
    name: Name
    number: int | None
    joins: list[str] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    slip: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def changes(self) -> bool:
        return bool(self.joins or self.scores or self.slip)

    @property
    def brings_id(self) -> bool:
        """Whether the school's id is still to be kept, which nobody would call a change."""
        return bool(self.person.school_id) and not (self.account and self.account.school_id)


@dataclass
class Plan:
    """`left_out` and `choices` include the reader's."""

    roster: Roster
    steps: list[Step]
    left_out: list[LeftOut]
    choices: list[Choice]


def plan(connection: Transaction, roster: Roster) -> Plan:
    planner = _Planner(connection, roster)
    made = Plan(roster, [], list(roster.left_out), list(roster.choices))
    for at, person in enumerate(roster.people):
        try:
            made.steps.append(planner.step_for(at, person))
        except Refusal as refusal:
            made.left_out.append(
                LeftOut(person.place, person.name.shown, refusal.message, True, person.is_blocked)
            )
    made.left_out.sort(key=lambda row: [int(part) for part in row.place.key.split(":")])
    if planner.matches.doubtful:
        value = roster.reading.choices.get("namesakes", "guess")
        label = "A name that is here already"
        made.choices.append(Choice(name="namesakes", label=label, value=value, options=NAMESAKES))
    return made


class _Planner:
    def __init__(self, connection: Transaction, roster: Roster) -> None:
        self._connection = connection
        self._encoding = roster.encoding
        self._guessing = roster.reading.choices.get("namesakes", "guess") == "guess"
        everyone = rosters.everyone(connection)
        self._groups = groups.directory(connection)
        self.matches = match(roster, everyone, self._groups)
        self._group_names = {
            key: group.name for key, group in self._groups.by_key.items() if not group.archived_at
        }
        self._managers = {known.key for known in everyone if known.role == MANAGER}
        # Each of these gains the newcomers, as they are planned.
        self._by_number = {known.number: known.name for known in everyone}
        self._by_look = {known.look: known.name for known in everyone}
        self._group_by_key = {
            known.key: next((group.name for group in self._groups.of(known.number)), "")
            for known in everyone
        }
        self._listed_keys = {person.name.key for person in roster.people}
        self._namesakes: dict[str, int] = defaultdict(lambda: 1)
        # Those who were on an earlier list, and are not on this one.
        found = {known.number for known in self.matches.accounts.values()}
        self._absent = {
            (known.listed_number, group): known
            for known in everyone
            if known.listed_number and known.number not in found
            for group in [each.name for each in self._groups.of(known.number)] or [""]
        }

    def step_for(self, at: int, person: Person) -> Step:
        joins = [self._group_names.setdefault(groups.key_of(g), g) for g in person.groups]
        if known := self.matches.accounts.get(at):
            return self._returning(person, known, joins)
        if self._guessing and not person.manager:
            self._require_new(person, self.matches.doubtful.get(at), joins)
        return self._newcomer(person, joins)

    def _require_new(self, person: Person, namesake: Known | None, joins: list[str]) -> None:
        """Within one group, half a match is more likely a slip than another person."""
        name, number = person.name.shown, person.number
        if number is None or (person.school_id and namesake and namesake.school_id):
            return
        if namesake and namesake.listed_number and self._shares_group(namesake, joins):
            raise bad(
                f"{name} is here already, as number {namesake.number}. Give that number if it is "
                "the same person; if not, add a surname or an initial."
            )
        if holder := self._absent.get((number, joins[0] if joins else "")):
            raise bad(
                f"Number {number} is {holder.name}'s. If that is {name}, rename them first; "
                "if not, give another number or group."
            )

    def _shares_group(self, known: Known, joins: list[str]) -> bool:
        if known.number in self._groups.leavers:
            return False
        return not joins or any(is_in(self._groups, known, g, self._encoding) for g in joins)

    def _newcomer(self, person: Person, joins: list[str]) -> Step:
        name, number = person.name, person.number
        if person.is_blocked:
            raise bad(f"{quoted(name.shown)}: That name is not allowed here.")
        if name.key in self._managers or (person.manager and name.key in self._group_by_key):
            raise bad(f"{name.shown} is a name that is taken. Remove the row, or add a surname.")
        scores = {level: score for level, score in person.scores.items() if score}
        step = Step(person, None, name, number, joins, scores, slip=True)
        if name.key in self._group_by_key:
            step.name = next(filter(self._is_free, self._suggestions(name, joins)))
            step.notes.append(
                f"There is another {name.shown}, so this one is {step.name.shown}. "
                "You can rename either, with an initial, say."
            )
        elif name.look in self._by_look:
            raise bad(f"{name.shown} looks too much like {self._by_look[name.look]}.")
        if number == 0 or number in self._by_number:
            step.number = None
            whose = f"{self._by_number[number]}'s" if number else "never used"
            step.notes.append(f"{step.name.shown} gets another number, since {number} is {whose}.")
        elif number is not None:
            self._by_number[number] = step.name.shown
        if person.manager:
            step.notes.append(f"{name.shown} becomes a manager.")
        self._group_by_key[step.name.key] = joins[0] if joins else ""
        self._by_look[step.name.look] = step.name.shown
        return step

    def _suggestions(self, name: Name, joins: list[str]) -> Iterator[Name]:
        """Their group, unless the other is in it too; or else 2, 3 and so on."""
        group = joins[0] if joins else ""
        if 0 < len(group) <= _LONGEST_GROUP_IN_A_NAME and self._group_by_key.get(name.key) != group:
            yield with_ending(name, f"({group})")
        while True:
            self._namesakes[name.key] += 1
            yield with_ending(name, str(self._namesakes[name.key]))

    def _is_free(self, name: Name) -> bool:
        is_taken = name.key in self._group_by_key or name.key in self._listed_keys
        return not is_taken and name.look not in self._by_look

    def _returning(self, person: Person, known: Known, joins: list[str]) -> Step:
        if known.role == MANAGER and not person.manager:
            raise bad(f"{known.name} is a manager's name. Remove the row, or add a surname.")
        if person.manager and known.role != MANAGER:
            raise bad(f"{known.name} is a player. Give three scores, or make them a manager first.")
        step = Step(person, known, Name(known.name, known.key, known.look), known.number)
        if person.manager:
            return step
        if person.name.key not in (known.key, known.listed_key):
            step.notes.append(f"{person.name.shown} is here as {known.name}, and keeps that name.")
        step.joins = [g for g in joins if not is_in(self._groups, known, g, self._encoding)]
        if step.joins and (theirs := self._groups.of(known.number)):
            staying = ", ".join(group.name for group in theirs)
            step.notes.append(
                f"{known.name} joins {', '.join(step.joins)}, and stays in {staying}."
            )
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
