"""A position as one integer, seen from the side to move.

The low half belongs to the mover and the high half to the opponent. A half is 64 bits of stones,
then four fields of 76 bits: the lines free of enemy stones that hold 0, 1, 2 and 3 of that side's.
A move shifts the lines through its cell up one field, so no search ever counts stones in a line.
"""

from collections.abc import Iterable, Iterator

from protocol.cells import LINES
from protocol.errors import Code, Refusal

Board = int
Cells = int  # A set of cells, one bit each.

FIELD = len(LINES)
ZEROS, ONES, TWOS, THREES = (64 + count * FIELD for count in range(4))
HALF = THREES + FIELD
ALL_CELLS = (1 << 64) - 1
ALL_LINES = (1 << FIELD) - 1
_LOW_HALF = (1 << HALF) - 1

EMPTY: Board = ALL_LINES << ZEROS | ALL_LINES << HALF + ZEROS
MY_TWOS = ALL_LINES << TWOS
MY_THREES = ALL_LINES << THREES
THEIR_THREES = MY_THREES << HALF

LINE_CELLS = tuple(sum(1 << cell for cell in line) for line in LINES)
THROUGH = tuple(
    sum(1 << index for index, line in enumerate(LINES) if cell in line) for cell in range(64)
)
# For a stone of the mover's on each cell: the bits that move up a field, and those that stay.
RISING = tuple(lines << ZEROS | lines << ONES | lines << TWOS for lines in THROUGH)
STAYING = tuple(
    (1 << 2 * HALF) - 1 ^ (rising | lines << THREES) * (1 | 1 << HALF)
    for rising, lines in zip(RISING, THROUGH, strict=True)
)


def members(bits: int) -> Iterator[int]:
    """The indexes of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def passed(board: Board) -> Board:
    """The same stones with the other side to move."""
    return board >> HALF | (board & _LOW_HALF) << HALF


def placed(board: Board, cell: int) -> Board:
    """One more stone for the mover, who is still to move. It must not complete a line."""
    return board & STAYING[cell] | (board & RISING[cell]) << FIELD | 1 << cell


def play(board: Board, cell: int) -> Board:
    return passed(placed(board, cell))


def empty_cells(board: Board) -> Cells:
    return (board | board >> HALF) & ALL_CELLS ^ ALL_CELLS


def gaps(board: Board, lines: int) -> Cells:
    """The empty cells of a set of lines."""
    cells = 0
    for line in members(lines):
        cells |= LINE_CELLS[line]
    return cells & empty_cells(board)


def winning_cells(board: Board) -> Cells:
    return gaps(board, board >> THREES & ALL_LINES)


def cells_to_block(board: Board) -> Cells:
    return gaps(board, board >> HALF + THREES)


def threatening_cells(board: Board) -> Cells:
    """Where the mover would make three in an open line."""
    return gaps(board, board >> TWOS & ALL_LINES)


def from_stones(mine: Iterable[int], theirs: Iterable[int]) -> Board:
    board = EMPTY
    for stones in (mine, theirs):
        for cell in stones:
            board = placed(board, cell)
        board = passed(board)
    return board


def parse(position: str) -> Board:
    """Read 64 characters of `O`, `X` and `.`. Raises `Refusal` unless there is a move to make."""
    if stray := next((mark for mark in position if mark not in "OX."), None):
        raise Refusal(Code.BAD_REQUEST, f"A position holds only O, X and '.', not {stray!r}.")
    if len(position) != 64:
        raise Refusal(Code.BAD_REQUEST, f"A position has 64 characters, not {len(position)}.")
    noughts, crosses = ([c for c in range(64) if position[c] == mark] for mark in "OX")
    if len(noughts) - len(crosses) not in (0, 1):
        raise Refusal(
            Code.BAD_REQUEST,
            f"No game reaches {len(noughts)} O and {len(crosses)} X: O starts and turns alternate.",
        )
    for a, b, c, d in LINES:
        if position[a] == position[b] == position[c] == position[d] != ".":
            raise Refusal(Code.ILLEGAL, f"The game is over: {position[a]} has four in a line.")
    if "." not in position:
        raise Refusal(Code.ILLEGAL, "The game is over: the cube is full.")
    board = from_stones(noughts, crosses)
    return board if len(noughts) == len(crosses) else passed(board)


def position_of(board: Board) -> str:
    mine, theirs = "XO" if empty_cells(board).bit_count() % 2 else "OX"
    return "".join(
        mine if board >> cell & 1 else theirs if board >> HALF + cell & 1 else "."
        for cell in range(64)
    )
