"""What a position or a move is worth before any search: open lines, weighted by their stones."""

from server.games.cube.engine.board import (
    ALL_LINES,
    HALF,
    ONES,
    THROUGH,
    TWOS,
    ZEROS,
    Board,
    Cells,
    members,
)

_WORTH_OF_THE_MOVE = 18


def evaluate(board: Board) -> int:
    """The mover's advantage in a quiet position.

    The weights come from a logistic fit to games of self-play; 10 points multiply the odds by e.
    """
    theirs = board >> HALF
    return (
        _WORTH_OF_THE_MOVE
        + 4 * (board >> ONES & ALL_LINES).bit_count()
        + 12 * (board >> TWOS & ALL_LINES).bit_count()
        - 4 * (theirs >> ONES & ALL_LINES).bit_count()
        - 13 * (theirs >> TWOS & ALL_LINES).bit_count()
    )


def ranked(board: Board, cells: Cells) -> list[int]:
    """`cells` from the most promising move to the least."""
    zeros_or_their_ones = (board >> ZEROS | board >> HALF + ONES) & ALL_LINES
    ones, their_twos = board >> ONES & ALL_LINES, board >> HALF + TWOS & ALL_LINES

    def promise(cell: int) -> int:
        lines = THROUGH[cell]
        return (
            4 * (zeros_or_their_ones & lines).bit_count()
            + 9 * (ones & lines).bit_count()
            + 12 * (their_twos & lines).bit_count()
        )

    return sorted(members(cells), key=promise, reverse=True)
