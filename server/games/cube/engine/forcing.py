"""Forced sequences: chains of threats, each with one possible block, that end in four in a line.

When a block makes three for the defender, the attacker's next threat must also block that.
"""

from heapq import heappop, heappush
from itertools import combinations, permutations

from protocol.cells import LINES
from server.games.cube.engine.board import (
    ALL_CELLS,
    ALL_LINES,
    FIELD,
    HALF,
    LINE_CELLS,
    MY_THREES,
    MY_TWOS,
    ONES,
    RISING,
    STAYING,
    THEIR_THREES,
    THREES,
    THROUGH,
    TWOS,
    Board,
    Cells,
    gaps,
    members,
    passed,
    placed,
    threatening_cells,
    winning_cells,
)
from server.games.cube.engine.budget import Budget

# Cells in playing order: attacker, defender, ..., attacker's winning move. Empty for no win.
Chain = tuple[int, ...]
# A threat and its block as one update: bits that stay, bits that rise, the two new stones,
# and the lines that the threat would turn from ones into twos.
_Exchange = tuple[int, int, int, int]

WIN_NODES = 60_000
_LEAST_NODES = 2_000  # What a check for danger gets once the budget is spent.


def _exchange(threat: int, block: int) -> _Exchange:
    rising = RISING[threat] & STAYING[block] | RISING[block] << HALF & STAYING[threat]
    stones = 1 << threat | 1 << HALF + block
    return STAYING[threat] & STAYING[block], rising, stones, THROUGH[threat] << ONES


_EXCHANGE_OF = {cells: _exchange(*cells) for line in LINES for cells in permutations(line, 2)}


def _exchanges_by_pair() -> dict[Cells, tuple[Cells, tuple[_Exchange, _Exchange]]]:
    """For two stones in a line: its other two cells, and both ways to threaten there."""
    table = {}
    for line in LINES:
        for pair in combinations(line, 2):
            low, high = (cell for cell in line if cell not in pair)
            both = _EXCHANGE_OF[low, high], _EXCHANGE_OF[high, low]
            table[1 << pair[0] | 1 << pair[1]] = 1 << low | 1 << high, both
    return table


_EXCHANGES = _exchanges_by_pair()


def _threats(node: Board) -> tuple[Cells, list[_Exchange]]:
    """A cell where the mover forks, or else every threat that leaves the opponent no win."""
    twos = node >> TWOS & ALL_LINES
    if node & THEIR_THREES:
        threes = node >> HALF + THREES
        gap = LINE_CELLS[threes.bit_length() - 1] & ~(node >> HALF)
        cell = gap.bit_length() - 1
        twos &= THROUGH[cell]
        if not twos or threes & ~THROUGH[cell]:
            return 0, []
        if twos & twos - 1:
            return gap, []
        block = (LINE_CELLS[twos.bit_length() - 1] & ~node ^ gap).bit_length() - 1
        staying, rising, stones, _ = _EXCHANGE_OF[cell, block]
        # There is no other move, so a quick search must keep it: every bit counts as a two.
        return 0, [(staying, rising, stones, node)]
    stones = node & ALL_CELLS
    reached = 0
    exchanges: list[_Exchange] = []
    while twos:
        line = twos.bit_length() - 1
        twos ^= 1 << line
        free, both = _EXCHANGES[stones & LINE_CELLS[line]]
        if reached & free:
            return reached & free, []
        reached |= free
        exchanges += both
    return 0, exchanges


def shortest_chain(
    board: Board, budget: Budget, *, limit: int = WIN_NODES, longest: int = 32, quick: bool = False
) -> Chain:
    """The mover's shortest forced win of at most `longest` own moves, within `limit` nodes.

    `quick` tries only threats that also make a new two: far fewer nodes, and a few wins missed.

    The search is breadth first and looks at a depth whole or not at all. So a win found within
    `limit` is found in every mirror image too, and again, one move shorter, after each block.
    """
    if board & MY_THREES:
        return (next(members(winning_cells(board))),)
    parents = {board: 0}
    layer = [board]
    try:
        for _ in range(longest - 1):
            openings = []
            for node in layer:
                fork, exchanges = _threats(node)
                if fork:
                    return _chain_to(node, fork, parents)
                openings.append((node, exchanges))
            layer = []
            for node, exchanges in openings:
                for staying, rising, stones, new_twos in exchanges:
                    if quick and not node & new_twos:
                        continue
                    child = node & staying | (node & rising) << FIELD | stones
                    if child not in parents:
                        parents[child] = node
                        layer.append(child)
                if len(parents) > limit:
                    return ()
            if not layer:
                break
        return ()
    finally:
        budget.nodes -= len(parents)


def likeliest_chain(board: Board, budget: Budget, *, limit: int) -> Chain:
    """Some forced win within `limit` nodes, seldom the shortest.

    Positions with the most twos come first, and of those the deepest. That finds a win in a
    fraction of the nodes that `shortest_chain` takes. Showing that there is none takes as many.
    """
    if board & MY_THREES:
        return (next(members(winning_cells(board))),)
    parents = {board: 0}
    waiting = [(0, 0, board)]
    try:
        while waiting and len(parents) <= limit:
            _, height, node = heappop(waiting)
            fork, exchanges = _threats(node)
            if fork:
                return _chain_to(node, fork, parents)
            for staying, rising, stones, _ in exchanges:
                child = node & staying | (node & rising) << FIELD | stones
                if child not in parents:
                    parents[child] = node
                    heappush(waiting, (-(child & MY_TWOS).bit_count(), height - 1, child))
        return ()
    finally:
        budget.nodes -= len(parents)


def _chain_to(node: Board, forks: Cells, parents: dict[Board, Board]) -> Chain:
    fork = forks.bit_length() - 1
    block, win, *_ = members(winning_cells(placed(node, fork)))
    backwards = [win, block, fork]
    while parent := parents[node]:
        added = node ^ parent
        backwards += next(members(added >> HALF)), next(members(added))
        node = parent
    return tuple(reversed(backwards))


def best_chain(board: Board, budget: Budget) -> Chain:
    """The forced win to play: the shortest, or in a thicket of threats the quick search's."""
    before = budget.nodes
    chain = shortest_chain(board, budget)
    if chain or before - budget.nodes <= WIN_NODES:
        return chain
    return shortest_chain(board, budget, limit=WIN_NODES // 2, quick=True)


def any_chain(board: Board, budget: Budget) -> Chain:
    """Some forced win, as cheaply as possible."""
    return likeliest_chain(board, budget, limit=max(_LEAST_NODES, min(WIN_NODES, budget.nodes)))


def spoilers(board: Board, chain: Chain) -> Cells:
    """The only moves that might stop `chain`, which the opponent could play if the mover passed.

    They take one of its cells, make a threat now, or turn one of its blocks into a threat.
    """
    cells = threatening_cells(board) | sum(1 << cell for cell in chain)
    attack = passed(board)
    for threat, block in zip(chain[:-3:2], chain[1:-3:2], strict=True):
        staying, rising, stones, _ = _EXCHANGE_OF[threat, block]
        attack = attack & staying | (attack & rising) << FIELD | stones
        if twos := attack >> HALF + TWOS & THROUGH[block]:
            cells |= gaps(attack, twos)
    return cells
