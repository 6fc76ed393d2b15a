"""What goes under a game's own panel: the base class, and the room's chat."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.widget import Widget

from client.shell.chat import ChatDialog, Transcript
from client.widgets.text import STATUS_NAME_CELLS, plain, shortened
from protocol.chat import ChatLine
from protocol.rooms import State

if TYPE_CHECKING:
    from client.games.screen import GameScreen

MOST_ROWS = 12
FEWEST_ROWS = 3


class SidePanel(Widget):
    """Takes no focus and no keys, and only the rows that the game's own panel leaves free.

    Call `redraw` when what it shows changes.
    """

    NARROW_ROWS = 0
    """The most that it takes from the board in a narrow window."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "SidePanel { height: 0; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, game: "GameScreen") -> None:
        super().__init__()
        self.game = game
        self.rows = 0

    def rows_wanted(self) -> int:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.game.screen_layout_refresh_signal.subscribe(self, lambda _: self.fit())
        self.call_after_refresh(self.fit)

    def redraw(self) -> None:
        if self.is_mounted:
            self.fit()
        self.refresh()

    def fit(self) -> None:
        extras = self.game.query_one("#extras")
        others = [self.game.query_one("#panel"), *(w for w in extras.children if w is not self)]
        taken = sum(other.outer_size.height + other.styles.margin.height for other in others)
        free = self.game.query_one("#side").size.height - taken
        rows = max(0, min(self.rows_wanted(), self.NARROW_ROWS if self.game.app.narrow else free))
        if rows != self.rows:
            self.rows = self.styles.height = rows


class RoomChat(SidePanel):
    """The last lines said in the room. With no rows to spare, each goes to the status row."""

    def __init__(self, game: "GameScreen") -> None:
        super().__init__(game)
        self._transcript = Transcript(game, game.state.room)
        self._status = game.state.status

    def on_mount(self) -> None:
        self._transcript.on_change.append(self.redraw)
        self._transcript.on_new_line.append(self._show_new_line)
        self._transcript.follow()
        self.game.listen(State, self._receive_state)
        self.game.attempt(self._transcript.catch_up())

    def open(self) -> None:
        self.app.push_screen(ChatDialog(self._transcript))

    def on_click(self) -> None:
        self.open()

    def _receive_state(self, state: State) -> None:
        if state.room == self._transcript.room and state.status != self._status:
            self._status = state.status
            if state.status == "finished":  # Now the players may read their spectators.
                self.game.attempt(self._transcript.catch_up())

    def _show_new_line(self, line: ChatLine) -> None:
        if self.rows < FEWEST_ROWS and self.game.is_active and not self.game.is_asking():
            self.game.flash(f"{shortened(line.name, STATUS_NAME_CELLS)}: {line.text}", "ink")

    def rows_wanted(self) -> int:
        return MOST_ROWS if self._transcript.lines else 0

    def render(self) -> Content:
        if self.rows < FEWEST_ROWS:
            return Content()
        said = self._transcript.written(self._transcript.lines[-MOST_ROWS:])
        heading = [Content()] * (self.rows > FEWEST_ROWS) + [plain("CHAT  F7", "$muted")]
        rows = said.wrap(self.size.width)[len(heading) - self.rows :]
        return Content("\n").join([*heading, *rows])
