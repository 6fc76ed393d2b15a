"""The player's place, opponent and wait, beside whatever game they are in."""

from textwrap import wrap

from textual.content import Content

from client.events.ticking import Ticker
from client.events.tournaments.places import Places, standing
from client.events.tournaments.wording import is_over
from client.games.screen import PANEL_WIDTH, GameScreen
from client.games.side_panel import SidePanel
from client.widgets.text import plain, shortened
from protocol.rooms import State

_WIDTH = PANEL_WIDTH - 1


class PlacePanel(SidePanel):
    """Empty unless the player is in a tournament."""

    NARROW_ROWS = 1

    def __init__(self, game: GameScreen, places: Places) -> None:
        super().__init__(game)
        self._places = places
        self._lines: list[Content] = []
        self._ticker = Ticker(self, self._tick)

    def on_mount(self) -> None:
        self._places.listeners.append(self._ticker)
        self.game.listen(State, lambda _: self._ticker())
        self._ticker()

    def on_unmount(self) -> None:
        self._places.listeners.remove(self._ticker)

    def on_resize(self) -> None:
        self._ticker()

    def rows_wanted(self) -> int:
        return len(self._lines)

    def render(self) -> Content:
        """With too few rows, the heading goes first."""
        return Content("\n").join(self._lines[-self.rows :] if self.rows else [])

    def _tick(self) -> int | None:
        if (lines := self._written()) != self._lines:
            self._lines = lines
            self.redraw()
        received = self._places.current(self.game.state.event)
        return received.left_ms if received and lines else None

    def _written(self) -> list[Content]:
        state = self.game.state
        received = self._places.current(state.event)
        if received is None or (state.event and self.game.playing and len(state.players) == 1):
            return []  # A race has a panel of its own.
        place = received.message
        if self.game.app.narrow:
            in_play = state.event and self.game.playing and received.left_ms is None
            if in_play or is_over(place.status):
                return [standing(place)]
            return [plain(received.waiting.split(". ")[-1])]
        has_rounds = place.round and place.rounds > 1
        title = f"ROUND {place.round} OF {place.rounds}" if has_rounds else "TOURNAMENT"
        lines = [Content(), plain(title, "$muted"), standing(place)]
        if place.opponent and not (state.event and self.game.playing):
            lines.append(plain("Next: ") + plain(shortened(place.opponent, _WIDTH - 6), "bold"))
        return lines + [plain(line) for line in wrap(received.waiting, _WIDTH)]
