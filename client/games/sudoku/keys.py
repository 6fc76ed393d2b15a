"""The keys of a run. A solver's tools are in the help, and stay off a beginner's key row."""

from textual.binding import Binding, BindingType

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

BINDINGS: list[BindingType] = [
    # Bound like the moves: a key handler would overtake those, and fill the wrong cell.
    *(Binding(digit, f"digit('{digit}')", show=False) for digit in "123456789"),
    *(
        Binding(f"{arrow},{letter}", f"move{step}", show=False)
        for (arrow, step), letter in zip(_STEPS.items(), "kjhl", strict=True)
    ),
    *(Binding(f"shift+{arrow}", f"extend{step}", show=False) for arrow, step in _STEPS.items()),
    # First, so that a short key row keeps it.
    Binding("enter", "play_suggested", "Next puzzle"),
    Binding("p", "pencil", "Pencil", tooltip="Switch between digits and pencil marks"),
    Binding("i", "hint", "Hint", tooltip="A hint, or its next step"),
    Binding("x,backspace,delete,0", "erase", "Erase", tooltip="Erase this cell's marks"),
    Binding("f", "fill_marks", "Fill", tooltip="Fill in all the pencil marks"),
    Binding("space", "pause", "Pause", tooltip="Pause, hiding the board"),
    Binding("space", "resume", "Resume"),
    Binding("n", "new_game", "New game"),
    Binding("u,ctrl+z", "undo", "Undo", show=False, tooltip="Undo a change of marks or colours"),
    Binding("r,ctrl+y", "redo", "Redo", show=False, tooltip="Redo it"),
    Binding("d", "light", "Light a digit", show=False, tooltip="Light a digit and its candidates"),
    Binding("c", "colour", "Colour cells", show=False, tooltip="Colour cells, with 1 to 4"),
    Binding("s", "select", "Select several", show=False, tooltip="Select several cells to mark"),
    Binding(
        "tab,e",
        "next_empty(1)",
        "Next empty cell",
        show=False,
        tooltip="Next empty cell; or e. With Shift, back",
    ),
    Binding("shift+tab", "next_empty(-1)", show=False),
    Binding("pagedown", "scroll_hint(1)", show=False, tooltip="Scroll a long hint"),
    Binding("pageup", "scroll_hint(-1)", show=False),
    Binding("v", "lesson", "How to play", show=False, tooltip="Watch the video on how to play"),
    Binding("q,escape", "back", "Quit", key_display="q", tooltip="Quit; the run is kept"),
]

# Those that a server of release 1.0.0 cannot carry out.
NEWER_ACTIONS = frozenset({"undo", "redo", "colour", "select", "extend"})
BOARD_ACTIONS = NEWER_ACTIONS | {
    "move",
    "next_empty",
    "pencil",
    "erase",
    "fill_marks",
    "hint",
    "light",
    "pause",
}
