"""The frame that the lesson and the review share: a board outside any room, and a panel."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical

from client.games.cube import wording
from client.games.cube.board import CubeBoard
from client.games.screen import PANEL_WIDTH
from client.shell.page import Page


class StudyPage(Page):
    TITLE = wording.TITLE
    DEFAULT_CSS = f"""
    StudyPage #room {{ height: 100%; align: center middle; }}
    StudyPage #stage {{ width: 1fr; max-width: 100; height: 100%; align: center middle; }}
    StudyPage #side {{
        width: {PANEL_WIDTH}; height: 100%; padding-right: 1; align-vertical: middle;
    }}
    """

    def __init__(self, board: CubeBoard) -> None:
        super().__init__()
        self.board = board

    def compose_panel(self) -> ComposeResult:
        yield from ()

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="room"):
            yield Container(self.board, id="stage")
            yield Vertical(*self.compose_panel(), id="side")

    def on_resize(self, _: events.Resize) -> None:
        self.board.fit()
