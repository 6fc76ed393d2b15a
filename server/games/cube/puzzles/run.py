"""One player's go at a puzzle, or at several in turn: its state, and what each action does."""

from typing import Literal, NamedTuple

from protocol.base import Action
from protocol.cube import SIDES, Place, Resign
from protocol.cube_puzzles import NextPuzzle, Source, Verdict
from protocol.errors import Code, Refusal
from server.games.cube.position import board_after, completed_line, marked
from server.games.dealing import Setup
from server.games.interface import AddTime, Forfeit, Timeout

Cells = tuple[str, ...]


class Dealt(NamedTuple):
    """`moves` lead to the position, and `solution` is a shortest win from it."""

    moves: Cells
    solution: Cells
    label: str

    @property
    def length(self) -> int:
        return len(self.solution) // 2 + 1


class Terms(NamedTuple):
    """`name` is the deal's `once`. `difficulty` is set if the puzzle moves the player's rating."""

    source: Source
    puzzles: tuple[Dealt, ...]
    name: str | None = None
    difficulty: int | None = None
    board: str | None = None
    limit_ms: int | None = None


class Judged(Action):
    """A worker's answer to a move: the defence and the rest of the win, or why it fails."""

    type: Literal["judged"] = "judged"
    replies: Cells
    failure: str | None = None


class Attempt(NamedTuple):
    solved: bool
    at_ms: int


class Run(NamedTuple):
    """`played` holds the right moves and their answers, and `solution` wins from there.

    `tried` is the move being judged, or the one that missed.
    """

    terms: Terms
    solution: Cells
    number: int = 0
    played: Cells = ()
    tried: str | None = None
    tried_ms: int = 0
    miss: Judged | None = None
    attempts: tuple[Attempt, ...] = ()
    limit_ms: int | None = None
    ended_ms: int | None = None

    @property
    def puzzle(self) -> Dealt:
        return self.terms.puzzles[self.number]

    @property
    def moves(self) -> Cells:
        return self.puzzle.moves + self.played

    @property
    def verdict(self) -> Verdict | None:
        if len(self.attempts) == self.number:
            return None
        return "solved" if self.attempts[-1].solved else "missed"

    @property
    def judging(self) -> bool:
        return self.tried is not None and self.verdict is None and self.ended_ms is None


def start(setup: Setup) -> Run:
    puzzles = tuple(
        Dealt(tuple(moves), tuple(solution), label) for moves, solution, label in setup["puzzles"]
    )
    terms = Terms(**{name: setup[name] for name in Terms._fields})._replace(puzzles=puzzles)
    return Run(terms, puzzles[0].solution, limit_ms=terms.limit_ms)


def apply(run: Run, action: Action, now_ms: int) -> Run:
    match action:
        case Place():
            return _place(run, action.cell, now_ms)
        case Judged(failure=None):
            assert run.tried is not None
            return _answered(run, run.tried, action.replies)
        case Judged():
            return _decided(run._replace(miss=action), False, run.tried_ms)
        case Resign():
            _require_to_move(run)
            if run.terms.source == "work":
                raise Refusal(Code.ILLEGAL, "Set work can't be skipped. Try a move.")
            return _decided(run, False, now_ms)
        case NextPuzzle():
            if run.verdict is None:
                raise Refusal(Code.ILLEGAL, "Finish this puzzle first.")
            number = run.number + 1
            solution = run.terms.puzzles[number].solution
            return Run(run.terms, solution, number, attempts=run.attempts, limit_ms=run.limit_ms)
        case Timeout() | Forfeit():
            return run._replace(ended_ms=now_ms)
        case AddTime() if run.limit_ms is not None:
            return run._replace(limit_ms=run.limit_ms + action.ms)
    raise Refusal(Code.ILLEGAL, "That can't be done in a puzzle.")


def _place(run: Run, cell: str, now_ms: int) -> Run:
    _require_to_move(run)
    board = marked(board_after(run.moves), cell, SIDES[len(run.moves) % 2])
    if completed_line(board, cell):
        return _decided(run._replace(played=(*run.played, cell), solution=()), True, now_ms)
    if cell == run.solution[0]:
        return _answered(run, cell, run.solution[1:])
    return run._replace(tried=cell, tried_ms=now_ms)


def _answered(run: Run, cell: str, rest: Cells) -> Run:
    return run._replace(played=(*run.played, cell, rest[0]), solution=rest[1:], tried=None)


def _decided(run: Run, solved: bool, now_ms: int) -> Run:
    attempts = (*run.attempts, Attempt(solved, now_ms))
    is_last = len(attempts) == len(run.terms.puzzles)
    return run._replace(attempts=attempts, ended_ms=now_ms if is_last else None)


def _require_to_move(run: Run) -> None:
    if run.verdict:
        raise Refusal(Code.ILLEGAL, "That puzzle is over. Go on to the next.")
    if run.judging:
        raise Refusal(Code.NOT_YOUR_TURN, "The computer is answering your last move.")
