"""What may be seen of a run. The solution never is."""

from protocol.sudoku import EMPTY, NO_COLOURS, HintView, SudokuView
from server.games.sudoku.notes import NO_MARKS
from server.games.sudoku.state import Run

BLANK = EMPTY * 81


def view(run: Run, seat: int | None) -> SudokuView:
    terms = run.terms
    # Others are still solving these after this run has ended.
    shared = run.is_race or terms.work or terms.source == "daily"
    hidden = run.paused or (seat is None and shared)
    seen: SudokuView = {
        "givens": BLANK if hidden else terms.givens,
        "grid": BLANK if hidden else run.grid,
        "marks": NO_MARKS if hidden else run.notes.marks,
        "hidden": hidden,
        "left": run.grid.count(EMPTY),
        "errors": run.errors,
        "score": run.score,
        "level": terms.level,
        "source": terms.source,
        "ranked": run.board is not None,
        "assisted": run.assisted,
        "hint": None if hidden else _hint(run),
        "paused": run.paused,
        "paused_ms": run.paused_ms,
        "time_ms": run.stopped_at_ms,
        "deadline_ms": run.deadline_ms,
        "ending": run.ending,
        "verdict": run.verdict,
        "suggested": run.suggested,
    }
    if run.notes.colours != NO_COLOURS and not hidden:
        seen["colours"] = run.notes.colours
    if run.undo:
        seen["can_undo"] = True
    if run.redo:
        seen["can_redo"] = True
    if terms.work:
        seen["work"] = True
    if terms.technique:
        seen["technique"] = terms.technique
    if terms.technique and run.step_made:
        seen["step_made"] = True
    return seen


def _hint(run: Run) -> HintView | None:
    if run.hint is None:
        return None
    step = run.hint.steps[run.hint_step - 1]
    is_last = run.hint_step == len(run.hint.steps)
    seen: HintView = {
        "step": run.hint_step,
        "text": step.text,
        "area": step.area,
        "cells": step.cells,
        "targets": step.targets,
        "removed": run.hint.eliminates if is_last else [],
    }
    if is_last and not run.hint.marked_cells:
        seen["to_enter"] = True
    return seen
