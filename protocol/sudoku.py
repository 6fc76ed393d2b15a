"""Sudoku: how a run is started, what a player does in it, and what they see."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict, get_args

from pydantic import Field

from protocol.base import Action, Label, Message, Model, Repeatable
from protocol.revisions import Since
from protocol.rooms import CreateRoom

Level = Literal["very-easy", "easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
Source = Literal["classic", "fresh", "daily", "pasted", "collection", "practice"]
Verdict = Literal["excellent", "good", "ok", "easier", "video"]
Ending = Literal["solved", "abandoned", "timeout", "forfeit"]

EMPTY = "."
MAX_PASTE_LENGTH = 4000
COLOURS = 4
NO_COLOURS = "0" * 81
OneToNine = Annotated[int, Field(ge=1, le=9)]
Cells = Annotated[list[Annotated[int, Field(ge=0, le=80)]], Field(min_length=1, max_length=81)]


class CreateSudoku(CreateRoom):
    """Start a run. A `pasted` one needs the text of its `puzzle`, one from a `collection` that
    collection's id, and `practice` a `technique`. The `daily` one may name an earlier `day`.
    """

    game: Label = "sudoku"
    source: Source = "classic"
    puzzle: Annotated[str, Field(max_length=MAX_PASTE_LENGTH)] | None = None
    collection: Label | None = None
    technique: Annotated[Label | None, Since(1)] = None
    day: Annotated[Label | None, Since(1)] = None


class CellAction(Action):
    """Rows and columns count from 1."""

    row: OneToNine
    column: OneToNine

    @property
    def cell(self) -> int:
        return 9 * (self.row - 1) + self.column - 1


class Enter(CellAction):
    """Put a digit in an empty cell. A wrong one is accepted, as an error."""

    type: Literal["enter"] = "enter"
    digit: OneToNine


class Mark(CellAction):
    """Add a pencil mark to an empty cell, or remove it if it is there."""

    type: Literal["mark"] = "mark"
    digit: OneToNine


class ClearMarks(CellAction):
    """Rub out one cell's pencil marks."""

    type: Literal["clear_marks"] = "clear_marks"


class FillMarks(Action):
    """Pencil into every empty cell the digits that its row, column and box still allow."""

    type: Literal["fill_marks"] = "fill_marks"


class MarkCells(Action):
    """Mark a digit in the empty ones of these cells, or remove it if they all have it.

    With no digit, rub out their marks. Cells count from 0, by rows.
    """

    type: Literal["mark_cells"] = "mark_cells"
    cells: Cells
    digit: OneToNine | None = None


class ColourCells(Action):
    """Give cells a colour, or with 0 take it away."""

    type: Literal["colour_cells"] = "colour_cells"
    cells: Cells
    colour: Annotated[int, Field(ge=0, le=COLOURS)]


class UndoMarks(Action):
    """Take back the last change of marks or colours. Digits and errors stay."""

    type: Literal["undo_marks"] = "undo_marks"


class RedoMarks(Action):
    type: Literal["redo_marks"] = "redo_marks"


class AskHint(Action):
    """Start a hint, or go to its next step. The run is assisted from then on."""

    assists = True
    type: Literal["hint"] = "hint"


class Pause(Action):
    """Stop the timer and hide the board."""

    type: Literal["pause"] = "pause"


class Resume(Action):
    type: Literal["resume"] = "resume"


class Abandon(Action):
    """End the run unsolved."""

    type: Literal["abandon"] = "abandon"


class HintView(TypedDict):
    """One step of three. Cells count from 0, by rows.

    `removed` holds the `[cell, digit]` pairs that the last step takes out of the pencil marks.
    With `to_enter`, the hint has named a digit, and has no more to say until that is entered.
    """

    step: int
    text: str
    area: list[int]
    cells: list[int]
    targets: list[int]
    removed: list[list[int]]
    to_enter: NotRequired[bool]


class SudokuView(TypedDict):
    """A `hidden` board is sent as an empty one.

    `time_ms` is the timer while it is stopped; otherwise the timer is the room's clock less
    `paused_ms`. The last fields are left out while they are false or empty.
    """

    givens: str
    grid: str
    marks: Sequence[str]
    hidden: bool
    left: int
    errors: int
    score: int
    level: Level
    source: Source
    ranked: bool
    assisted: bool
    hint: HintView | None
    paused: bool
    paused_ms: int
    time_ms: int | None
    deadline_ms: int | None
    ending: Ending | None
    verdict: Verdict | None
    suggested: Level | None
    colours: NotRequired[str]
    can_undo: NotRequired[bool]
    can_redo: NotRequired[bool]
    work: NotRequired[bool]
    technique: NotRequired[str]
    step_made: NotRequired[bool]


class Collection(Model):
    """A manager's puzzle file. `levels` counts its puzzles at each level that has any."""

    collection: str
    name: str
    levels: dict[str, int]


class Collections(Message):
    type = "sudoku_collections"
    collections: list[Collection]


class ListCollections(Repeatable[Collections]):
    """The puzzle collections in use."""

    type = "list_sudoku_collections"


class Technique(Model):
    name: str
    note: str


class Techniques(Message):
    type = "sudoku_techniques"
    techniques: list[Technique]


class ListTechniques(Repeatable[Techniques]):
    """The techniques that can be practised, easiest first."""

    type = "list_sudoku_techniques"


class LessonFrame(Model):
    """A whole picture of the board, lit as in a hint, and what to say about it."""

    caption: str
    givens: str
    grid: str
    marks: list[str]
    area: list[int]
    cells: list[int]
    targets: list[int]


class Lesson(Message):
    type = "sudoku_lesson"
    frames: list[LessonFrame]


class GetLesson(Repeatable[Lesson]):
    """The lesson on how to play, which solves a puzzle step by step."""

    type = "sudoku_lesson"
