"""What the sudoku screen says."""

from client.games.sudoku.controls import Controls
from client.widgets.text import Words, level_name, plain
from protocol.sudoku import EMPTY, HintView, SudokuView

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

FILLED = "Only an empty cell takes a digit."
MODES = {
    "digits": "DIGITS",
    "pencil": "PENCIL MARKS",
    "light": "LIGHT A DIGIT",
    "colour": "COLOURS",
}

HELP = """
    Fill every empty cell so that each row, each column and each 3×3 box holds 1 to 9 once.
    Givens are blue and heavy; your digits are green. Choose a cell, with a click, the arrows or
    h j k l. Then type a digit or click it on the pad, which counts how many of each are left.

    # Score
    You start with 100. A wrong digit costs 5, down to 0; it flashes for five seconds and is
    erased. The top 10 ranks your best score, then your time. A run that you quit is kept under
    Play game; one that you replace counts as abandoned, and is not averaged.

    # Pencil marks
    They are free, and tidy themselves after a right digit. Choose Pencil to make them, or right
    click the pad. In a small cell, a lone mark is written 7? and too many end in +.

    # For serious solvers
    Undo and redo change marks and colours, never digits. Light shows a digit and the cells that
    could hold it. To mark or colour several cells at once, use Select, Shift and the arrows, or
    drag. To drill one technique, choose New game and then Practise a technique.

    # Hints
    Each has three steps: where to look, the technique, and the deduction. If you struck out a
    true mark, that comes first. The pattern is lit ( ), and the cells it changes > <. r3c5 means
    row 3, column 5. A hinted run keeps its score, but is marked as assisted, averaged apart and
    kept off the top 10.
"""


def subtitle(view: SudokuView) -> str:
    if technique := view.get("technique"):
        return f"Practice, {technique}"
    level = level_name(view["level"])
    if view.get("work"):
        return f"{level}, set work"
    return level if view["source"] == "classic" else f"{level}, {view['source']}"


def outcome(view: SudokuView) -> str:
    """The verdict, or how the run ended without one."""
    if view["verdict"] is None:
        return ENDINGS.get(view["ending"] or "", "")
    verdict = VERDICTS.get(view["verdict"], "Solved")
    return f"{verdict} (assisted)" if view["assisted"] else verdict


def awaits_digit(hint: HintView, server_revision: int) -> bool:
    """Whether the hint has named a digit, so that asking again would only repeat it."""
    if server_revision == 0:
        return hint["step"] == 3 and not hint["removed"]
    return hint.get("to_enter", False)


def hint_status(hint: HintView, *, to_enter: bool, long: bool, narrow: bool) -> str:
    onward = "the next step" if hint["step"] < 3 else "another hint"
    advice = f"Hint again for {onward}." if narrow else f"Press i for {onward}."
    if to_enter:
        advice = "Enter the digit to go on."
    if narrow:
        return f"Hint {hint['step']} of 3. {'Tap it for the rest. ' if long else ''}{advice}"
    done = "Struck from your marks. " if hint["removed"] else ""
    return f"{done}{advice}{' PgDn shows the rest.' if long else ''}"


def input_status(view: SudokuView, controls: Controls, *, narrow: bool) -> Words:
    """What a digit would do now. A narrow window has no other place for the mode and the marks."""
    if controls.tool == "light":
        off = f", or {controls.lit_digit} again for none" if controls.lit_digit else ""
        return f"Choose the digit to light{off}."
    if controls.tool == "colour":
        return "Choose cells, then a colour from 1 to 4. Colour (c) goes back."
    if controls.several:
        return f"{len(controls.selected)} selected: a digit marks them all. Select (s) ends it."
    if view.get("step_made"):
        return plain(
            f"Yes, the {view.get('technique')}! Play on, or go to the next puzzle.", "bold $good"
        )
    row, column = divmod(controls.cursor, 9)
    place, marks = f"Row {row + 1}, column {column + 1}", view["marks"][controls.cursor]
    if technique := view.get("technique"):
        task = "strike out what it rules out" if controls.pencil else "enter its digit"
        return f"Find the next step ({technique}), and {task}."
    if narrow:
        mode = plain("PENCIL MARKS  ", "bold $accent") if controls.pencil else plain("")
        return mode + plain(
            f"{place}.\n{view['left']} to do. {f'Marks {marks}' if marks else ''}", "$muted"
        )
    advice = "type 1–9 to add or remove a mark" if controls.pencil else "type 1–9"
    if view["grid"][controls.cursor] != EMPTY:
        advice = "Tab goes to the next empty cell"
    return plain(f"{place}: {advice}.", "$muted")
