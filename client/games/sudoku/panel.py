"""Beside the board: the score and timer, the pad, a hint, and at the end the verdict."""

from collections.abc import Callable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from client.games.sudoku.colours import tints
from client.games.sudoku.controls import Controls
from client.games.sudoku.layout import DENSE, FLAT, LABEL_WIDTH, SMALL
from client.games.sudoku.pad import TOOLS, KeySize, NumberPad, ToolKeys
from client.games.sudoku.wording import MODES, outcome
from client.shell.dialogs import button
from client.widgets.look import ThemedApp
from client.widgets.sizes import NARROW, shape_of
from client.widgets.text import Words, level_name, plain
from protocol.sudoku import SudokuView

NARROWEST_PANEL, WIDEST_PANEL = 22, 36
FIGURE_WIDTH = 10


def panel_width(window: Size) -> int | str:
    """What the small board leaves of 80 columns, and more once the large board has its room."""
    if shape_of(window) == "narrow":
        return "100%"
    if shape_of(window) == "short":
        return min(max(window.width - FLAT.width - LABEL_WIDTH - 2, NARROWEST_PANEL), WIDEST_PANEL)
    narrowest = min(window.width - SMALL.width - LABEL_WIDTH, 27)
    return max(narrowest, min(window.width - 79, WIDEST_PANEL))


class _Sizes(NamedTuple):
    """With the rows between them, the pad's keys are at least two rows by four columns."""

    pad: KeySize
    tools: KeySize
    other_rows: int  # All but the pad's and a hint's.


def _sizes(window: Size, *, crowded: bool) -> _Sizes:
    width, height = window
    two_tools = KeySize(10, 1, 0, 2)
    if shape_of(window) == "narrow":
        fifth = (width - 1) // 5 - 1
        pad = KeySize(fifth, 2, 1, 5) if height >= 36 else KeySize((width - 1) // 9 - 1, 2, 0, 9)
        return _Sizes(pad, KeySize(fifth, 2, 0, 5), DENSE.height + 5)
    if shape_of(window) == "short":
        fifth = int(panel_width(window)) // 5 - 1
        tools = KeySize(fifth, 2, 0, 5) if fifth >= 6 else two_tools
        return _Sizes(KeySize(fifth, 2, int(height >= 17), 5), tools, 6)
    if width >= 100 and height >= 34:
        return _Sizes(KeySize(8, 2, 1, 3), two_tools, 8)
    return _Sizes(
        KeySize(3, 2, 0, 5) if crowded and height < 30 else KeySize(6, 1, 1, 3), two_tools, 8
    )


def _figure(name: str, value: object, style: str = "", width: int = FIGURE_WIDTH) -> Content:
    return plain(f"{name} ", "$muted") + plain(f"{value:>{width - len(name) - 1}}", style)


class Readout(Static):
    """Text that is drawn again only when it changes. A `steady` one never changes its size."""

    _shown = Content()

    def show(self, words: Words) -> None:
        words = plain(words)
        if not words.is_same(self._shown):
            # Laying the screen out again would cost more than the rest of a key press.
            self.update(words, layout=not (self._shown and self.has_class("steady")))
            self._shown = words
        self.display = bool(words)


class HintText(VerticalScroll):
    def scroll_on(self, pages: int) -> None:
        self.scroll_relative(y=pages * max(self.size.height - 1, 1), animate=False)

    def on_click(self) -> None:
        if self.scroll_y < self.max_scroll_y:
            self.scroll_on(1)
        else:
            self.scroll_home(animate=False)


class SudokuPanel(Vertical):
    """In a narrow window the pad is last, so that nothing moves it from under a finger."""

    app: ThemedApp

    DEFAULT_CSS = """
    SudokuPanel { height: auto; padding-left: 1; }
    SudokuPanel > Readout, SudokuPanel > Button, SudokuPanel > ToolKeys { margin-top: 1; }
    SudokuPanel #figures { height: 2; }
    SudokuPanel #figures Readout { width: 1fr; height: 1; text-wrap: nowrap; }
    SudokuPanel #hint { height: auto; }
    SudokuPanel Button { width: 21; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._score = Readout(id="score", classes="steady")
        self._clock = Readout(classes="steady")
        self._figures = Vertical(self._score, self._clock, id="figures")
        self._mode = Readout()
        self._pad = NumberPad()
        self._marks = Readout(classes="steady")
        self._tools = ToolKeys()
        self._hint_step = Readout()
        self._hint_text = Readout()
        self.hint = HintText(self._hint_text, id="hint", can_focus=False)
        self._verdict = Readout()
        self._video = button("Watch the video", "lesson")
        self._next = button("", "play_suggested")
        self._video.can_focus = self._next.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._figures, self._mode, self._pad, self._marks, self._tools)
        yield from (self._hint_step, self.hint, self._verdict, self._video, self._next)

    def show_score(self, view: SudokuView) -> None:
        errors = _figure("Errors", view["errors"], width=FIGURE_WIDTH - 1)
        self._score.show(_figure("Score", view["score"], "bold $accent") + "  " + errors)
        self._figures.display = not (self.app.narrow and view["hint"])

    def show_clock(self, view: SudokuView, clock: str) -> None:
        timer = _figure("Time" if view["deadline_ms"] is None else "Ends", clock)
        left = _figure("To do", view["left"], width=2 * FIGURE_WIDTH - 1 - timer.cell_length)
        self._clock.show(timer if self.app.narrow else timer + "  " + left)

    def show_input(
        self, view: SudokuView, controls: Controls | None, is_offered: Callable[[str], object]
    ) -> None:
        """With no controls there is nothing to type into."""
        hint, window, narrow = view["hint"], self.app.size, self.app.narrow
        sizes = _sizes(window, crowded=hint is not None or view["deadline_ms"] is not None)
        mode = marks = plain("")
        if controls is None:
            self._pad.display = False
        else:
            self._pad.show_digits(
                view["grid"], sizes.pad, controls.mode, tints(self.app.look).colours
            )
            if not narrow and not (hint and controls.mode == "digits"):
                mode = plain(
                    MODES[controls.mode], "$muted" if controls.mode == "digits" else "bold $accent"
                )
            if not narrow and not hint:
                marks = plain("Marks ", "$muted") + (view["marks"][controls.cursor] or "–")
        self._mode.show(mode)
        self._marks.show(marks)
        has_notes = any(view["marks"]) or view.get("can_undo") or view.get("can_redo")
        in_use = controls.tools_in_use if controls else []
        # A beginner, who has made no mark, meets no tools.
        shown = (has_notes or in_use) and not hint
        if narrow and window.height <= NARROW.height and view["deadline_ms"] is not None:
            shown = False  # The race's standing takes the last spare row.
        self._tools.show_tools([t for t in TOOLS if shown and is_offered(t)], in_use, sizes.tools)
        step = plain(f"HINT {hint['step']} OF 3", "bold $accent") if hint and not narrow else ""
        self._hint_step.show(step)
        self._hint_text.show(hint["text"] if hint else "")
        pad_rows = -(-9 // sizes.pad.per_row) * (sizes.pad.height + sizes.pad.gap) - sizes.pad.gap
        taken = sizes.other_rows + pad_rows + bool(mode)
        self.hint.styles.max_height = max(window.height - taken, 2)

    def show_ending(self, view: SudokuView, *, may_play_on: bool) -> None:
        self._verdict.show(plain(outcome(view), "bold $good" if view["verdict"] else "bold"))
        self._video.display = view["verdict"] == "video" and may_play_on
        self._next.display = view["suggested"] is not None and may_play_on
        if view["suggested"]:
            level = level_name(view["suggested"]).lower()
            self._next.label = plain("Practise again" if "technique" in view else f"Play {level}")
