"""What is shown of a go at puzzles, and what it counts for."""

from protocol.cube import SIDES
from protocol.cube_puzzles import PUZZLES, PuzzleView
from server.games.cube.position import board_after
from server.games.cube.puzzles.run import Run
from server.games.interface import Item, Outcome, Progress, Result


def view(run: Run) -> PuzzleView:
    terms, miss = run.terms, run.miss
    # A racer's neighbours have the same puzzles.
    shows_solution = run.verdict == "missed" and terms.source != "race"
    return {
        "puzzle": terms.source,
        "label": run.puzzle.label,
        "number": run.number + 1,
        "count": len(terms.puzzles),
        "solved": _solved(run),
        "length": run.puzzle.length,
        "difficulty": terms.difficulty,
        "side": SIDES[len(run.puzzle.moves) % 2],
        "board": board_after(run.moves),
        "moves": run.moves,
        "start": len(run.puzzle.moves),
        "tried": run.tried,
        "verdict": run.verdict,
        "failure": miss.failure if miss else None,
        "replies": miss.replies if miss else (),
        "solution": run.solution if shows_solution else (),
        "limit_ms": run.limit_ms,
    }


def results(run: Run) -> list[Result]:
    terms = run.terms
    starts = (0, *(attempt.at_ms for attempt in run.attempts))
    return [
        Result(
            seat=0,
            level=PUZZLES,
            outcome=Outcome.WIN if attempt.solved else Outcome.LOSS,
            score=int(attempt.solved),
            time_ms=attempt.at_ms - started_ms,
            board=terms.board,
            best_counts=terms.board is not None,
            detail=puzzle.label,
            rating_name=None if terms.difficulty is None else PUZZLES,
            difficulty=terms.difficulty,
        )
        for attempt, puzzle, started_ms in zip(run.attempts, terms.puzzles, starts, strict=False)
    ]


def items(run: Run) -> list[Item]:
    return [
        Item(puzzle.label, run.attempts[index].solved if index < len(run.attempts) else None)
        for index, puzzle in enumerate(run.terms.puzzles)
    ]


def progress(run: Run) -> Progress:
    solved, count, time_ms = _solved(run), len(run.terms.puzzles), run.ended_ms or 0
    return Progress(
        done=len(run.attempts),
        out_of=count,
        score=solved,
        finished=run.ended_ms is not None,
        time_ms=time_ms,
        # Leaving early must not beat those who played on.
        order=(-solved, 0, time_ms) if len(run.attempts) == count else (-solved, 1, 0),
        right=solved,
    )


def _solved(run: Run) -> int:
    return sum(attempt.solved for attempt in run.attempts)
