"""What the sudoku screen says."""

from client.widgets.text import level_name
from protocol.sudoku import SudokuView

VERDICTS = {
    "excellent": "Excellent player, should try next level",
    "good": "Good player, keep practicing on this level",
    "ok": "OK player, keep practicing on this level if you dare",
    "easier": "Well.. suggest trying an easier level",
    "video": "Watch this video on how to play",
}
ENDINGS = {
    "abandoned": "This run was abandoned.",
    "timeout": "Time is up.",
    "forfeit": "A manager ended this run.",
}

HELP = """
    Fill every empty cell so that each row, each column and each 3×3 box holds 1 to 9 once.
    Givens are blue and heavy; your digits are green. Choose a cell, then type a digit or click
    it on the pad, which also counts how many of each are left to place.

    # Score
    You start with 100. A wrong digit costs 5, down to 0; it flashes for five seconds and is
    erased. The top 10 ranks your best score, then your time. A run that you quit is kept under
    Play game; one that you replace counts as abandoned, and is not averaged.

    # Pencil marks
    They are free, and tidy themselves after a right digit. A right click on the pad makes one
    without changing mode. Where a cell is too small for them all it ends in +, and the panel
    lists them.

    # Hints
    Each has three steps: where to look, the technique, and the deduction. The pattern is
    lit ( ), and the cells it changes > <. r3c5 means row 3, column 5. A hinted run keeps its
    score, but is marked as assisted, averaged apart and kept off the top 10.
"""


def subtitle(view: SudokuView) -> str:
    source = "" if view["source"] == "classic" else f", {view['source']}"
    return level_name(view["level"]) + source


def outcome(view: SudokuView) -> str:
    """The verdict, or how the run ended without one."""
    if view["verdict"] is None:
        return ENDINGS.get(view["ending"] or "", "")
    verdict = VERDICTS.get(view["verdict"], "Solved")
    return f"{verdict} (assisted)" if view["assisted"] else verdict
