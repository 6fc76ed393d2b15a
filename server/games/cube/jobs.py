"""What worker processes compute for the cube. They import this module, so it stays light."""

from functools import lru_cache
from random import Random
from typing import Literal

from protocol.base import Action
from protocol.cells import CELL_INDEX, CELL_NAMES
from protocol.cube import SIDES, Finding, Outlook, Place
from server.games.cube.engine import analysis
from server.games.cube.engine.board import parse, position_of
from server.games.cube.engine.levels import choose_move
from server.games.cube.engine.symmetry import SYMMETRIES, images, transformed

# Later positions seldom come up in two games, and their answers vary, so no win can be replayed.
SHARED_MOVES = 5


class HintFound(Action):
    """A worker's answer to `AskHint`."""

    type: Literal["hint_found"] = "hint_found"
    cell: str
    reason: str


def computer_move(board: str, level: str, seed: int) -> Place:
    if level not in ("expert", "perfect") or 64 - board.count(".") > SHARED_MOVES:
        return Place(cell=CELL_NAMES[choose_move(board, level, seed)])
    stones = parse(board)
    keys = images(stones)
    least = min(keys)
    turns = [symmetry for symmetry, key in zip(SYMMETRIES, keys, strict=True) if key == least]
    turn = Random(f"{seed} {board}").choice(turns)
    cell = opening_move(position_of(transformed(stones, turn)), level)
    return Place(cell=CELL_NAMES[turn.index(cell)])


@lru_cache(maxsize=20_000)
def opening_move(position: str, level: str) -> int:
    """Worked out once in each worker, for all games that reach any mirror image of it."""
    return choose_move(position, level, 0)


def hint(board: str, seed: int) -> HintFound:
    suggestion = analysis.suggest(board, seed)
    return HintFound(cell=CELL_NAMES[suggestion.cell], reason=suggestion.reason.value)


def outlook(board: str) -> Outlook:
    mover = board.count(".") % 2
    mover_wins, sequence = analysis.outlook(board)
    return Outlook(
        winner=None if mover_wins is None else SIDES[mover if mover_wins else 1 - mover],
        sequence=[CELL_NAMES[cell] for cell in sequence],
    )


def findings(moves: tuple[str, ...]) -> list[Finding]:
    return [
        Finding(
            ply=found.ply,
            kind=found.kind.value,
            better=CELL_NAMES[found.better],
            start=found.start,
            sequence=[CELL_NAMES[cell] for cell in found.sequence],
        )
        for found in analysis.review([CELL_INDEX[cell] for cell in moves])
    ]
