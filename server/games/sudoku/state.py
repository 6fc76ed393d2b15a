"""The state of one run at a puzzle, and what follows from it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from protocol.base import Action, Model
from protocol.sudoku import EMPTY, LEVELS, Ending, Level, Source, Verdict
from server.games.dealing import Setup
from server.games.sudoku.notes import History, Notes, all_candidates

RULES_VERSION = 1

# The least score that earns each verdict; anything lower is sent to the lesson.
VERDICTS: tuple[tuple[int, Verdict], ...] = (
    (100, "excellent"),
    (80, "good"),
    (60, "ok"),
    (40, "easier"),
)


class Terms(NamedTuple):
    """What was dealt. Its fields are the stored setup, so a new one needs a default."""

    givens: str
    solution: str
    level: Level
    source: Source
    board: str | None  # The leaderboard that an unassisted solve counts for.
    limit_ms: int | None = None  # Only a race has one.
    full_score: int = 100
    error_cost: int = 5
    rules: int = RULES_VERSION
    work: bool = False  # It was set for a group.
    # For practice: the `[cell, digit]` pairs that are ruled out at the start, and those that
    # each use of the technique would place or rule out.
    technique: str | None = None
    ruled_out: Sequence[Sequence[int]] = ()
    steps: Sequence[Sequence[Sequence[int]]] = ()


class Explanation(Model):
    """One step of a hint."""

    text: str
    area: list[int]
    cells: list[int]
    targets: list[int]


class HintFound(Action):
    """A worker's answer. It is stored whole, so that a replay needs no solver.

    Its last step rules out the `[cell, digit]` pairs of `eliminates`, and writes `marks` into
    `marked_cells`.
    """

    type: Literal["hint_found"] = "hint_found"
    steps: list[Explanation]
    eliminates: list[list[int]]
    marked_cells: list[int]
    marks: list[str]


class Run(NamedTuple):
    terms: Terms
    grid: str
    deadline_ms: int | None
    notes: Notes = Notes()
    undo: History = ()
    redo: History = ()
    errors: int = 0
    assisted: bool = False
    wants_hint: bool = False
    hint: HintFound | None = None
    hint_step: int = 0
    ruled_out: frozenset[tuple[int, int]] = frozenset()  # By the hints so far.
    paused_ms: int = 0  # Spent in pauses that are over.
    stopped_at_ms: int | None = None  # The timer, while paused and once the run has ended.
    ending: Ending | None = None

    @property
    def is_race(self) -> bool:
        return self.terms.limit_ms is not None

    @property
    def paused(self) -> bool:
        return self.stopped_at_ms is not None and self.ending is None

    @property
    def score(self) -> int:
        return max(0, self.terms.full_score - self.terms.error_cost * self.errors)

    @property
    def right_digits(self) -> int:
        return self.terms.givens.count(EMPTY) - self.grid.count(EMPTY)

    @property
    def board(self) -> str | None:
        return None if self.assisted else self.terms.board

    @property
    def step_made(self) -> bool:
        """In practice, whether the board shows some use of the technique."""
        return any(all(self._shows(*pair) for pair in step) for step in self.terms.steps)

    def _shows(self, cell: int, digit: int) -> bool:
        if self.grid[cell] != EMPTY:
            return True
        marks, true = self.notes.marks[cell], self.terms.solution[cell]
        return true in marks and str(digit) not in marks

    @property
    def verdict(self) -> Verdict | None:
        if self.ending != "solved":
            return None
        return next((verdict for least, verdict in VERDICTS if self.score >= least), "video")

    @property
    def suggested(self) -> Level | None:
        """The level that the verdict points to."""
        rung = LEVELS.index(self.terms.level)
        match self.verdict:
            case None:
                return None
            case "excellent":
                return LEVELS[min(rung + 1, len(LEVELS) - 1)]
            case "easier":
                return LEVELS[max(rung - 1, 0)]
            case "video":
                return LEVELS[0]
            case _:
                return self.terms.level

    def timer_ms(self, now_ms: int) -> int:
        """The time played, when the room's clock shows `now_ms`."""
        return now_ms - self.paused_ms if self.stopped_at_ms is None else self.stopped_at_ms


def start(setup: Setup) -> Run:
    terms = Terms(**setup)
    run = Run(terms, terms.givens, terms.limit_ms)
    if terms.technique is None:
        return run
    ruled_out = frozenset((cell, digit) for cell, digit in terms.ruled_out)
    return run._replace(notes=Notes(all_candidates(run.grid, ruled_out)), ruled_out=ruled_out)
