"""Looking back over a finished game."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from client.games.cube import wording
from client.games.cube.board import CubeBoard
from client.games.cube.panel import Moves, Players
from client.games.cube.study import Comment, StudyPage
from client.games.cube.trial import TrialScreen, play_on
from client.games.cube.walk import Walk
from client.widgets.text import plain
from protocol.cells import CELL_NAMES
from protocol.cube import SIDES, Finding, ReviewGame
from protocol.errors import Refusal

STEP_SECONDS = 0.9
_SIGNS = {"missed": "?", "allowed": "??"}


class ReviewScreen(StudyPage):
    """If `moves` are known, they can be stepped through while the server analyses them."""

    HELP = """
        A forced win is a chain of threats, each of which must be blocked, that ends in two at once.

        In the list, ? marks a move that missed such a win, and ?? one that allowed it. At those
        moves the board marks a better cell with ?, and w plays the win out, its moves numbered.

        To see what another move would have led to, step back and choose an empty cell.
    """
    DEFAULT_CSS = """
    ReviewScreen.usual Comment, ReviewScreen.large Comment { margin-top: 1; }
    ReviewScreen.narrow Players { display: none; }
    """
    BINDINGS = [
        Binding("left", "step(-1)", "Back", tooltip="One move back"),
        Binding("right", "step(1)", "On", tooltip="One move on"),
        Binding("home", "go(0)", "Start", show=False, tooltip="The empty cube"),
        Binding("end", "go(64)", "End", show=False, tooltip="The last move"),
        Binding("n", "next_finding", "Next ?", tooltip="The next turning point"),
        Binding("w", "watch", "Watch win", tooltip="Watch the forced win, or stop"),
        Binding("t", "try_moves", "Try", tooltip="Try other moves from here; or click a cell"),
        Binding("p", "play_on", "Play on", tooltip="Play on from here against the computer"),
        Binding("escape", "back", "Close"),
    ]

    def __init__(self, room: int, names: Sequence[str], moves: Sequence[str] = ()) -> None:
        super().__init__(CubeBoard(keys=False))
        self.walk = Walk(moves, len(moves))
        self._room = room
        self._names = names
        self._summary = plain("Analysing the game…", "$muted")
        self._players = Players()
        self._moves = Moves()
        self._comment = Comment()

    def compose_panel(self) -> ComposeResult:
        yield from (self._players, self._moves, self._comment)

    def on_mount(self) -> None:
        self.sub_title = "Review"
        self._playback = self.set_interval(STEP_SECONDS, self._play_on, pause=True)
        self._show(self.walk)
        self.attempt(self._analyse())

    def on_resize(self, _: events.Resize) -> None:
        self._players.fit()
        self._moves.fit()
        self._show(self.walk)

    async def _analyse(self) -> None:
        try:
            review = await self.connection.request(ReviewGame(room=self._room))
        except Refusal as refusal:
            self._summary = plain(refusal.message, "bold $bad")
            self._show(self.walk)
            return
        count = len(review.findings)
        found = f"{count} turning point{'' if count == 1 else 's'}."
        result = wording.result(review.winner, review.ending, self._names, None)
        self._summary = plain(f"{result} {found if count else 'No turning point was found.'}")
        ply = self.walk.ply if self.walk.moves else len(review.moves)
        self._show(Walk(review.moves, ply, review.findings))

    def _show(self, walk: Walk) -> None:
        self.walk = walk
        self.board.show(walk.picture())
        plies = len(walk.on_board)
        self._players.show(self._names, None if self.board.picture.line else SIDES[plies % 2])
        signs = {finding.ply: _SIGNS.get(finding.kind, "") for finding in walk.findings}
        self._moves.show(walk.moves, walk.ply, signs)
        self._moves.styles.max_height = 1 + (len(walk.moves) + 1) // 2
        self._comment.say(*self._words())
        self.set_status(self._summary)
        self.refresh_bindings()

    def _words(self) -> list[Content]:
        walk = self.walk
        if walk.aside:
            return [self._explain_aside(walk.aside)]
        # A phone has no room for the list of moves.
        listed = walk.ply == 0 or not (self.app.narrow or self.app.short)
        move = "" if listed else f"Move {(walk.ply + 1) // 2}."
        return [plain(move, "$muted"), *map(self._explain, walk.here)]

    def _explain_aside(self, aside: Finding) -> Content:
        walk = self.walk
        winner, sequence = SIDES[aside.start % 2], aside.sequence
        heading = plain(f"{winner}'s forced win: {walk.depth} of {len(sequence)}\n", "bold $accent")
        if walk.depth in (0, len(sequence)):
            return heading + ("Four in a line." if walk.depth else "It starts from here.")
        cell = sequence[walk.depth - 1]
        if walk.depth % 2 == 0:
            return heading + f"{SIDES[winner == 'O']} must block at {cell}."
        twice = walk.depth == len(sequence) - 2
        return heading + f"{cell} makes {'two threats at once' if twice else 'a threat'}."

    def _explain(self, finding: Finding) -> Content:
        move, length = self.walk.moves[finding.ply], (len(finding.sequence) + 1) // 2
        headline = plain(f"{move} {finding.kind} a win in {length}.\n", "bold $bad")
        better = "would have won" if finding.kind == "missed" else "was better"
        return headline + f"{finding.better} {better}."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_finding":
            return bool(self.walk.findings)
        if action in ("try_moves", "play_on"):
            return self._can_go_on
        return action != "watch" or bool(self.walk.here)

    @property
    def _can_go_on(self) -> bool:
        picture = self.board.picture
        return self.app.server_revision > 0 and not picture.line and "." in picture.board

    def on_cube_board_picked(self, event: CubeBoard.Picked) -> None:
        if self._can_go_on and self.board.picture.board[event.cell] == ".":
            self.app.push_screen(TrialScreen(self.walk.on_board, [CELL_NAMES[event.cell]]))

    def action_try_moves(self) -> None:
        self.app.push_screen(TrialScreen(self.walk.on_board))

    def action_play_on(self) -> None:
        self.attempt(play_on(self, self.walk.on_board), only="open")

    def on_moves_chosen(self, event: Moves.Chosen) -> None:
        self.action_go(event.plies)

    def action_go(self, ply: int) -> None:
        self._show(self.walk.at(ply))

    def action_step(self, by: int) -> None:
        self._playback.pause()
        self._show(self.walk.stepped(by))

    def action_next_finding(self) -> None:
        self._show(self.walk.next_finding())

    def action_watch(self) -> None:
        self._show(self.walk.next_aside())
        self._playback.reset()

    def _play_on(self) -> None:
        walk = self.walk
        if walk.aside and walk.depth < len(walk.aside.sequence):
            self._show(replace(walk, depth=walk.depth + 1))
        else:
            self._playback.pause()
