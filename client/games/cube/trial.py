"""Trying moves from a position, to see who then has a forced win, or to play on from there."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from client.games.cube import wording
from client.games.cube.board import CubeBoard
from client.games.cube.picture import continued, position
from client.games.cube.study import Comment, StudyPage
from client.shell.dialogs import Choose
from client.widgets.menu import Item
from client.widgets.text import level_name, plain
from protocol.cells import CELL_NAMES
from protocol.cube import LEVELS, SIDES, AnalysePosition, LoadGame, Outlook
from protocol.errors import Refusal


class TrialScreen(StudyPage):
    """`tried` are the first moves to try after `moves`."""

    HELP = """
        Place marks for both sides in turn. After each, the computer says who has a forced win: a
        chain of threats, each of which must be blocked, that ends in two at once.

        Playing on opens a game against the computer from here. It counts for no top 10.
    """
    BINDINGS = [
        Binding("u", "undo", "Undo", tooltip="Take back a move that you tried"),
        Binding("w", "show_win", "Show win", tooltip="Number the forced win's moves, or stop"),
        Binding("p", "play_on", "Play on", tooltip="Play on from here against the computer"),
    ]

    def __init__(self, moves: Sequence[str], tried: Sequence[str] = ()) -> None:
        super().__init__(CubeBoard())
        self._start = len(moves)
        self._moves = [*moves, *tried]
        self._outlook: Outlook | None = None
        self._shows_win = False
        self._comment = Comment()

    @property
    def _is_over(self) -> bool:
        return len(self._moves) == len(CELL_NAMES) or bool(position(self._moves).line)

    def compose_panel(self) -> ComposeResult:
        yield self._comment

    def on_mount(self) -> None:
        self.sub_title = "Try moves"
        self._go_to(self._moves)

    def _go_to(self, moves: list[str]) -> None:
        self._moves, self._outlook, self._shows_win = moves, None, False
        self._draw()
        self.attempt(self._analyse(), only="analysis")

    async def _analyse(self) -> None:
        if self._is_over:
            return
        try:
            self._outlook = await self.connection.request(AnalysePosition(moves=self._moves))
        except Refusal as refusal:
            self._comment.say(plain(refusal.message, "bold $bad"))
        else:
            self._draw()

    def _draw(self) -> None:
        mover = SIDES[len(self._moves) % 2]
        if self._shows_win and self._outlook:
            self.board.show(continued(self._moves, self._outlook.sequence))
        else:
            self.board.show(replace(position(self._moves), ghost=None if self._is_over else mover))
        tried = " ".join(self._moves[self._start :][-8:])
        self._comment.say(self._verdict(), plain(tried and f"Tried: {tried}", "$muted"))
        self.on_cube_board_pointed()
        self.refresh_bindings()

    def _verdict(self) -> Content:
        if self._is_over:
            return plain(
                "Four in a line." if self.board.picture.line else "The cube is full.", "bold"
            )
        if self._outlook is None:
            return plain("Looking for a forced win…", "$muted")
        return plain(wording.outlook(self._outlook), "bold $accent" if self._outlook.winner else "")

    def on_cube_board_pointed(self) -> None:
        ghost = self.board.picture.ghost
        self.set_status(plain(f"{ghost} to move. ", "bold") + self.board.prompt() if ghost else "")

    def on_cube_board_picked(self, event: CubeBoard.Picked) -> None:
        cell = CELL_NAMES[event.cell]
        if self._shows_win:
            self.action_show_win()
        elif cell in self._moves:
            self.flash(f"{cell} is taken.")
        elif not self._is_over:
            self._go_to([*self._moves, cell])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "undo":
                return len(self._moves) > self._start
            case "show_win":
                return bool(self._outlook and self._outlook.sequence)
            case "play_on":
                return not self._is_over
        return True

    def action_undo(self) -> None:
        self._go_to(self._moves[:-1])

    def action_show_win(self) -> None:
        self._shows_win = not self._shows_win
        self._draw()

    def action_play_on(self) -> None:
        self.attempt(play_on(self, self._moves), only="open")


async def play_on(page: StudyPage, moves: Sequence[str]) -> None:
    mover = SIDES[len(moves) % 2]
    sides = [Item(f"Play {side}", side, "to move" if side == mover else "") for side in SIDES]
    levels = [Item(level_name(level), level) for level in LEVELS]
    if (side := await page.ask(Choose("Play on from here", sides, start=mover))) and (
        level := await page.ask(Choose("Against the computer", levels, start="expert"))
    ):
        await page.app.play(LoadGame(moves=list(moves), side=side, level=level))
