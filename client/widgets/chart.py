"""A small bar chart."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from client.widgets.look import ThemedApp
from client.widgets.text import blocks, plain

_WIDEST_BAR = 3
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_ASCII_EIGHTHS = " ___====#"


class Chart(Widget):
    """As many of the latest values as fit, the oldest on the left."""

    app: ThemedApp

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._values: Sequence[int] = ()
        self._from_zero = True

    def show(self, values: Sequence[int], *, from_zero: bool = True) -> None:
        self._values, self._from_zero = values, from_zero
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        if not self._values or height < 1:
            return Content("")
        margin = max(len(str(value)) for value in self._values)
        columns = max(width - margin - 2, 1)
        values = self._values[-columns:]
        pitch = min((columns + 1) // len(values), _WIDEST_BAR + 1)
        gap, bar_width = " " if pitch > 1 else "", max(pitch - 1, 1)
        low = min(0, *values) if self._from_zero else min(values)
        high = max(values)
        # The lowest value keeps a sliver, so that every game can be seen.
        bars = [1 + (value - low) * (8 * height - 1) // max(high - low, 1) for value in values]
        steps = _ASCII_EIGHTHS if self.app.look.ascii else _EIGHTHS
        lines = []
        for row in reversed(range(height)):
            label = low if row == 0 else high if row == height - 1 and high > low else ""
            drawn = gap.join(steps[min(max(bar - 8 * row, 0), 8)] * bar_width for bar in bars)
            lines.append(plain(f"{label:>{margin}} │", "$muted") + blocks(drawn, "$info"))
        return Content("\n").join(lines)
