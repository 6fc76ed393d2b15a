"""A small picture in the palette's colours, which can be clicked."""

from dataclasses import dataclass

from rich.style import Style
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from client.widgets.look import ThemedApp
from client.widgets.pixels import half_blocks
from client.widgets.text import plain

_ROLES = {"#": "muted", "l": "line", "w": "ink", "a": "accent", "b": "info", "g": "good"}


class Emblem(Widget):
    """`art` is up to 26 by 22 pixels, each a key of `_ROLES` or else a dot."""

    app: ThemedApp

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Emblem { width: 1fr; height: 13; border: round $line; }
    Emblem { border-title-align: center; border-title-color: $muted; }
    Emblem.current { border: heavy $accent; border-title-color: $accent; }
    """

    @dataclass
    class Clicked(Message):
        value: str

    def __init__(self, title: str, art: str, value: str) -> None:
        super().__init__()
        self.border_title = plain(title)
        self.value = value
        self._rows = art.splitlines()

    def render_line(self, y: int) -> Strip:
        palette, width = self.app.look.palette, self.size.width
        colours = {sign: getattr(palette, role) for sign, role in _ROLES.items()}
        pixels = [
            [colours.get(sign, palette.page) for sign in row.center(width, ".")]
            for row in self._rows[2 * y : 2 * y + 2]
        ]
        if not pixels:
            return Strip.blank(width, Style(bgcolor=palette.page))
        return half_blocks(pixels, palette.page)[0].crop(0, width)

    def on_click(self) -> None:
        self.post_message(self.Clicked(self.value))
