"""Looking back over a finished game."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from client.games.cube import wording
from client.games.cube.board import CubeBoard
from client.games.cube.drawing import LARGE
from client.games.cube.panel import Moves, Players
from client.games.cube.study import StudyPage
from client.games.cube.walk import Walk
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item
from client.widgets.text import plain
from protocol.cube import SIDES, Finding, ReviewGame
from protocol.errors import Refusal
from protocol.rooms import ListRooms

STEP_SECONDS = 0.9
_SIGNS = {"missed": "?", "allowed": "??"}
_OLDER = object()


async def review_a_past_game(page: Page) -> None:
    before = None
    while True:
        past = await page.connection.request(ListRooms(finished=True, game="cube", before=before))
        rooms = [room for room in past.rooms if all(room.players)]
        items = [
            Item(" v ".join(wording.names(room.players)), room, f"#{room.room} · {room.summary}")
            for room in rooms
        ]
        if past.next is not None:
            items.append(Item("Older games…", _OLDER))
        if not items:
            page.flash("You have no finished game of the cube to review.", "accent")
            return
        choice = await page.ask(Choose("Review a past game", items))
        if choice is not _OLDER:
            break
        before = past.next
    if choice:
        page.app.push_screen(ReviewScreen(choice.room, wording.names(choice.players)))


class ReviewScreen(StudyPage):
    """If `moves` are known, they can be stepped through while the server analyses them."""

    HELP = """
        A forced win is a chain of threats, each of which must be blocked, that ends in two at once.

        In the list, ? marks a move that missed such a win, and ?? one that allowed it. At those
        moves the board marks a better cell with ?, and w plays the win out, its moves numbered.
    """
    DEFAULT_CSS = "ReviewScreen #comment { height: 8; margin-top: 1; }"
    BINDINGS = [
        Binding("left", "step(-1)", "Back", tooltip="One move back"),
        Binding("right", "step(1)", "On", tooltip="One move on"),
        Binding("home", "go(0)", "Start", show=False, tooltip="The empty cube"),
        Binding("end", "go(64)", "End", show=False, tooltip="The last move"),
        Binding("n", "next_finding", "Next turning point"),
        Binding("w", "watch", "Watch the win", tooltip="Watch the forced win, or stop"),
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
        self._comment = Static(id="comment")

    def compose_panel(self) -> ComposeResult:
        yield from (self._players, self._moves, self._comment)

    def on_mount(self) -> None:
        self.sub_title = "Review"
        self._playback = self.set_interval(STEP_SECONDS, self._play_on, pause=True)
        self._show(self.walk)
        self.attempt(self._analyse())

    def on_resize(self, _: events.Resize) -> None:
        self.board.fit()
        self._moves.fit(self.board.grid == LARGE)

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
        plies = walk.aside.start + walk.depth if walk.aside else walk.ply
        self._players.show(self._names, None if self.board.picture.line else SIDES[plies % 2], None)
        signs = {finding.ply: _SIGNS.get(finding.kind, "") for finding in walk.findings}
        self._moves.show(walk.moves, walk.ply, signs)
        self._moves.styles.max_height = 1 + (len(walk.moves) + 1) // 2
        self._comment.update(self._words())
        self.set_status(self._summary)
        self.refresh_bindings()

    def _words(self) -> Content:
        walk = self.walk
        if walk.aside is None:
            return Content("\n\n").join(map(self._explain, walk.here))
        winner, sequence = SIDES[walk.aside.start % 2], walk.aside.sequence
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
        return action != "watch" or bool(self.walk.here)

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
