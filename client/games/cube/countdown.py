"""The time that a player has left."""

from textual.content import Content
from textual.widget import Widget

from client.widgets.big_letters import big_letters
from client.widgets.look import ThemedApp
from client.widgets.text import clock_text, plain
from protocol.cube import CubeView

_LOW_TIME_MS = 20_000


def times_left(view: CubeView, now_ms: int) -> list[int]:
    """By seat, or nothing in a game with no clock. `now_ms` is the time on the room's clock."""
    clock = view["clock"]
    left_ms = list(clock["left_ms"]) if clock else []
    if clock and clock["since_ms"] is not None:
        left_ms[len(view["moves"]) % 2] -= now_ms - clock["since_ms"]
    return left_ms


def has_big_clocks(app: ThemedApp) -> bool:
    return app.shape == "large" and not app.look.ascii


class Countdown(Widget):
    """Apart from its panel, so that a tick redraws nothing else."""

    app: ThemedApp

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Countdown { width: 6; height: 1; color: $muted; text-align: right; display: none; }
    Countdown.hours { width: 8; }
    Countdown.running { color: $accent; text-style: bold; }
    Countdown.low { color: $bad; }
    Countdown.big { width: 100%; height: 6; border: round $line; }
    Countdown.big, Countdown.big.running { text-align: left; text-style: none; }
    Countdown.big.running { border: heavy $accent; }
    Countdown.big.running.low { border: heavy $bad; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._text = ""

    def show(self, left_ms: int, running: bool) -> None:
        # Rounded up, so that 0:00 means the time is up.
        text = clock_text(left_ms + 999)
        self.display = True
        classes = {"big": has_big_clocks(self.app), "running": running}
        classes |= {"low": left_ms < _LOW_TIME_MS, "hours": text.count(":") > 1}
        for name, wanted in classes.items():
            self.set_class(wanted, name)
        if text != self._text:
            self._text = text
            self.refresh()

    def render(self) -> Content:
        width = self.size.width
        lines = self.has_class("big") and big_letters([(sign, "") for sign in self._text], width)
        if not lines:
            return plain(self._text)
        margin = " " * ((width - lines[0].cell_length) // 2)
        return Content("\n").join(margin + line for line in lines[1:-1])
