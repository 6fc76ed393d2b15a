"""A plan, as the manager is shown it."""

from collections.abc import Sequence
from typing import NamedTuple

from protocol.rosters import Imported
from server.classes.rosters.layouts import bad, quoted
from server.classes.rosters.plan import Plan, Step, plan
from server.classes.rosters.reader import Roster
from server.files.previews import Contents, Item
from server.games.registry import LISTED_LEVELS
from store.transaction import Transaction

# Scripts take the cells by their place.
_HEADINGS = ("Name", "Number", "Group", "Also in", "Id")
_NOTES_SHOWN = 200
_PROBLEMS_SHOWN = 5
_NAMES_QUOTED = 5


class Summary(NamedTuple):
    reply: Imported
    contents: Contents


def preview(connection: Transaction, roster: Roster, skip_bad_rows: bool) -> Summary:
    planned = plan(connection, roster)
    if not skip_bad_rows:
        require_sound(planned, skip_bad_rows)
    return summarise(planned)


def require_sound(planned: Plan, skip_bad_rows: bool) -> None:
    """Refuses a list of nobody, or one with bad rows, naming the first few."""
    if problems := _problems(planned, skip_bad_rows):
        raise bad("\n".join(problems))


def summarise(planned: Plan) -> Summary:
    steps, roster = planned.steps, planned.roster
    contents = Contents(
        roster.encoding,
        [*_HEADINGS, *(level.capitalize() for level in LISTED_LEVELS), "Import"],
        [_taken(step) for step in steps],
        [
            Item(row.place.key, row.place.line, (row.text,), row.reason, row.allowable)
            for row in planned.left_out
        ],
        planned.choices,
    )
    # New managers first: nobody must be made one unnoticed.
    ordered = sorted(steps, key=lambda step: not step.person.manager)
    notes = [*(note for step in ordered for note in step.notes), *roster.notes]
    notes += _encoding_warning(planned)
    notes += [
        f"{row.place.words}, {quoted(row.text)}, is left out. {row.reason}"
        for row in planned.left_out
    ]
    added = sum(step.account is None for step in steps)
    unchanged = sum(not step.changes for step in steps)
    reply = Imported(
        added=added,
        changed=len(steps) - added - unchanged,
        unchanged=unchanged,
        slips=sum(step.slip for step in steps),
        notes=_first(notes, _NOTES_SHOWN, "more notes"),
        problems=_problems(planned, skip_bad_rows=False),
        findings=contents.findings(),
    )
    return Summary(reply, contents)


def _encoding_warning(planned: Plan) -> list[str]:
    """Names are too few words for a sure guess, so one that rests on it is quoted."""
    encoding = planned.roster.encoding
    if planned.roster.reading.encoding or not encoding or encoding.startswith("utf"):
        return []
    names = [s.name.shown for s in planned.steps if not s.account and not s.name.shown.isascii()]
    if not names:
        return []
    examples = ", ".join(names[:_NAMES_QUOTED])
    return [f"The encoding was guessed to be {encoding}. Check the letters of {examples}."]


def _problems(planned: Plan, skip_bad_rows: bool) -> list[str]:
    problems = [f"{row.place.words}: {row.reason}" for row in planned.left_out if row.is_bad]
    if problems and not (skip_bad_rows and planned.steps):
        return _first(problems, _PROBLEMS_SHOWN, "more")
    if planned.steps:
        return []
    reasons = list(dict.fromkeys(row.reason for row in planned.left_out))
    return [" ".join(["The file lists nobody.", *(reasons if len(reasons) == 1 else ())])]


def _first(lines: Sequence[str], most: int, more: str) -> list[str]:
    if len(lines) <= most:
        return list(lines)
    return [*lines[:most], f"And {len(lines) - most:,} {more}."]


def _taken(step: Step) -> Item:
    person = step.person
    new = "new manager" if person.manager else "new"
    cells = (
        step.name.shown,
        "" if step.number is None or person.number is None else str(step.number),
        "".join(person.groups[:1]),
        ", ".join(person.groups[1:]),
        person.school_id or "",
        *(str(person.scores.get(level, "")) for level in LISTED_LEVELS),
        new if step.account is None else "changed" if step.changes else "unchanged",
    )
    return Item(person.place.key, person.place.line, cells, note=" ".join(step.notes) or None)
