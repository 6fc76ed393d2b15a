"""A one-minute lesson in how lines cross planes."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from client.games.cube import wording
from client.games.cube.board import CubeBoard
from client.games.cube.picture import Note, Picture, cells, completed_line
from client.games.cube.steps import STEPS
from client.games.cube.study import Comment, StudyPage
from client.widgets.text import plain
from protocol.cells import CELL_INDEX, LINES_THROUGH


class LessonScreen(StudyPage):
    HELP = wording.HELP
    DEFAULT_CSS = "LessonScreen.usual Comment, LessonScreen.large Comment { height: 19; }"
    BINDINGS = [
        Binding("n", "next", "Next", tooltip="Go on to the next step"),
        Binding("p", "previous", "Previous"),
        Binding("h", "hint", "Show me"),
    ]

    def __init__(self) -> None:
        super().__init__(CubeBoard())
        self._teaching = Comment()
        self._number = 0
        self._solved = False

    def compose_panel(self) -> ComposeResult:
        yield self._teaching

    def on_mount(self) -> None:
        self._begin(0)

    def _begin(self, number: int) -> None:
        self._number, self._solved = number, False
        step = STEPS[number]
        self.sub_title = f"Lesson, step {number + 1} of {len(STEPS)}"
        self.clear_flash()
        self._teach(*map(plain, step.text.split("\n\n")))
        self.board.point_at(None)
        self.board.show(Picture(_board(step.noughts, step.crosses), ghost="O"))
        self.on_cube_board_pointed()
        self.refresh_bindings()

    def _teach(self, *paragraphs: Content) -> None:
        stop = "." if self.app.narrow or self.app.short else ""
        self._teaching.say(plain(STEPS[self._number].title + stop, "bold $accent"), *paragraphs)

    def on_cube_board_pointed(self) -> None:
        if not self._solved:
            self.set_status(self.board.prompt())

    def on_cube_board_picked(self, event: CubeBoard.Picked) -> None:
        step = STEPS[self._number]
        if self._solved:
            self.action_next()
        elif event.cell != CELL_INDEX[step.answer]:
            self.flash(f"Not there. {step.nudge}", "accent")
        else:
            self._solve(event.cell)

    def _solve(self, cell: int) -> None:
        step = STEPS[self._number]
        self._solved = True
        board = _board(f"{step.noughts} {step.answer}", step.crosses)
        self.board.point_at(None)
        self.board.show(Picture(board, cell, completed_line(board, cell), notes=_wins(board, cell)))
        self.clear_flash()
        self._teach(plain("Right.", "bold $good"), plain(step.praise))
        last = self._number == len(STEPS) - 1
        self.set_status(f"Press Enter or click the cube to {'finish' if last else 'go on'}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "previous" or self._number > 0

    def action_next(self) -> None:
        if self._number + 1 < len(STEPS):
            self._begin(self._number + 1)
        else:
            self.action_back()

    def action_previous(self) -> None:
        self._begin(self._number - 1)

    def action_hint(self) -> None:
        if not self._solved:
            answer = CELL_INDEX[STEPS[self._number].answer]
            self.board.show(replace(self.board.picture, notes={answer: Note.HINT}))


def _board(noughts: str, crosses: str) -> str:
    marks = dict.fromkeys(cells(noughts.split()), "O") | dict.fromkeys(cells(crosses.split()), "X")
    return "".join(marks.get(cell, ".") for cell in range(64))


def _wins(board: str, cell: int) -> dict[int, Note]:
    """Where O could now complete a line through that cell."""
    threes = (line for line in LINES_THROUGH[cell] if [board[c] for c in line].count("O") == 3)
    return {gap: Note.CHANCE for line in threes for gap in line if board[gap] == "."}
