"""Beside the board: the score and timer, the pad, a hint, and at the end the verdict."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from client.games.sudoku.layout import LABEL_WIDTH, SMALL
from client.games.sudoku.pad import PLAIN, TALL, TIGHT, KeySize, NumberPad
from client.games.sudoku.wording import outcome
from client.shell.dialogs import button
from client.widgets.text import Words, level_name, plain
from protocol.sudoku import SudokuView

WIDEST_PANEL = 36
FIGURE_WIDTH = 10
OTHER_ROWS = 9  # Than the pad's and a hint's: the page's three, the figures and two headings.


def panel_width(screen_width: int) -> int:
    """What the small board leaves of 80 columns, and more once the large board has its room."""
    narrowest = min(screen_width - SMALL.width - LABEL_WIDTH, 27)
    return max(narrowest, min(screen_width - 79, WIDEST_PANEL), 1)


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


class SudokuPanel(Vertical):
    DEFAULT_CSS = """
    SudokuPanel { height: auto; padding-left: 1; }
    SudokuPanel > Readout, SudokuPanel > Button { margin-top: 1; }
    SudokuPanel #figures { margin-top: 0; height: 2; text-wrap: nowrap; }
    SudokuPanel #hint { height: auto; }
    SudokuPanel Button { width: 21; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._figures = Readout(id="figures", classes="steady")
        self._mode = Readout()
        self._pad = NumberPad()
        self._marks = Readout(classes="steady")
        self._hint_step = Readout()
        self._hint_text = Readout()
        self.hint = VerticalScroll(self._hint_text, id="hint", can_focus=False)
        self._verdict = Readout()
        self._video = button("Watch the video", "lesson")
        self._next = button("", "play_suggested")
        self._video.can_focus = self._next.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._figures, self._mode, self._pad, self._marks)
        yield from (self._hint_step, self.hint, self._verdict, self._video, self._next)

    def show_figures(self, view: SudokuView, clock: str) -> None:
        timer = _figure("Time" if view["deadline_ms"] is None else "Ends", clock)
        score = _figure("Score", view["score"], "bold $accent")
        errors = _figure("Errors", view["errors"], width=FIGURE_WIDTH - 1)
        left = _figure("To do", view["left"], width=2 * FIGURE_WIDTH - 1 - timer.cell_length)
        self._figures.show(score + "  " + errors + "\n" + timer + "  " + left)

    def show_input(self, view: SudokuView, cursor: int | None, *, pencil: bool) -> None:
        """With no cursor there is nothing to type into."""
        hint, typing = view["hint"], cursor is not None
        mode = plain("PENCIL MARKS", "bold $accent") if pencil else plain("DIGITS", "$muted")
        self._mode.show(mode if typing else "")
        self._pad.display = typing
        keys = self._key_size(crowded=hint is not None or view["deadline_ms"] is not None)
        self._pad.show(view["grid"], keys, pencil=pencil)
        marks = "" if cursor is None else view["marks"][cursor]
        self._marks.show(plain("Marks ", "$muted") + (marks or "–") if typing and not hint else "")
        self._hint_step.show(plain(f"HINT {hint['step']} OF 3", "bold $accent") if hint else "")
        self._hint_text.show(hint["text"] if hint else "")
        taken = OTHER_ROWS + 3 * keys.height + 2 * keys.gap
        self.hint.styles.max_height = max(self.app.size.height - taken, 1)

    def _key_size(self, *, crowded: bool) -> KeySize:
        width, height = self.app.size
        if width >= 100 and height >= 34:
            return TALL
        return TIGHT if crowded and height < 30 else PLAIN

    def show_ending(self, view: SudokuView, *, may_play_on: bool) -> None:
        self._verdict.show(plain(outcome(view), "bold $good" if view["verdict"] else "bold"))
        self._video.display = view["verdict"] == "video" and may_play_on
        self._next.display = view["suggested"] is not None and may_play_on
        if view["suggested"]:
            self._next.label = plain(f"Play {level_name(view['suggested']).lower()}")
