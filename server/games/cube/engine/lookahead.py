"""Best-first search of the moves ahead, with a forced-sequence search in every position.

Each descent follows the moves that look best or least explored (the PUCT rule), judges one new
position, and adds that verdict to the averages above it. Wins and losses are passed up as outcomes.
"""

import math
from dataclasses import dataclass, field

from server.games.cube.engine.board import (
    THEIR_THREES,
    Board,
    cells_to_block,
    empty_cells,
    passed,
    play,
    threatening_cells,
)
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.forcing import Chain, likeliest_chain, spoilers
from server.games.cube.engine.judgement import evaluate, ranked

_WON, _DRAWN, _LOST = 1.0, 0.5, 0.0
_QUIET_MOVES, _THREATS = 12, 2
_CHAIN_NODES = 250
# The pull of little-explored moves, and how it fades from each move to the next likeliest.
_CURIOSITY, _FADING = 0.22, 0.75
_UNTRIED_HANDICAP = 0.07
_POINTS_PER_LOG_ODDS = 14
# A threat made while in danger usually only delays the loss.
_CHANCE_AFTER_DELAY = 0.1
# The search's own steps, priced in the nodes of a forced-sequence search.
_STEP_COST, _POSITION_COST = 2, 12
_VISITS_BETWEEN_CHECKS = 16


@dataclass(slots=True, eq=False)
class _Node:
    """A position. Chances and outcomes run from 0 to 1, and are the mover's."""

    board: Board
    cell: int = -1  # The move that led here.
    danger: Chain = ()
    untried: list[int] | None = None  # The likeliest last.
    children: "list[_Node]" = field(default_factory=list)
    hardest_refuted: "_Node | None" = None
    outcome: float | None = None
    visits: int = 0
    total: float = 0.0


def best_move(board: Board, moves: list[int], budget: Budget) -> int:
    """The best of `moves`, which come likeliest first, as far as `budget` can tell.

    The search ends early once the rest of the budget could not bring another move level.
    """
    untried = moves[::-1]
    root = _Node(board, untried=untried)
    search = _Search(budget)
    allowed = budget.nodes
    while root.outcome is None and len(root.children) + len(untried) > 1 and not budget.spent():
        search.descend(root)
        if root.visits % _VISITS_BETWEEN_CHECKS == 0:
            visits_left = root.visits * budget.nodes / (allowed - budget.nodes)
            if _lead(root) > visits_left:
                break
    if root.children:
        return max(root.children, key=lambda c: (c.outcome == _LOST, c.visits - c.total)).cell
    # If every move loses, take the loss that was hardest to see.
    return root.hardest_refuted.cell if root.hardest_refuted and not untried else untried[-1]


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._chains: dict[Board, Chain] = {}

    def descend(self, node: _Node) -> float:
        self._budget.nodes -= _STEP_COST
        chance = self._explore(node) if node.outcome is None else node.outcome
        node.visits += 1
        node.total += chance
        return chance

    def _chain(self, board: Board) -> Chain:
        chain = self._chains.get(board)
        if chain is None:
            chain = self._chains[board] = likeliest_chain(board, self._budget, limit=_CHAIN_NODES)
        return chain

    def _explore(self, node: _Node) -> float:
        if node.untried is None:
            node.untried = self._moves(node)[::-1]
        while node.children or node.untried:
            if child := _most_appealing(node):
                chance = 1 - self.descend(child)
            else:
                child = self._add_child(node, node.untried)
                chance = 1 - child.total
            if child.outcome == _LOST:
                node.outcome = _WON
            elif child.outcome == _WON:
                node.children.remove(child)
                if not node.hardest_refuted or child.visits > node.hardest_refuted.visits:
                    node.hardest_refuted = child
                # A move that fails at first sight says nothing of the position, unless all do.
                if not (node.children or node.untried) or (
                    child.visits == 1 and not self._budget.spent()
                ):
                    continue
            elif child.outcome == _DRAWN and _only_draws(node):
                node.outcome = _DRAWN
            return chance
        node.outcome = _LOST
        return _LOST

    def _moves(self, node: _Node) -> list[int]:
        self._budget.nodes -= _POSITION_COST
        board = node.board
        if blocks := cells_to_block(board):
            return ranked(board, blocks)
        threats = threatening_cells(board)
        node.danger = self._chain(passed(board))
        if node.danger:
            return ranked(board, spoilers(board, node.danger) & ~threats) + ranked(board, threats)
        quiet = ranked(board, empty_cells(board) & ~threats)
        return quiet[:_QUIET_MOVES] + ranked(board, threats)[:_THREATS]

    def _add_child(self, node: _Node, untried: list[int]) -> _Node:
        """Make the next untried move, and give the new position its first visit."""
        self._budget.nodes -= _POSITION_COST
        cell = untried.pop()
        board = play(node.board, cell)
        child = _Node(board, cell)
        node.children.append(child)
        is_threat = board & THEIR_THREES
        if chain := self._chain(board):
            chance = child.outcome = _WON
            if node.danger and not is_threat:
                hopeful = spoilers(node.board, chain)
                untried[:] = [other for other in untried if hopeful >> other & 1]
        elif not empty_cells(board):
            chance = child.outcome = _DRAWN
        elif not node.danger and (
            is_threat or (not node.board & THEIR_THREES and self._chain(passed(board)))
        ):
            # An attack can be judged only after its answer.
            chance = self._explore(child)
        else:
            chance = 1 / (1 + math.exp(-evaluate(board) / _POINTS_PER_LOG_ODDS))
            if is_threat:
                chance = max(chance, 1 - _CHANCE_AFTER_DELAY)
        child.visits, child.total = 1, chance
        return child


def _lead(root: _Node) -> float:
    """How far the best move is ahead. A visit adds at most 1 to a move's score."""
    *_, second, first = sorted([0, 0, *(child.visits - child.total for child in root.children)])
    return first - second


def _only_draws(node: _Node) -> bool:
    return not node.untried and all(child.outcome == _DRAWN for child in node.children)


def _most_appealing(node: _Node) -> _Node | None:
    """The child to visit next, or None if it is time to try another move."""
    if not node.children:
        return None
    choice, best = None, -1.0
    pull = _CURIOSITY * math.sqrt(node.visits)
    for child in node.children:
        appeal = 1 - child.total / child.visits + pull / (1 + child.visits)
        pull *= _FADING
        if appeal > best:
            choice, best = child, appeal
    if node.untried and node.total / node.visits - _UNTRIED_HANDICAP + pull > best:
        return None
    return choice
