"""What each action does to a run."""

from protocol.base import Action
from protocol.errors import Code, Refusal
from protocol.sudoku import (
    EMPTY,
    Abandon,
    AskHint,
    CellAction,
    ClearMarks,
    ColourCells,
    Ending,
    Enter,
    FillMarks,
    Mark,
    MarkCells,
    Pause,
    RedoMarks,
    Resume,
    UndoMarks,
)
from server.games.interface import AddTime, Forfeit, Timeout
from server.games.sudoku.notes import Notes, all_candidates, recalled, remembered
from server.games.sudoku.state import HintFound, Run

_NEED_THE_BOARD = (
    CellAction,
    FillMarks,
    MarkCells,
    ColourCells,
    UndoMarks,
    RedoMarks,
    AskHint,
    Pause,
)


def apply(run: Run, action: Action, now_ms: int) -> Run:
    """Raises `Refusal`."""
    if run.paused and isinstance(action, _NEED_THE_BOARD):
        raise Refusal(Code.ILLEGAL, "The game is paused.")
    match action:
        case Enter():
            return _enter(run, _empty_cell(run, action), str(action.digit), now_ms)
        case Mark():
            return _mark(run, [_empty_cell(run, action)], action.digit)
        case ClearMarks():
            return _mark(run, [_empty_cell(run, action)], None)
        case MarkCells():
            return _mark(run, [c for c in action.cells if run.grid[c] == EMPTY], action.digit)
        case FillMarks():
            marks = all_candidates(run.grid, run.ruled_out)
            return _with_notes(run, Notes(marks, colours=run.notes.colours))
        case ColourCells():
            return _with_notes(run, run.notes.coloured(action.cells, action.colour))
        case UndoMarks():
            return _undo(run)
        case RedoMarks():
            return _turned_round(_undo(_turned_round(run)))
        case AskHint():
            return _advance_hint(run)
        case HintFound():
            return run._replace(wants_hint=False, hint=action, hint_step=1)
        case Pause():
            if run.is_race:
                raise Refusal(Code.ILLEGAL, "A race cannot be paused.")
            return run._replace(stopped_at_ms=run.timer_ms(now_ms))
        case Resume():
            if not run.paused:
                raise Refusal(Code.ILLEGAL, "The game is not paused.")
            return run._replace(paused_ms=now_ms - run.timer_ms(now_ms), stopped_at_ms=None)
        case Abandon():
            if run.terms.work:
                raise Refusal(Code.ILLEGAL, "Set work cannot be abandoned. Leave, and it is kept.")
            return _end(run, "abandoned", now_ms)
        case Timeout() if run.deadline_ms is not None:
            return _end(run, "timeout", run.deadline_ms)
        case Forfeit() if run.is_race:
            return _end(run, "forfeit", now_ms)
        case AddTime() if run.deadline_ms is not None:
            return run._replace(deadline_ms=run.deadline_ms + action.ms)
    raise Refusal(Code.ILLEGAL, "That cannot be done in this sudoku.")


def _empty_cell(run: Run, action: CellAction) -> int:
    cell = action.cell
    if run.grid[cell] != EMPTY:
        raise Refusal(Code.ILLEGAL, f"Row {action.row}, column {action.column} is already filled.")
    return cell


def _enter(run: Run, cell: int, digit: str, now_ms: int) -> Run:
    if run.terms.solution[cell] != digit:
        return run._replace(errors=run.errors + 1)
    grid = run.grid[:cell] + digit + run.grid[cell + 1 :]
    run = run._replace(
        grid=grid,
        notes=run.notes.tidied(grid, [cell]),
        wants_hint=False,
        hint=None,
    )
    return run if EMPTY in run.grid else _end(run, "solved", now_ms)


def _mark(run: Run, cells: list[int], digit: int | None) -> Run:
    if not cells:
        raise Refusal(Code.ILLEGAL, "Only an empty cell takes a mark.")
    if digit is None:
        return _with_notes(run, run.notes.with_marks(dict.fromkeys(cells, "")))
    return _with_notes(run, run.notes.toggled(cells, str(digit)))


def _with_notes(run: Run, notes: Notes) -> Run:
    if notes.looks_like(run.notes):
        return run._replace(notes=notes)
    return run._replace(notes=notes, undo=remembered(run.undo, run.notes, run.grid), redo=())


def _undo(run: Run) -> Run:
    notes, undo = recalled(run.undo, run.notes, run.grid)
    if notes is None:
        return run._replace(undo=undo)
    return run._replace(notes=notes, undo=undo, redo=remembered(run.redo, run.notes, run.grid))


def _turned_round(run: Run) -> Run:
    return run._replace(undo=run.redo, redo=run.undo)


def _advance_hint(run: Run) -> Run:
    if run.is_race:
        raise Refusal(Code.ILLEGAL, "A race has no hints.")
    hint = run.hint
    if hint is None or run.hint_step == len(hint.steps):
        return run._replace(assisted=True, wants_hint=True, hint=None)
    run = run._replace(hint_step=run.hint_step + 1)
    if run.hint_step < len(hint.steps):
        return run
    # Later hints build on this one, so its conclusion goes onto the board.
    ruled_out = run.ruled_out.union((cell, digit) for cell, digit in hint.eliminates)
    pencilled = dict(zip(hint.marked_cells, hint.marks, strict=True))
    return _with_notes(run, run.notes.with_marks(pencilled))._replace(ruled_out=ruled_out)


def _end(run: Run, ending: Ending, now_ms: int) -> Run:
    return run._replace(
        ending=ending,
        stopped_at_ms=run.timer_ms(now_ms),
        deadline_ms=None,
        undo=(),
        redo=(),
        wants_hint=False,
        hint=None,
    )
