"""Hints and the lesson, as a worker process makes them for a room or a client."""

from collections.abc import Iterable

from protocol.sudoku import Lesson, LessonFrame
from server.games.sudoku.logic.hints import next_hint
from server.games.sudoku.logic.lesson import lesson_steps
from server.games.sudoku.notes import Notes
from server.games.sudoku.state import Explanation, HintFound


def find_hint(
    grid: str, solution: str, notes: Notes, ruled_out: frozenset[tuple[int, int]]
) -> HintFound:
    marks, struck = (
        [tuple(map(int, digits)) for digits in cells] for cells in (notes.marks, notes.struck)
    )
    hint = next_hint(grid, solution, marks, ruled_out, struck)
    return HintFound(
        steps=[
            Explanation(
                text=step.text,
                area=sorted(step.area),
                cells=sorted(step.cells),
                targets=sorted(step.targets),
            )
            for step in hint.steps
        ],
        eliminates=[list(pair) for pair in hint.eliminates],
        marked_cells=[cell for cell, _ in hint.pencil],
        marks=[_as_marks(digits) for _, digits in hint.pencil],
    )


def make_lesson() -> Lesson:
    return Lesson(
        frames=[
            LessonFrame(
                caption=step.caption,
                givens=step.givens,
                grid=step.grid,
                marks=[_as_marks(digits) for digits in step.marks],
                area=sorted(step.area),
                cells=sorted(step.cells),
                targets=sorted(step.targets),
            )
            for step in lesson_steps()
        ]
    )


def _as_marks(digits: Iterable[int]) -> str:
    return "".join(map(str, sorted(digits)))
