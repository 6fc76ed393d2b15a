"""Class lists, slips, reports and exports. `next` gives the following page, or is nil."""

from typing import Annotated

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Repeatable, Request
from protocol.directions import Directions
from protocol.previews import Findings, Reading
from protocol.revisions import Since

MAX_GROUP_LENGTH = 40

# A random string of the client's, which names one batch of slips. The server does not keep it.
BatchKey = Annotated[str, Field(min_length=16, max_length=256)]


class SlipsProgress(Message):
    """Push: how many of the PINs have been made."""

    type = "slips_progress"
    done: int
    total: int


class Imported(Message):
    """How many people were `added`, `changed` and `unchanged`, and how many get `slips`.

    `problems` are what stops the import, unless bad rows are skipped.
    """

    type = "imported"
    added: int
    changed: int
    unchanged: int
    slips: int
    notes: list[str]
    problems: list[str] = Field(default_factory=list)
    findings: Findings | None = None


class ImportPlayers(Request[Imported]):
    """Import a finished upload, all or nothing. With no `key`, only say what that would do.

    `group` is for the rows that name none.
    """

    type = "import_players"
    upload: Id
    accounts_file: bool = False
    group: Label | None = None
    key: BatchKey | None = Field(default=None, repr=False)
    reading: Annotated[Reading | None, Since(1)] = None
    skip_bad_rows: Annotated[bool, Since(1)] = False


class Slip(Model):
    """A manager's `pin` is their first password."""

    number: int
    name: str
    group: str | None
    role: str
    pin: str = Field(repr=False)


class Slips(Message):
    """In order of group and name. `directions` say where to connect."""

    type = "slips"
    slips: list[Slip]
    server_name: str
    next: int | None = None
    directions: Directions | None = None


class ListSlips(Repeatable[Slips]):
    """The slips that were made with `key`, and still work."""

    type = "list_slips"
    key: BatchKey = Field(repr=False)
    start: Id = 0


class SlipsMade(Message):
    """`list_slips` gives them."""

    type = "slips_made"
    slips: int


class NewSlips(Request[SlipsMade]):
    """Replace the PINs of a group, or of every player; or only of those `never_signed_in`."""

    type = "new_slips"
    key: BatchKey = Field(repr=False)
    group: Label | None = None
    never_signed_in: bool = False


class Group(Model):
    """A class or club."""

    name: str
    players: int
    archived: bool = False


class Groups(Message):
    """In order of name."""

    type = "groups"
    groups: list[Group]
    next: int | None = None


class ListGroups(Repeatable[Groups]):
    """The groups; with `archived`, those that have been put away too."""

    type = "list_groups"
    start: Id = 0
    archived: bool = False


class Record(Model):
    """A player's results in one game. `average` is their mean score."""

    games: int
    won: int
    average: float


class ListedPlayer(Model):
    """`totals` are hangman's, by level. `records` has the games that they have played."""

    number: int
    name: str
    group: str | None
    totals: dict[str, int]
    records: dict[str, Record]


class MissedWord(Model):
    """A hangman word that was lost `missed` times out of `played`."""

    word: str
    missed: int
    played: int


class Report(Message):
    """In order of number. `missed` is on the first page only."""

    type = "report"
    players: list[ListedPlayer]
    missed: list[MissedWord]
    next: int | None = None


class ListReport(Repeatable[Report]):
    """How a group, or every player, is doing. `start` is the lowest number to list."""

    type = "list_report"
    group: Label | None = None
    start: Id = 0


class ListedResult(Model):
    """One game, or one hangman word. `at` is Unix time, and `answers` the wrong ones typed.

    `played_as` is `race`, `tournament` or `assignment`, and otherwise empty.
    """

    number: int
    name: str
    group: str | None
    at: int
    game: str
    level: str
    outcome: str
    score: int
    time_ms: int
    assisted: bool
    detail: str
    answers: list[str] = []
    played_as: str = ""


class GroupResults(Message):
    """Newest first."""

    type = "group_results"
    results: list[ListedResult]
    next: int | None = None


class ListGroupResults(Repeatable[GroupResults]):
    """The results of a group, or of every player, since each game's last reset.

    `since` and `until` are Unix times; a result at `until` is left out.
    """

    type = "list_group_results"
    group: Label | None = None
    before: Id | None = None
    since: Id | None = None
    until: Id | None = None
