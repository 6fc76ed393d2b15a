"""What a run counts for: in statistics, in a race and as set work."""

from collections.abc import Sequence

from protocol.sudoku import EMPTY
from server.games.interface import Item, Outcome, Progress, Result
from server.games.sudoku.state import Run


def results(run: Run) -> Sequence[Result]:
    # A race can be started for everyone online: sitting it out is not abandoning it.
    if not run.ending or (run.is_race and not (run.right_digits or run.errors)):
        return ()
    terms, solved = run.terms, run.ending == "solved"
    if terms.source == "practice" and not solved:
        return ()  # It is there for one step.
    has_own_row = terms.source in ("daily", "pasted", "practice")
    result = Result(
        seat=0,
        level=terms.source if has_own_row else terms.level,
        outcome=Outcome.WIN if solved else Outcome.ABANDONED,
        score=run.score if solved else 0,
        time_ms=run.stopped_at_ms or 0,
        assisted=run.assisted,
        board=run.board if solved else None,
        best_counts=True,
        detail="race" if run.is_race else "" if has_own_row else terms.source,
    )
    return (result,)


def progress(run: Run) -> Progress:
    time_ms = run.stopped_at_ms or 0
    if run.ending == "solved":
        order: tuple[int, ...] = (0, -run.score, time_ms)
    elif run.ending == "forfeit":
        order = (2,)
    else:
        order = (1, run.errors - run.right_digits)
    return Progress(
        done=run.right_digits,
        out_of=run.terms.givens.count(EMPTY),
        score=run.score,
        finished=run.ending is not None,
        time_ms=time_ms,
        order=order,
        right=int(_is_right(run)),
    )


def items(run: Run) -> Sequence[Item]:
    label = f"{run.terms.level.replace('-', ' ').capitalize()} sudoku"
    return (Item(label, _is_right(run) if run.ending else None),)


def _is_right(run: Run) -> bool:
    """Set work always ends solved, so there it takes a solve with no wrong digit and no hint."""
    return run.ending == "solved" and (run.is_race or not (run.errors or run.assisted))
