"""Beside the board: the players with their clocks, and the moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from client.games.cube.colours import colours_for
from client.games.screen import PANEL_WIDTH
from client.widgets.look import ThemedApp
from client.widgets.text import clock_text, plain
from protocol.cube import SIDES, CubeView

_LOW_TIME_MS = 20_000
_NUMBER_WIDTH, _MOVE_WIDTH = 4, 8


class Players(Widget):
    app: ThemedApp

    DEFAULT_CSS = "Players { height: 4; margin-bottom: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Sequence[str], str | None, Sequence[int] | None] = (("", ""), None, None)

    def show(
        self, names: Sequence[str], to_move: str | None, left_ms: Sequence[int] | None
    ) -> None:
        if (names, to_move, left_ms) != self._shown:
            self._shown = names, to_move, left_ms
            self.refresh()

    def show_game(self, names: Sequence[str], view: CubeView, playing: bool, now_ms: int) -> None:
        """`now_ms` is the time on the room's clock."""
        clock = view["clock"]
        left_ms = list(clock["left_ms"]) if clock else []
        if clock and clock["since_ms"] is not None:
            left_ms[len(view["moves"]) % 2] -= now_ms - clock["since_ms"]
        self.show(names, view["to_move"] if playing else None, left_ms)

    def render(self) -> Content:
        return Content("\n").join(
            [plain("PLAYERS", "$muted"), self._row(0), plain(""), self._row(1)]
        )

    def _row(self, seat: int) -> Content:
        names, to_move, left_ms = self._shown
        colours = colours_for(self.app.look)
        moving = to_move == SIDES[seat]
        tile = plain(f" {SIDES[seat]} ", f"{colours.ink} on {colours.tiles[seat][0]}")
        pointer = plain(" ←" if moving else "", "$accent")
        clock = plain("")
        if left_ms:
            tone = "$bad" if left_ms[seat] < _LOW_TIME_MS else "$accent" if moving else "$muted"
            # Rounded up, so that 0:00 means the time is up.
            clock = plain(f" {clock_text(left_ms[seat] + 999)}", f"bold {tone}" if moving else tone)
        room = PANEL_WIDTH - 5 - clock.cell_length
        name = plain(names[seat], "bold" if moving else "").truncate(room - 2, ellipsis=True)
        return tile + " " + (name + pointer).truncate(room, pad=True) + clock


class Moves(Widget):
    """The moves around the current one. A click on one posts `Moves.Chosen`."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Moves { height: 7; }"

    @dataclass
    class Chosen(Message):
        plies: int

    def __init__(self) -> None:
        super().__init__()
        self._moves: Sequence[str] = ()
        self._plies = 0
        self._signs: Mapping[int, str] = {}

    def show(
        self, moves: Sequence[str], plies: int, signs: Mapping[int, str] | None = None
    ) -> None:
        """`plies` moves are on the board. `signs` are written after moves, by ply."""
        self._moves, self._plies, self._signs = moves, plies, signs or {}
        self.refresh()

    def fit(self, roomy: bool) -> None:
        self.styles.height = 17 if roomy else 7

    def render(self) -> Content:
        rows = [plain("MOVES", "$muted")]
        for row in self._rows():
            number = plain(f"{row + 1}.".rjust(_NUMBER_WIDTH - 1) + " ", "$muted")
            rows.append(number + self._move(2 * row) + self._move(2 * row + 1))
        return Content("\n").join(rows)

    def on_click(self, event: events.Click) -> None:
        rows = self._rows()
        if 1 <= event.y <= len(rows):
            second = event.x >= _NUMBER_WIDTH + _MOVE_WIDTH
            self.post_message(self.Chosen(2 * rows[event.y - 1] + second + 1))

    def _rows(self) -> range:
        count, room = (len(self._moves) + 1) // 2, self.size.height - 1
        first = max(0, min((self._plies - 1) // 2 - room // 2, count - room))
        return range(first, min(count, first + room))

    def _move(self, ply: int) -> Content:
        if ply >= len(self._moves):
            return plain("")
        move = plain(self._moves[ply], "bold underline $accent" if ply == self._plies - 1 else "")
        return (move + plain(self._signs.get(ply, ""), "bold $bad")).truncate(_MOVE_WIDTH, pad=True)
