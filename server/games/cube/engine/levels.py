"""The five levels of the computer player."""

from random import Random

from protocol.cells import LINES
from protocol.errors import Code, Refusal
from server.games.cube.book.lookup import book_move, built_in_book
from server.games.cube.engine.board import (
    ALL_LINES,
    HALF,
    ONES,
    THREES,
    THROUGH,
    TWOS,
    Board,
    cells_to_block,
    empty_cells,
    gaps,
    members,
    parse,
    play,
    threatening_cells,
    winning_cells,
)
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.expert import expert_budget, unforced_move
from server.games.cube.engine.forcing import best_chain, shortest_chain
from server.games.cube.engine.judgement import ranked

LEVELS = ("novice", "casual", "strong", "expert", "perfect")

# How often a novice notices a line: within a plane, straight down through them, or slanting.
_FLAT_SIGHT, _UPRIGHT_SIGHT, _SLANTING_SIGHT = 1.0, 0.55, 0.3
_SIGHT = tuple(
    _FLAT_SIGHT if a // 16 == b // 16 else _UPRIGHT_SIGHT if b - a == 16 else _SLANTING_SIGHT
    for a, b, _, _ in LINES
)
_CASUAL_FORK_CHANCE = 0.5
# The longest forced wins, in the attacker's moves, that `strong` plays and sees coming.
_STRONG_ATTACK, _STRONG_DEFENCE = 4, 3


def choose_move(position: str, level: str, seed: int) -> int:
    """The cell that `level` plays. The same arguments give the same cell.

    Raises `Refusal` for an unknown level, a malformed position or a finished game.
    """
    check_level(level)
    board = parse(position)
    random = Random(f"{seed} {position}")
    match level:
        case "novice":
            return _novice(board, random)
        case "casual":
            return _casual(board, random)
        case "strong":
            return _strong(board, random)
        case "expert":
            return _expert(board, random)
        case _:
            return _perfect(board, random)


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise Refusal(Code.BAD_REQUEST, f"There is no level {level!r}: try {', '.join(LEVELS)}.")


def _novice(board: Board, random: Random) -> int:
    seen = sum(1 << line for line, sight in enumerate(_SIGHT) if random.random() < sight)
    for threes in (board >> THREES, board >> HALF + THREES):
        if cells := gaps(board, threes & seen):
            return random.choice(list(members(cells)))
    return extend_a_line(board, seen, random)


def _casual(board: Board, random: Random) -> int:
    if cells := winning_cells(board) or cells_to_block(board):
        return random.choice(list(members(cells)))
    if random.random() < _CASUAL_FORK_CHANCE and (
        fork := shortest_chain(board, Budget(0), longest=2)
    ):
        return fork[0]
    return extend_a_line(board, ALL_LINES, random)


def extend_a_line(board: Board, seen: int, random: Random) -> int:
    """A plausible move with no plan: likelier where it adds to a line or spoils one."""
    begun = (board >> ONES | board >> TWOS | board >> HALF + TWOS) & seen
    cells = list(members(empty_cells(board)))
    weights = [4 ** (begun & THROUGH[cell]).bit_count() for cell in cells]
    return random.choices(cells, weights)[0]


def _strong(board: Board, random: Random) -> int:
    budget = Budget(100_000, seconds=0.8)
    if chain := shortest_chain(board, budget, longest=_STRONG_ATTACK):
        return chain[0]
    if blocks := cells_to_block(board):
        return random.choice(list(members(blocks)))
    threats = threatening_cells(board)
    cells = ranked(board, empty_cells(board) & ~threats)
    cells[:4] = random.sample(cells[:4], len(cells[:4]))
    cells += ranked(board, threats)
    for cell in cells:
        if budget.spent() or not shortest_chain(play(board, cell), budget, longest=_STRONG_DEFENCE):
            return cell
    return cells[0]


def _expert(board: Board, random: Random) -> int:
    budget = expert_budget()
    if chain := best_chain(board, budget):
        return chain[0]
    return unforced_move(board, random, budget)


def _perfect(board: Board, random: Random) -> int:
    budget = Budget(450_000, seconds=2.6)
    if chain := best_chain(board, budget):
        return chain[0]
    if (cell := book_move(built_in_book(), board, random)) is not None:
        return cell
    return unforced_move(board, random, budget)
