"""The full-strength search: win by force, else stay safe and look ahead."""

from random import Random

from server.games.cube.engine.board import Board, cells_to_block, members
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.defence import longest_resistance, safe_moves
from server.games.cube.engine.lookahead import best_move
from server.games.cube.engine.symmetry import SYMMETRIES, transformed


def expert_budget() -> Budget:
    return Budget(150_000, seconds=0.7)


def unforced_move(board: Board, random: Random, budget: Budget) -> int:
    """The move when the mover has no forced win. Looking ahead gets what safety leaves over."""
    if blocks := cells_to_block(board):
        return random.choice(list(members(blocks)))
    # Searching a random mirror image varies the choice among equal moves.
    symmetry = random.choice(SYMMETRIES)
    image = transformed(board, symmetry)
    moves: list[int] = []
    for cell in safe_moves(image, budget):
        if moves and budget.spent():
            break
        moves.append(cell)
    if not moves:
        return symmetry.index(longest_resistance(image, budget))
    return symmetry.index(moves[0] if len(moves) == 1 else best_move(image, moves, budget))
