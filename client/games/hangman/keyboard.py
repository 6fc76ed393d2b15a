"""The book's letters, to be clicked, showing which have been tried."""

from collections.abc import Collection
from dataclasses import dataclass

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from client.games.hangman.wording import capital
from client.widgets.look import ThemedApp

_ROOMY_WIDTH = 78


class Keyboard(Widget):
    app: ThemedApp

    ALLOW_SELECT = False
    DEFAULT_CSS = "Keyboard { height: auto; }"

    @dataclass
    class Pressed(Message):
        letter: str

    alphabet = reactive("", layout=True)
    hits: reactive[Collection[str]] = reactive(())
    misses: reactive[Collection[str]] = reactive(())
    hovered = reactive("")

    def _lines(self, width: int) -> tuple[list[str], int]:
        """The letters on each line, and the columns that one key takes."""
        is_roomy = width >= _ROOMY_WIDTH and self.screen.has_class("roomy")
        pitch = 6 if is_roomy else 4
        count = -(-len(self.alphabet) // max(1, width // pitch))
        each = -(-len(self.alphabet) // count) if count else 1
        rows = [self.alphabet[n : n + each] for n in range(0, len(self.alphabet), each)]
        return "\n\n".join(rows).split("\n") if is_roomy else rows, pitch

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width)[0])

    def render_line(self, y: int) -> Strip:
        lines, pitch = self._lines(self.size.width)
        letters = lines[y] if y < len(lines) else ""
        page = Style(bgcolor=self.app.look.palette.page)
        segments = [Segment(" " * self._margin(letters, pitch), page)]
        for letter in letters:
            face, style = self._key(letter)
            face = set_cell_size(" " * (pitch // 2 - 2) + face, pitch - 1)
            segments += [Segment(face, page + style), Segment(" ", page)]
        return Strip(segments).extend_cell_length(self.size.width, page)

    def _margin(self, letters: str, pitch: int) -> int:
        return (self.size.width - len(letters) * pitch + 1) // 2

    def _key(self, letter: str) -> tuple[str, Style]:
        colours = self.app.look.palette
        if letter in self.hits:
            return f"[{capital(letter)}]", Style(color=colours.good, bold=True)
        if letter in self.misses:
            return " - ", Style(color=colours.bad)
        if letter == self.hovered:
            return f" {capital(letter)} ", Style(color=colours.on_accent, bgcolor=colours.accent)
        return f" {capital(letter)} ", Style(color=colours.ink, bgcolor=colours.selected)

    def _letter_at(self, offset: Offset) -> str:
        lines, pitch = self._lines(self.size.width)
        letters = lines[offset.y] if 0 <= offset.y < len(lines) else ""
        index, column = divmod(offset.x - self._margin(letters, pitch), pitch)
        return letters[index] if 0 <= index < len(letters) and column < pitch - 1 else ""

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = self._letter_at(event.offset)

    def on_leave(self) -> None:
        self.hovered = ""

    def on_click(self, event: events.Click) -> None:
        letter = self._letter_at(event.offset)
        if letter and letter not in self.hits and letter not in self.misses:
            self.post_message(self.Pressed(letter))
