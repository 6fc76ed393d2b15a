"""Live standings beside the game."""

from humanize import ordinal
from textual.content import Content

from client.events.races import wording
from client.games.screen import GameScreen
from client.games.side_panel import SidePanel
from client.widgets.text import plain
from protocol.races import Race, Standing

MOST_ROWS = 12
BAR_FROM_WIDTH = 32


class RacePanel(SidePanel):
    """The leaders, as many as fit, and always your own row. Empty outside a race."""

    NARROW_ROWS = 1

    def __init__(self, game: GameScreen, latest: Race | None) -> None:
        super().__init__(game)
        self._race: Race | None = None
        if latest:
            self._show(latest)

    def on_mount(self) -> None:
        self.game.listen(Race, self._show)

    def _show(self, race: Race) -> None:
        # A tournament's rounds share their event: the first one seen under way is this room's.
        same = race.race == self._race.race if self._race else race.status == "playing"
        if same and race.you and race.event == self.game.state.event:
            self._race = race
            self.redraw()

    def rows_wanted(self) -> int:
        return 2 + min(self._race.racers, MOST_ROWS) if self._race else 0

    def render(self) -> Content:
        race = self._race
        if not race or not race.you:
            return Content()
        spacious = self.rows > 4 or self.rows == self.rows_wanted()
        room = self.rows - 1 - spacious
        rows = race.leaders[:room]
        if room and race.you not in rows:
            rows = [*rows[: room - 1], race.you]
        label = "FINAL" if race.status == "finished" else "RACE"
        heading = plain(f"{label}  ", "$muted") + plain(
            f"{ordinal(race.you.rank)} of {race.racers}", "bold"
        )
        lines = [heading, *(self._line(row, own=row == race.you) for row in rows)]
        return Content("\n").join([Content(), *lines] if spacious else lines)

    def _line(self, row: Standing, *, own: bool) -> Content:
        width = self.size.width
        done = "done" if row.done == row.out_of else f"{row.done}/{row.out_of}"
        bar = f" {wording.bar(row, 6)}" if width >= BAR_FROM_WIDTH else ""
        before, after = f"{row.rank:>2} ", f"{bar} {done:>5} {row.score:>3}"
        name = plain("You" if own else row.name).truncate(
            max(1, width - len(before + after)), ellipsis=True, pad=True
        )
        return plain(plain(before) + name + after, "bold $accent" if own else "")
