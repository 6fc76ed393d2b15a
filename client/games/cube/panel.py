"""Beside the board: the players with their clocks, and the moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from client.games.cube.colours import colours_for
from client.games.cube.countdown import Countdown, has_big_clocks
from client.games.history import with_rating
from client.widgets.look import ThemedApp
from client.widgets.text import plain
from protocol.cube import SIDES

_NUMBER_WIDTH, _MOVE_WIDTH = 4, 8
_ROOMY_HEIGHT = 39


def tile(side: str, app: ThemedApp) -> Content:
    colours = colours_for(app.look)
    return plain(f" {side} ", f"{colours.ink} on {colours.tiles[side == 'X'][0]}")


class _Name(Widget):
    app: ThemedApp

    DEFAULT_CSS = "_Name { width: 1fr; height: auto; }"

    def __init__(self, side: str) -> None:
        super().__init__()
        self._side = side
        self._shown: tuple[str, int | None, bool] = ("", None, False)

    def show(self, name: str, rating: int | None, moving: bool) -> None:
        if (name, rating, moving) != self._shown:
            self.refresh(layout=rating != self._shown[1])
            self._shown = name, rating, moving

    def render(self) -> Content:
        name, rating, moving = self._shown
        # The usual panel is too narrow for a name, a rating and a clock in one row.
        beneath = self.app.shape == "usual" and rating is not None
        named = with_rating(name, None if beneath else rating, self.size.width - 6)
        return Content.assemble(
            tile(self._side, self.app),
            plain(f" {named}", "bold" if moving else ""),
            plain(" ←" if moving else "", "$accent"),
            plain(f"\n    {rating}" if beneath else "", "$muted"),
        )


class Players(Container):
    """Its screen calls `fit` when the window changes."""

    app: ThemedApp

    DEFAULT_CSS = """
    Players { height: auto; }
    Players > Static { color: $muted; }
    Players > .seat { layout: horizontal; height: auto; margin-bottom: 1; }
    Players.tall > .seat { layout: vertical; }
    Players.phone > Static { display: none; }
    Players.phone > .seat { margin: 0; }
    Players.abreast { layout: horizontal; }
    Players.abreast > .seat { width: 1fr; padding-right: 3; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._names = [_Name(side) for side in SIDES]
        self._clocks = [Countdown() for _ in SIDES]

    def compose(self) -> ComposeResult:
        yield Static("PLAYERS")
        for name, clock in zip(self._names, self._clocks, strict=True):
            yield Container(name, clock, classes="seat")

    def fit(self) -> None:
        app = self.app
        self.set_class(has_big_clocks(app), "tall")
        self.set_class(app.narrow or app.short, "phone")
        self.set_class(app.short, "abreast")

    def show(
        self,
        names: Sequence[str],
        to_move: str | None,
        ratings: Sequence[int | None] = (None, None),
    ) -> None:
        for widget, side, name, rating in zip(self._names, SIDES, names, ratings, strict=True):
            widget.show(name, rating, side == to_move)

    def show_clocks(self, left_ms: Sequence[int], to_move: str | None) -> None:
        for seat, clock in enumerate(self._clocks):
            if left_ms:
                clock.show(left_ms[seat], SIDES[seat] == to_move)
            else:
                clock.display = False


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

    def fit(self) -> None:
        self.styles.height = 13 if self.app.size.height >= _ROOMY_HEIGHT else 7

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
