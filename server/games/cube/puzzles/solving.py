"""Judging the moves of someone who is solving a puzzle, and answering them.

A function that takes a position raises `Refusal` if it is malformed or finished, and one that
takes a cell does if that is not empty.
"""

from dataclasses import dataclass
from enum import StrEnum

from protocol.errors import Code, Refusal
from server.games.cube.engine.board import (
    Board,
    cells_to_block,
    empty_cells,
    members,
    parse,
    play,
    position_of,
    threatening_cells,
    winning_cells,
)
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.defence import lasting_defence, longest_resistance
from server.games.cube.engine.forcing import WIN_NODES, Chain, best_chain, likeliest_chain


class Failure(StrEnum):
    IGNORES_THREAT = "ignores_threat"  # The defender makes four.
    NO_THREAT = "no_threat"  # The defender is free to play anywhere.
    COUNTER_THREAT = "counter_threat"  # The block makes three, and stopping that threatens nothing.
    DEAD_END = "dead_end"  # No forced sequence is left after the block.


@dataclass(frozen=True)
class Miss:
    """`replies` is the play that shows the failure: the defender's cell, then each in turn.

    It is empty only if the move filled the cube.
    """

    failure: Failure
    replies: tuple[int, ...]


def keeps_win(position: str, cell: int) -> bool:
    """Whether the move makes four, or is a step in a forced sequence of any length."""
    return step_wins(_board_for(position, cell), cell, Budget(0))


def step_wins(board: Board, cell: int, budget: Budget, limit: int = WIN_NODES) -> bool:
    """`keeps_win` for a board, as far as `limit` nodes can tell."""
    if winning_cells(board) >> cell & 1:
        return True
    after = play(board, cell)
    blocks = cells_to_block(after)
    if not blocks or winning_cells(after):
        return False
    if blocks.bit_count() > 1:
        return True
    return bool(likeliest_chain(play(after, next(members(blocks))), budget, limit=limit))


def rest_of_the_win(position: str, cell: int) -> Chain:
    """After a threat that keeps the win: the defender's block, then a win from there."""
    after = play(parse(position), cell)
    block = longest_resistance(after, Budget(0))
    blocked = play(after, block)
    # The second search is the one that accepted the move, so it always finds a win.
    chain = best_chain(blocked, Budget(0)) or likeliest_chain(blocked, Budget(0), limit=WIN_NODES)
    return block, *chain


def best_defence(position: str) -> int:
    """The computer's reply: a win of its own, the block, a lasting defence, or the longest loss."""
    board = parse(position)
    if chain := best_chain(board, Budget(0)):
        return chain[0]
    if not cells_to_block(board):
        cell = lasting_defence(board, Budget(WIN_NODES))
        if cell is not None:
            return cell
    return longest_resistance(board, Budget(WIN_NODES))


def explain_miss(position: str, cell: int) -> Miss | None:
    """Why the move gives up the forced win, or None if it keeps it."""
    if keeps_win(position, cell):
        return None
    after = play(parse(position), cell)
    if not empty_cells(after):
        return Miss(Failure.NO_THREAT, ())
    reply = best_defence(position_of(after))
    if winning_cells(after):
        return Miss(Failure.IGNORES_THREAT, (reply,))
    if not cells_to_block(after):
        return Miss(Failure.NO_THREAT, (reply,))
    blocked = play(after, reply)
    match list(members(cells_to_block(blocked))):
        case [first, second, *_]:
            return Miss(Failure.COUNTER_THREAT, (reply, first, second))
        case [only] if not threatening_cells(blocked) >> only & 1:
            return Miss(Failure.COUNTER_THREAT, (reply, only))
        case _:
            return Miss(Failure.DEAD_END, (reply,))


def _board_for(position: str, cell: int) -> Board:
    board = parse(position)
    if not (0 <= cell < 64 and empty_cells(board) >> cell & 1):
        raise Refusal(Code.ILLEGAL, "That is not an empty cell.")
    return board
