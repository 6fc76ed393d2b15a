"""A puzzle in words."""

from textual.content import Content

from client.widgets.text import plain
from protocol.cube import SIDES
from protocol.cube_puzzles import PuzzleView

HELP = """
    Win by force. Each of your moves must make three in a line, so that the computer has to block,
    until one makes two threes at once. If a block makes three for the computer, your next threat
    must block that too.

    "Win in 3" counts your moves in the shortest win, the last included. Any move that keeps a
    forced win is right, even a longer one. One that doesn't ends the puzzle, and the numbered
    marks show why.

    Rated puzzles move your puzzle rating, which chooses the next. One that you leave waits for you.
"""

_TITLES = {"daily": "Daily puzzle", "practice": "Practice puzzle"}


def title(view: PuzzleView) -> str:
    if view["puzzle"] in ("race", "work"):
        return f"Puzzle {view['number']} of {view['count']}"
    if view["puzzle"] == "rated":
        return f"Puzzle rated {view['difficulty']}"
    return _TITLES.get(view["puzzle"], view["label"])


def comment(view: PuzzleView, shows_solution: bool) -> list[Content]:
    if shows_solution:
        own_moves = ", ".join(view["solution"][::2])
        return [plain("The win: ", "bold $accent") + f"{own_moves}."]
    if view["failure"]:
        return [plain(_why_it_fails(view))]
    if view["verdict"] == "solved":
        return [plain("Four in a line.", "$good")]
    if view["verdict"]:
        return []
    if len(view["moves"]) > view["start"]:
        return [plain(f"{_defender(view)} blocks at {view['moves'][-1]}.")]
    if view["length"] == 1:
        return [plain("Make four in a line.")]
    return [plain("Make three in a line with each move, until one block is not enough.")]


def _defender(view: PuzzleView) -> str:
    return SIDES[view["side"] == "O"]


def _why_it_fails(view: PuzzleView) -> str:
    tried, other, replies = view["tried"], _defender(view), list(view["replies"])
    match view["failure"], replies:
        case "ignores_threat", [win]:
            return f"{tried} leaves {other}'s three open, and {win} makes four."
        case "no_threat", [reply]:
            return f"{tried} makes no three, so {other} is free to play {reply}."
        case "counter_threat", [block, _, _]:
            return f"{other} blocks {tried} at {block}, which makes two threes and wins."
        case "counter_threat", [block, stop]:
            return (
                f"{other}'s block at {block} makes three. You must play {stop}, which is no threat."
            )
        case "dead_end", [block]:
            return f"{other} blocks {tried} at {block}, and no forced win is left."
    return f"{tried} gives up the forced win."
