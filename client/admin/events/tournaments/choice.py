"""A row of a form that steps through a few values."""

from collections.abc import Mapping
from typing import Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from client.widgets.text import plain

LABEL_COLUMNS = 20


class Choice(Widget, can_focus=True):
    """`options` maps each value to its name. Posts `Changed`."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Choice { height: 1; }"
    BINDINGS = [
        Binding("right,space", "step(1)", "Change", key_display="←→"),
        Binding("left", "step(-1)", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(self, label: str, options: Mapping[Any, str], value: Any = None) -> None:
        super().__init__()
        self._label = label
        self.value = value
        self.offer(options)

    def offer(self, options: Mapping[Any, str]) -> None:
        """The value stays if it is still on offer."""
        self._options = options
        if self.value not in options:
            self.value = next(iter(options))
        self.refresh()

    def action_step(self, by: int) -> None:
        values = list(self._options)
        self.value = values[(values.index(self.value) + by) % len(values)]
        self.refresh()
        self.post_message(self.Changed())

    def on_click(self, event: events.Click) -> None:
        if event.x >= LABEL_COLUMNS:
            self.action_step(-1 if event.x < LABEL_COLUMNS + 3 else 1)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def render(self) -> Content:
        name = plain(self._options[self.value]).truncate(
            self.size.width - LABEL_COLUMNS - 6, pad=True
        )
        style = "$on-accent on $accent" if self.has_focus else "on $bar"
        return plain(self._label.ljust(LABEL_COLUMNS), "$muted") + plain(
            " ‹ " + name + " › ", style
        )
