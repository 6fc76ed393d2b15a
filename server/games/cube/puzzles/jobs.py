"""What worker processes compute for puzzles."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from protocol.cells import CELL_INDEX, CELL_NAMES
from server.games.cube.engine.board import EMPTY, play
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.forcing import shortest_chain
from server.games.cube.puzzles.generator import generate
from server.games.cube.puzzles.run import Cells, Dealt, Judged
from server.games.cube.puzzles.solving import explain_miss, rest_of_the_win, step_wins

MISTAKES_A_GAME = 3
# A win that takes a longer search than this is no fair thing to have missed.
_MISTAKE_NODES = 3_000


def fresh_puzzle(length: int, seed: int) -> Dealt:
    puzzle = generate(seed, length)
    noughts, crosses = ([c for c in range(64) if puzzle.position[c] == mark] for mark in "OX")
    moves = (cell for pair in zip_longest(noughts, crosses) for cell in pair if cell is not None)
    return Dealt(_names(moves), _names(puzzle.solution), f"Win in {length}")


def judge(position: str, name: str) -> Judged:
    """For a move that does not make four."""
    if miss := explain_miss(position, CELL_INDEX[name]):
        return Judged(replies=_names(miss.replies), failure=miss.failure.value)
    return Judged(replies=_names(rest_of_the_win(position, CELL_INDEX[name])))


@lru_cache(maxsize=1024)
def missed_wins(room: int, moves: Cells, seat: int) -> tuple[Dealt, ...]:
    """The shortest few of the forced wins that a seat left unplayed, each begun differently."""
    by_first_move: dict[int, Dealt] = {}
    board = EMPTY
    for ply, cell in enumerate(CELL_INDEX[name] for name in moves):
        chain = shortest_chain(board, Budget(0), limit=_MISTAKE_NODES) if ply % 2 == seat else ()
        if chain and not step_wins(board, cell, Budget(0)):
            missed = Dealt(moves[:ply], _names(chain), f"Game {room}, move {ply // 2 + 1}")
            by_first_move.setdefault(chain[0], missed)
        if ply + 1 < len(moves):
            board = play(board, cell)
    return tuple(sorted(by_first_move.values(), key=lambda each: each.length)[:MISTAKES_A_GAME])


def _names(cells: Iterable[int]) -> Cells:
    return tuple(CELL_NAMES[cell] for cell in cells)
