"""Redrawing a countdown once a second, and only while there is one."""

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget


class Ticker:
    """Call it whenever what is shown changes. `draw` returns the milliseconds left, or None."""

    def __init__(self, widget: Widget, draw: Callable[[], int | None]) -> None:
        self._widget = widget
        self._draw = draw
        self._timer: Timer | None = None

    def __call__(self) -> None:
        if self._timer:
            self._timer.stop()
        left_ms = self._draw()
        self._timer = (
            self._widget.set_timer((left_ms % 1000 + 10) / 1000, self) if left_ms else None
        )
