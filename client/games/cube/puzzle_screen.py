"""A puzzle, or several in turn in a race or set work."""

from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from client.games.cube import puzzle_wording as wording
from client.games.cube.board import CubeBoard
from client.games.cube.countdown import Countdown
from client.games.cube.frame import frame_css
from client.games.cube.panel import tile
from client.games.cube.picture import Picture, continued, position
from client.games.cube.study import Comment
from client.games.cube.trial import TrialScreen
from client.games.cube.wording import TITLE, rating_after
from client.games.screen import GameScreen
from client.shell.dialogs import Confirm
from client.widgets.text import Words, plain
from protocol.cells import CELL_NAMES
from protocol.cube import CreateCube, Place, Resign
from protocol.cube_puzzles import PUZZLES, NextPuzzle, PuzzleView, RetryMistake
from protocol.rooms import State
from protocol.scores import ListResults


class PuzzleScreen(GameScreen):
    view: PuzzleView

    TITLE = TITLE
    HELP = wording.HELP
    DEFAULT_CSS = (
        frame_css("PuzzleScreen")
        + """
    PuzzleScreen #heading { layout: horizontal; height: auto; margin-bottom: 1; }
    PuzzleScreen #task { width: 1fr; }
    PuzzleScreen.large #heading { layout: vertical; }
    PuzzleScreen.usual Comment, PuzzleScreen.large Comment { min-height: 8; }
    PuzzleScreen.narrow #heading, PuzzleScreen.short #heading { margin: 0; }
    PuzzleScreen.narrow Comment { height: 3; }
    """
    )
    BINDINGS = [
        Binding("n", "next", "Next", tooltip="The next puzzle"),
        Binding("s", "solution", "Solution", tooltip="After a miss, show the win or hide it"),
        Binding("v", "explore", "Explore", tooltip="Try other moves in a finished puzzle"),
        Binding("g", "give_up", "Give up", tooltip="Give this puzzle up"),
        Binding("l", "lines", "Lines", show=False, tooltip="Show or hide lines through the cursor"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.board = CubeBoard()
        self._task_line = Static(id="task")
        self._clock = Countdown()
        self._comment = Comment()
        self._shows_solution = False
        self._rating_news = ""

    def compose_board(self) -> ComposeResult:
        yield self.board

    def compose_panel(self) -> ComposeResult:
        yield Container(self._task_line, self._clock, id="heading")
        yield self._comment

    def on_resize(self, _: events.Resize) -> None:
        self.board.fit()
        self.tick()

    def is_my_turn(self) -> bool:
        return self.playing and self.view["verdict"] is None and self.view["tried"] is None

    def show_state(self, previous: State | None) -> None:
        view = self.view
        self.sub_title = wording.title(view)
        task = plain(f" Win in {view['length']}", "bold")
        self._task_line.update(tile(view["side"], self.app) + task)
        # With no miss to explain, the solution is all there is to see.
        self._shows_solution = bool(view["solution"]) and view["tried"] is None
        if view["verdict"] or previous is None:
            self.board.point_at(None)
        self._show_position()
        self.tick()
        if view["verdict"] and view["puzzle"] == "rated":
            self.attempt(self._fetch_rating(), only="rating")

    def _show_position(self) -> None:
        self.board.show(self._picture())
        self._comment.say(*wording.comment(self.view, self._shows_solution))

    def _picture(self) -> Picture:
        view = self.view
        moves, tried = view["moves"], view["tried"]
        if self._shows_solution:
            return continued(moves, view["solution"])
        if tried and view["verdict"]:
            return continued(moves, [tried, *view["replies"]])
        picture = position([*moves, tried] if tried else moves)
        # Only a retried mistake was reached by moves in this order.
        is_set_up = len(moves) == view["start"] and not tried and view["puzzle"] != "mistake"
        return replace(
            picture,
            last=None if is_set_up else picture.last,
            ghost=view["side"] if self.is_my_turn() else None,
        )

    async def _fetch_rating(self) -> None:
        past = await self.connection.request(ListResults(game=self.state.game))
        own = [result for result in past.results if result.level == PUZZLES]
        self._rating_news = rating_after(self.state.room, own, "puzzle rating")
        self.update_status()

    def tick(self) -> None:
        if (limit_ms := self.view["limit_ms"]) is not None:
            self._clock.show(limit_ms - self.elapsed_ms, self.playing)

    def status_text(self) -> Words:
        view = self.view
        if self.is_my_turn():
            right = len(view["moves"]) > view["start"]
            turn = plain("Right. ", "bold $good") if right else plain("Your move. ", "bold")
            return turn + self.board.prompt()
        if self.playing and view["verdict"] is None:
            return "The computer is thinking…"
        return self._outcome() + self._rating_news

    def _outcome(self) -> Content:
        view = self.view
        if not self.playing and (view["count"] > 1 or view["verdict"] is None):
            return plain(f"Over: {view['solved']} of {view['count']} solved.", "bold")
        if view["verdict"] == "solved":
            return plain("Solved.", "bold $good")
        return plain("Missed." if view["tried"] else "Given up.", "bold $bad")

    def on_cube_board_pointed(self) -> None:
        self.update_status()

    def on_cube_board_picked(self, event: CubeBoard.Picked) -> None:
        if self.is_my_turn():
            self.act(Place(cell=CELL_NAMES[event.cell]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        match action:
            case "next":
                alone = view["puzzle"] not in ("race", "work")
                return view["verdict"] is not None and (self.playing or alone)
            case "solution":
                return bool(view["solution"]) and view["tried"] is not None
            case "explore":
                return view["verdict"] is not None and view["puzzle"] != "race"
            case "give_up":
                return self.is_my_turn() and view["puzzle"] != "work"
        return super().check_action(action, parameters)

    def action_next(self) -> None:
        view = self.view
        if self.playing:
            self.act(NextPuzzle())
        elif view["puzzle"] == "mistake":
            self.attempt(self.app.play(RetryMistake()), only="open")
        elif view["puzzle"] == "practice":
            request = CreateCube(puzzle="practice", length=view["length"])
            self.attempt(self.app.play(request), only="open")
        else:
            self.attempt(self.app.play(CreateCube(puzzle="rated")), only="open")

    def action_solution(self) -> None:
        self._shows_solution = not self._shows_solution
        self._show_position()

    def action_explore(self) -> None:
        self.app.push_screen(TrialScreen(self.view["moves"][: self.view["start"]]))

    def action_give_up(self) -> None:
        question = Confirm("Give up?", "It counts as a miss.", yes="Give up", careful=True)
        self.act_if_confirmed(question, Resign())

    def action_lines(self) -> None:
        self.board.toggle_lines()
