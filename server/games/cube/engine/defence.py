"""Moves that stop a forced win, or put it off."""

from collections.abc import Callable, Iterator

from server.games.cube.engine.board import (
    Board,
    cells_to_block,
    empty_cells,
    passed,
    play,
    threatening_cells,
)
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.forcing import WIN_NODES, Chain, any_chain, shortest_chain, spoilers
from server.games.cube.engine.judgement import ranked


def safe_moves(
    board: Board, budget: Budget, find_chain: Callable[[Board, Budget], Chain] = any_chain
) -> Iterator[int]:
    """Moves that leave the opponent no forced sequence, the likeliest first and threats last.

    The mover must have no three. A threat counts even if it only delays the sequence.
    """
    threats = threatening_cells(board)
    if blocks := cells_to_block(board):
        candidates, checked = blocks, blocks
    elif danger := find_chain(passed(board), budget):
        candidates = checked = spoilers(board, danger)
    else:
        # One more stone never helps the opponent, but the block that a threat forces may.
        candidates, checked = empty_cells(board), threats
    for cell in ranked(board, candidates & ~threats) + ranked(board, candidates & threats):
        if not candidates >> cell & 1:
            continue
        chain = find_chain(play(board, cell), budget) if checked >> cell & 1 else ()
        if not chain:
            yield cell
        elif not (blocks or threats >> cell & 1):
            candidates &= spoilers(board, chain)


def lasting_defence(board: Board, budget: Budget) -> int | None:
    """A safe move that does more than delay: a quiet one, or threats that lead to a quiet one."""
    tried = set()

    def search(node: Board) -> int | None:
        for cell in safe_moves(node, budget):
            if budget.spent():
                break
            after = play(node, cell)
            blocks = cells_to_block(after)
            if blocks.bit_count() != 1:
                return cell
            blocked = play(after, blocks.bit_length() - 1)
            if blocked not in tried:
                tried.add(blocked)
                if not empty_cells(blocked) or search(blocked) is not None:
                    return cell
        return None

    return search(board)


def longest_resistance(board: Board, budget: Budget) -> int:
    """With no safe move: the one that makes the opponent's shortest win longest."""
    if blocks := cells_to_block(board):
        return ranked(board, blocks)[0]
    candidates = empty_cells(board)
    threats = threatening_cells(board)
    cells = ranked(board, candidates)
    best, longest = cells[0], 0
    for cell in cells:
        if not candidates >> cell & 1:
            continue
        chain = shortest_chain(play(board, cell), budget, limit=min(WIN_NODES, budget.nodes))
        if not chain:  # Too long to measure, so longer than those that were.
            return cell
        if len(chain) > longest:
            best, longest = cell, len(chain)
        if budget.spent():
            break
        if not threats >> cell & 1:
            candidates &= spoilers(board, chain)
    return best
