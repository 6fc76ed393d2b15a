"""The video on how to play: a puzzle solved step by step, with captions."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.timer import Timer
from textual.widgets import Static

from client.games.sudoku.board import SudokuBoard
from client.games.sudoku.panel import panel_width
from client.games.sudoku.picture import Picture
from client.shell.dialogs import button
from client.shell.help import HelpScreen
from client.shell.page import Page
from client.widgets.text import plain
from protocol.sudoku import GetLesson, LessonFrame

LETTERS_READ_A_SECOND = 18
# A short caption only names a digit, and the board says the same at a glance.
SHORT_CAPTION, GLANCE_SECONDS = 50, 1.5


class SudokuLesson(Page):
    TITLE = "How to play sudoku"
    HELP = """
        A real puzzle, solved one deduction at a time. It plays by itself; step through it to go
        at your own pace. The digits that matter are lit ( ), and the cell they decide > <.
    """
    DEFAULT_CSS = """
    SudokuLesson Horizontal { align: center middle; }
    SudokuLesson #stage { width: 1fr; max-width: 81; }
    SudokuLesson #caption { height: 100%; padding: 0 1; content-align-vertical: middle; }
    SudokuLesson.narrow Horizontal { layout: vertical; }
    SudokuLesson.narrow #stage { width: 100%; }
    SudokuLesson.narrow #caption { height: 6; }
    """
    BINDINGS = [
        Binding("space", "pause", "Pause"),
        Binding("space", "play", "Play"),
        Binding("right,l", "step(1)", "Next", tooltip="Step on"),
        Binding("left,h", "step(-1)", "Previous", tooltip="Step back"),
        Binding("r,home", "restart", "Restart"),
        Binding("q", "back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._board = SudokuBoard()
        self._caption = Static(id="caption")
        self._frames: list[LessonFrame] = []
        self._place = 0
        self._next_frame: Timer | None = None

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            yield Container(self._board, id="stage")
            yield self._caption

    def on_mount(self) -> None:
        self.attempt(self._load())

    def on_resize(self, event: events.Resize) -> None:
        self._caption.styles.width = panel_width(event.size)

    def on_screen_suspend(self) -> None:
        self.action_pause()

    async def _load(self) -> None:
        self._frames = (await self.connection.request(GetLesson())).frames
        self.action_restart()

    def _show(self, place: int, *, playing: bool) -> None:
        if self._next_frame:
            self._next_frame.stop()
            self._next_frame = None
        if not self._frames:
            return
        last = len(self._frames) - 1
        self._place = place = min(max(place, 0), last)
        frame = self._frames[place]
        lights = (frame.area, frame.cells, frame.targets)
        self._board.show(Picture(frame.givens, frame.grid, frame.marks, None, *lights))
        self._caption.update(plain(frame.caption))
        if playing and place < last:
            self._next_frame = self.set_timer(
                seconds_to_read(frame.caption), lambda: self._show(place + 1, playing=True)
            )
        mode = "Playing" if self._next_frame else "The end" if place == last else "Paused"
        length = min(last + 1, self.size.width - len("   00 of 00  Playing "))
        done = -(-length * (place + 1) // (last + 1))
        bar = plain("━" * done, "$accent") + plain("─" * (length - done), "$line")
        self.set_status(bar + f"  {place + 1} of {last + 1}  {mode}")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != ("play" if self._next_frame else "pause")

    def action_pause(self) -> None:
        self._show(self._place, playing=False)

    def action_play(self) -> None:
        self._show(0 if self._place == len(self._frames) - 1 else self._place, playing=True)

    def action_step(self, by: int) -> None:
        self._show(self._place + by, playing=False)

    def action_restart(self) -> None:
        self._show(0, playing=True)


def seconds_to_read(caption: str) -> float:
    is_short = len(caption) < SHORT_CAPTION and ":" in caption
    return GLANCE_SECONDS if is_short else 1 + len(caption) / LETTERS_READ_A_SECOND


class HelpWithLesson(HelpScreen):
    BINDINGS = [Binding("v", "lesson", "Video")]

    def compose_buttons(self) -> ComposeResult:
        yield button("Watch the video (v)", "lesson")
        yield from super().compose_buttons()

    def action_lesson(self) -> None:
        self.answer(None)
        self._page.call_later(self._page.run_action, "lesson")
