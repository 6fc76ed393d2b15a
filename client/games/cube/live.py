"""A game of the cube on the projector."""

import time
from typing import cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from client.games.cube import wording
from client.games.cube.board import CubeBoard
from client.games.cube.countdown import times_left
from client.games.cube.frame import panel_width
from client.games.cube.panel import Players
from client.games.cube.picture import position
from client.games.screen import LiveBoard
from client.widgets.text import plain
from protocol.cube import CubeView
from protocol.rooms import State

TICK_SECONDS = 0.25


class LiveCube(LiveBoard):
    DEFAULT_CSS = """
    LiveCube { height: 100%; align: center middle; }
    LiveCube > Vertical { height: 100%; margin-left: 1; align-vertical: middle; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._board = CubeBoard(keys=False)
        self._players = Players()
        self._outcome = Static()
        self._state: State | None = None
        self._received = 0.0

    def compose(self) -> ComposeResult:
        yield self._board
        yield Vertical(self._players, self._outcome)

    def on_mount(self) -> None:
        self.set_interval(TICK_SECONDS, self._tick)

    def on_resize(self) -> None:
        self._board.fit()
        self._players.fit()
        self.query_one(Vertical).styles.width = panel_width(self._board.app)

    def show(self, state: State) -> None:
        self._state, self._received = state, time.monotonic()
        view, names = cast(CubeView, state.view), wording.names(state.players)
        self._board.show(position(view["moves"]))
        outcome = view["winner"] and wording.result(view["winner"], view["ending"], names, None)
        self._outcome.update(plain(outcome or state.cancelled or "", "bold"))
        self._tick()

    def _tick(self) -> None:
        if not (state := self._state):
            return
        view, playing = cast(CubeView, state.view), state.status == "playing"
        passed_ms = int(1000 * (time.monotonic() - self._received)) if playing else 0
        to_move = view["to_move"] if playing else None
        self._players.show(wording.names(state.players), to_move)
        self._players.show_clocks(times_left(view, state.elapsed_ms + passed_ms), to_move)
