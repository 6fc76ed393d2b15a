"""The player's place, opponent and wait, beside whatever game they are in."""

from textwrap import wrap

from textual.content import Content

from client.events.tournaments.places import TICK_SECONDS, Places, standing
from client.games.screen import PANEL_WIDTH, GameScreen
from client.games.side_panel import SidePanel
from client.widgets.text import plain

_WIDTH = PANEL_WIDTH - 1


class PlacePanel(SidePanel):
    """Empty unless the player is in a tournament."""

    def __init__(self, game: GameScreen, places: Places) -> None:
        super().__init__(game)
        self._places = places
        self._lines: list[Content] = []

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(TICK_SECONDS, self._tick)

    def rows_wanted(self) -> int:
        return len(self._lines)

    def render(self) -> Content:
        """With too few rows, the heading goes first."""
        return Content("\n").join(self._lines[-self.rows :] if self.rows else [])

    def _tick(self) -> None:
        if (lines := self._written()) != self._lines:
            self._lines = lines
            self.redraw()

    def _written(self) -> list[Content]:
        state = self.game.state
        received = self._places.current(state.event)
        if received is None or (state.event and self.game.playing and len(state.players) == 1):
            return []  # A race has a panel of its own.
        place = received.message
        title = f"ROUND {place.round} OF {place.rounds}" if place.round else "TOURNAMENT"
        lines = [Content(), plain(title, "$muted"), standing(place)]
        if place.opponent and not (state.event and self.game.playing):
            lines.append(plain("Next: ") + plain(place.opponent, "bold"))
        return lines + [plain(line) for line in wrap(received.waiting, _WIDTH)]
