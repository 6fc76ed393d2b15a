"""The cube's puzzles: one player finds a forced win, and the computer defends."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from protocol.base import Action, Request
from protocol.cube import Side
from protocol.rooms import State

# The row of the statistics, and the level whose top ten ranks the puzzle rating.
PUZZLES = "puzzles"
LENGTHS = range(2, 11)

Source = Literal["rated", "daily", "practice", "mistake", "race", "work"]
Verdict = Literal["solved", "missed"]


class NextPuzzle(Action):
    """In a race or set work, go on from a puzzle that has its verdict."""

    type: Literal["next_puzzle"] = "next_puzzle"


class PuzzleView(TypedDict):
    """The first `start` of the `moves` set the puzzle up. `tried` is not among them."""

    puzzle: Source
    label: str
    number: int
    count: int
    solved: int
    length: int
    difficulty: int | None
    side: Side
    board: str
    moves: Sequence[str]
    start: int
    tried: str | None
    verdict: Verdict | None
    failure: str | None
    replies: Sequence[str]
    solution: Sequence[str]
    limit_ms: int | None


class RetryMistake(Request[State]):
    """Open a puzzle made of a forced win that you missed in a recent game."""

    type = "retry_mistake"
