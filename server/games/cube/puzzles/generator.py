"""Finds puzzles in quick games between two players who block threes but overlook forced wins."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from protocol.cube_puzzles import LENGTHS
from protocol.errors import Code, Refusal
from server.games.cube.engine.board import (
    ALL_LINES,
    EMPTY,
    Board,
    cells_to_block,
    members,
    play,
    position_of,
    threatening_cells,
)
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.forcing import Chain, shortest_chain
from server.games.cube.engine.levels import extend_a_line
from server.games.cube.puzzles.solving import step_wins

MOST_FIRST_MOVES = 3
# Passing over a position that is slow to settle is cheaper than settling it.
_SEARCH_NODES = 600
_GAME_MOVES = 30


@dataclass(frozen=True)
class Puzzle:
    position: str
    length: int  # The solver's moves in the shortest forced win, the last included: a fork is 2.
    first_moves: tuple[int, ...]  # Every cell that begins a forced win, of any length.
    solution: Chain  # A shortest win: the solver's cells and the defender's in turn.


def generate(seed: int | str, length: int) -> Puzzle:
    """A "win in `length`" with at most three winning first moves, and no three to block.

    The same arguments give the same puzzle. Raises `Refusal` unless `length` is in `LENGTHS`.
    """
    if length not in LENGTHS:
        raise Refusal(
            Code.BAD_REQUEST, f"A puzzle takes {LENGTHS[0]} to {LENGTHS[-1]} moves, not {length}."
        )
    random = Random(f"{seed} {length}")
    while True:
        for board in _quiet_boards_of_a_game(random):
            if puzzle := _puzzle_of_length(board, length):
                return puzzle


def puzzles(seed: int | str) -> Iterator[Puzzle]:
    """Different puzzles without end, with every length as likely."""
    random = Random(seed)
    seen = set()
    while True:
        puzzle = generate(random.getrandbits(64), random.choice(LENGTHS))
        if puzzle.position not in seen:
            seen.add(puzzle.position)
            yield puzzle


def _quiet_boards_of_a_game(random: Random) -> Iterator[Board]:
    board = EMPTY
    for _ in range(_GAME_MOVES):
        blocks = cells_to_block(board)
        if blocks.bit_count() > 1:
            return
        if blocks:
            board = play(board, next(members(blocks)))
        else:
            yield board
            board = play(board, extend_a_line(board, ALL_LINES, random))


def _puzzle_of_length(board: Board, length: int) -> Puzzle | None:
    chain = shortest_chain(board, Budget(0), limit=_SEARCH_NODES, longest=length)
    if len(chain) != 2 * length - 1:
        return None
    first_moves = []
    for cell in members(threatening_cells(board)):
        budget = Budget(_SEARCH_NODES)
        if cell == chain[0] or step_wins(board, cell, budget, _SEARCH_NODES):
            first_moves.append(cell)
        elif budget.nodes < 0:  # The search was cut short, so the move may yet win.
            return None
        if len(first_moves) > MOST_FIRST_MOVES:
            return None
    return Puzzle(position_of(board), length, tuple(first_moves), chain)
