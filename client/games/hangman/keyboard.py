"""The book's letters, to be clicked, showing which have been tried."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from client.widgets.look import ThemedApp

_ROOMY_WIDTH = 78


class _Keys(NamedTuple):
    """The letters of each row, and the columns and lines that one key takes."""

    rows: list[str]
    width: int
    height: int


class Keyboard(Widget):
    """A key is two lines high if that fits in `most_lines`. A lower one is easily missed."""

    app: ThemedApp

    ALLOW_SELECT = False
    DEFAULT_CSS = "Keyboard { height: auto; }"

    @dataclass
    class Pressed(Message):
        letter: str
        is_small: bool

    labels: reactive[Mapping[str, str]] = reactive({}, layout=True)
    most_lines = reactive(4, layout=True)
    hits: reactive[Collection[str]] = reactive(())
    misses: reactive[Collection[str]] = reactive(())
    hovered = reactive("")
    selected = reactive("")

    def _keys(self, width: int) -> _Keys:
        alphabet, pitch = "".join(self.labels), 6 if width >= _ROOMY_WIDTH else 4
        count = -(-len(alphabet) // max(1, width // pitch))
        each = -(-len(alphabet) // count) if count else 1
        rows = [alphabet[n : n + each] for n in range(0, len(alphabet), each)]
        return _Keys(rows, pitch, 2 if 2 * len(rows) <= self.most_lines else 1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        keys = self._keys(width)
        return len(keys.rows) * keys.height

    def render_line(self, y: int) -> Strip:
        keys = self._keys(self.size.width)
        row, line = divmod(y, keys.height)
        letters = keys.rows[row] if row < len(keys.rows) else ""
        page = Style(bgcolor=self.app.look.palette.page)
        segments = [Segment(" " * self._margin(letters, keys), page)]
        for letter in letters:
            face, style = self._key(letter)
            face = set_cell_size(" " * (keys.width // 2 - 2) + face, keys.width - 1)
            if line:
                # Half a line more of the key, and half of a gap.
                edge = "▀" if style.bgcolor and not self.app.look.ascii else " "
                face, style = edge * (keys.width - 1), Style(color=style.bgcolor)
            segments += [Segment(face, page + style), Segment(" ", page)]
        return Strip(segments).adjust_cell_length(self.size.width, page)

    def _margin(self, letters: str, keys: _Keys) -> int:
        return (self.size.width - len(letters) * keys.width + 1) // 2

    def _key(self, letter: str) -> tuple[str, Style]:
        colours, label = self.app.look.palette, self.labels[letter]
        if letter in self.hits:
            return f"[{label}]", Style(color=colours.good, bold=True)
        if letter in self.misses:
            return " - ", Style(color=colours.bad)
        if letter in (self.hovered, self.selected):
            return f" {label} ", Style(color=colours.on_accent, bgcolor=colours.accent)
        return f" {label} ", Style(color=colours.ink, bgcolor=colours.selected)

    def _letter_at(self, offset: Offset) -> str:
        keys = self._keys(self.size.width)
        row = offset.y // keys.height
        letters = keys.rows[row] if 0 <= row < len(keys.rows) else ""
        index = (offset.x - self._margin(letters, keys)) // keys.width
        return letters[index] if 0 <= index < len(letters) else ""

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = self._letter_at(event.offset)

    def on_leave(self) -> None:
        self.hovered = ""

    def on_click(self, event: events.Click) -> None:
        letter = self._letter_at(event.offset)
        if letter and letter not in self.hits and letter not in self.misses:
            self.hovered = ""  # A finger that is lifted sends no leave.
            self.post_message(self.Pressed(letter, self._keys(self.size.width).height == 1))
