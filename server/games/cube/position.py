"""Marks on the cube. A board is the 64 characters of the wire, and cells go by name."""

from collections.abc import Iterable, Sequence

from protocol.cells import CELL_INDEX, CELL_NAMES, LINES, LINES_THROUGH
from protocol.cube import SIDES
from protocol.errors import Code, Refusal

EMPTY_BOARD = "." * 64


def marked(board: str, cell: str, side: str) -> str:
    """Raises `Refusal` unless the cell is on the board and empty."""
    index = CELL_INDEX.get(cell)
    if index is None:
        raise Refusal(Code.ILLEGAL, "There is no such cell: they run from Aa1 to Dd4.")
    if board[index] != ".":
        raise Refusal(Code.ILLEGAL, f"{cell} is taken.")
    return board[:index] + side + board[index + 1 :]


def board_after(moves: Iterable[str]) -> str:
    board = EMPTY_BOARD
    for ply, cell in enumerate(moves):
        board = marked(board, cell, SIDES[ply % 2])
    return board


def playable_after(moves: Sequence[str]) -> str:
    """The board after a player's own list of moves. Raises `Refusal` if they end the game."""
    board = board_after(moves)
    if "." not in board or any(completed_line(board, cell) for cell in moves):
        raise Refusal(Code.ILLEGAL, "Those moves end the game, so there is nothing left to play.")
    return board


def completed_line(board: str, cell: str) -> tuple[str, ...]:
    """Four like marks in a line through a marked cell, or nothing."""
    for a, b, c, d in LINES_THROUGH[CELL_INDEX[cell]]:
        if board[a] == board[b] == board[c] == board[d]:
            return CELL_NAMES[a], CELL_NAMES[b], CELL_NAMES[c], CELL_NAMES[d]
    return ()


def threats(board: str, side: str) -> list[str]:
    """The empty cells on which a side would complete a line."""
    gaps = {
        cell
        for line in LINES
        if sum(board[cell] == side for cell in line) == 3
        for cell in line
        if board[cell] == "."
    }
    return [CELL_NAMES[cell] for cell in sorted(gaps)]
