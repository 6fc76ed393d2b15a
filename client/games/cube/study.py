"""What the lesson, reviews and trials share: a board outside any room, and a panel."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from client.games.app import GameApp
from client.games.cube import wording
from client.games.cube.board import CubeBoard
from client.games.cube.frame import frame_css
from client.games.screen import PANEL_WIDTH
from client.shell.page import Page
from client.widgets.look import ThemedApp


class Comment(Widget):
    """Paragraphs, which run together on a phone."""

    app: ThemedApp

    DEFAULT_CSS = "Comment { height: auto; }"

    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: list[Content] = []

    def say(self, *paragraphs: Content) -> None:
        self._paragraphs = [each for each in paragraphs if each.plain]
        self.refresh(layout=True)

    def render(self) -> Content:
        return Content(" " if self.app.narrow or self.app.short else "\n\n").join(self._paragraphs)


class StudyPage(Page):
    app: GameApp

    TITLE = wording.TITLE
    DEFAULT_CSS = f"""
    StudyPage #room {{ height: 100%; align: center middle; }}
    StudyPage #stage {{ width: 1fr; max-width: 100; height: 100%; align: center middle; }}
    StudyPage #side {{
        width: {PANEL_WIDTH}; height: 100%; padding-right: 1; align-vertical: middle;
    }}
    StudyPage.usual Comment, StudyPage.large Comment {{ min-height: 8; }}
    StudyPage.narrow Comment {{ height: 5; }}
    """ + frame_css("StudyPage")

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
