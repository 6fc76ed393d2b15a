"""Playing whole cube games between functions of (position, seed)."""

from protocol.cells import CELL_INDEX, LINES_THROUGH
from server.games.cube.engine.board import members, parse, threatening_cells, winning_cells
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.forcing import shortest_chain
from server.games.cube.engine.levels import choose_move
from server.games.cube.puzzles.generator import Puzzle
from server.games.cube.puzzles.solving import keeps_win

START = "." * 64


def position_with(noughts, crosses):
    """A position from two strings of cell names."""
    marks = {CELL_INDEX[name]: "O" for name in noughts.split()}
    marks |= {CELL_INDEX[name]: "X" for name in crosses.split()}
    return "".join(marks.get(cell, ".") for cell in range(64))


def to_move(position):
    return "OX"[position.count(".") % 2]


def after(position, *cells):
    for cell in cells:
        assert position[cell] == "."
        position = position[:cell] + to_move(position) + position[cell + 1 :]
    return position


def is_won_at(position, cell):
    return any(all(position[c] == position[cell] for c in line) for line in LINES_THROUGH[cell])


def puzzle_at(position):
    """What the full searches make of a position, or None if they find no forced win."""
    board = parse(position)
    chain = shortest_chain(board, Budget(0))
    if not chain:
        return None
    cells = members(winning_cells(board) or threatening_cells(board))
    first_moves = tuple(cell for cell in cells if keeps_win(position, cell))
    return Puzzle(position, len(chain) // 2 + 1, first_moves, chain)


def computer(level):
    return lambda position, seed: choose_move(position, level, seed)


def play_game(noughts, crosses, seed, position=START):
    """The winner (O, X or None) and the moves made."""
    moves = []
    while "." in position:
        player = noughts if to_move(position) == "O" else crosses
        moves.append(player(position, seed))
        position = after(position, moves[-1])
        if is_won_at(position, moves[-1]):
            return position[moves[-1]], moves
    return None, moves
