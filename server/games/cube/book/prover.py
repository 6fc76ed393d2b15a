"""Builds the book by proof-number search: `python -m server.games.cube.book.prover`.

O tries only its most promising quiet moves, and X every reply. A line of play ends where O has a
forced sequence. Mirror images share one node.
"""

import math
import time
from dataclasses import dataclass, field

from protocol.cells import CELL_NAMES
from server.games.cube.book.lookup import BOOK_FILE
from server.games.cube.engine.board import (
    EMPTY,
    Board,
    cells_to_block,
    empty_cells,
    play,
    position_of,
    threatening_cells,
)
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.defence import safe_moves
from server.games.cube.engine.forcing import WIN_NODES, Chain, shortest_chain
from server.games.cube.engine.judgement import evaluate, ranked
from server.games.cube.engine.symmetry import SYMMETRIES, images, transformed

_WIDTH = 8


@dataclass(slots=True, eq=False)
class _Node:
    """A position with O to move and no forced sequence."""

    board: Board
    # The estimated work left to prove it: 0 when proved, infinite once every move has failed.
    cost: float
    # For each move tried, the positions after those replies that escape a forced sequence.
    moves: "dict[int, list[_Node]] | None" = None
    parents: "list[_Node]" = field(default_factory=list)


def prove(board: Board = EMPTY) -> dict[str, int] | None:
    """A book that wins from `board`, where O is to move, or None if the moves tried don't win."""
    search = _Search()
    root = search.node(board)
    while 0 < root.cost < math.inf:
        node = root
        while node.moves is not None:
            replies = min(node.moves.values(), key=_total_cost)
            # The hardest reply first: if the move is going to fail, that is where.
            node = max(replies, key=lambda reply: reply.cost)
        search.expand(node)
    return _book_from(root) if root.cost == 0 else None


class _Search:
    def __init__(self) -> None:
        self._nodes: dict[bytes, _Node] = {}

    def node(self, board: Board) -> _Node:
        keys = images(board)
        least = min(keys)
        if least not in self._nodes:
            image = transformed(board, SYMMETRIES[keys.index(least)])
            self._nodes[least] = _Node(image, _first_estimate(image))
        return self._nodes[least]

    def expand(self, node: _Node) -> None:
        board = node.board
        quiet = empty_cells(board) & ~threatening_cells(board)
        node.moves = {}
        tried = set()
        for cell in ranked(board, cells_to_block(board) or quiet):
            after = play(board, cell)
            key = min(images(after))
            if key in tried or not empty_cells(after) or _playable_chain(after, Budget(0)):
                continue
            tried.add(key)
            escapes = safe_moves(after, Budget(0), _playable_chain)
            node.moves[cell] = list(dict.fromkeys(self.node(play(after, x)) for x in escapes))
            for reply in node.moves[cell]:
                reply.parents.append(node)
            if len(tried) == _WIDTH or not node.moves[cell]:
                break
        _update_costs(node)


def _playable_chain(board: Board, budget: Budget) -> Chain:
    """A forced win that `perfect` is sure to find too, as it may not one of `any_chain`'s."""
    quick = shortest_chain(board, budget, limit=WIN_NODES // 6, quick=True)
    return quick or shortest_chain(board, budget)


def _first_estimate(board: Board) -> float:
    # Counting every node as 1 sends the search down endless lines in which X has only one reply.
    moves_made = (64 - empty_cells(board).bit_count()) // 2
    return math.pow(2, moves_made) * math.exp(-evaluate(board) / 10)


def _total_cost(replies: list[_Node]) -> float:
    return sum(reply.cost for reply in replies)


def _update_costs(expanded: _Node) -> None:
    layer = {expanded}
    while layer:
        above = set()
        for node in layer:
            cost = min(map(_total_cost, (node.moves or {}).values()), default=math.inf)
            if cost != node.cost:
                node.cost = cost
                above.update(node.parents)
        layer = above


def _book_from(root: _Node) -> dict[str, int]:
    book = {}
    reached = {root}
    waiting = [root]
    while waiting:
        node = waiting.pop()
        assert node.moves
        cell, replies = min(node.moves.items(), key=lambda move: _total_cost(move[1]))
        # Blocking a three needs no book.
        if not cells_to_block(node.board):
            book[position_of(node.board)] = cell
        waiting += set(replies) - reached
        reached.update(replies)
    return book


def main() -> None:
    book = prove()
    if book is None:
        raise SystemExit(f"No proof with O's best {_WIDTH} moves; the book is unchanged.")
    positions = sorted(book, key=lambda position: (position.count("O"), position))
    text = "".join(f"{position} {CELL_NAMES[book[position]]}\n" for position in positions)
    BOOK_FILE.write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {len(book):,} positions after {time.process_time():.0f} CPU seconds.")


if __name__ == "__main__":
    main()
