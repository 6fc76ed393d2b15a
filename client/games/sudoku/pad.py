"""Keys to click: the number pad, which counts the digits left to place, and the solver's tools."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from client.games.sudoku.controls import Mode
from client.widgets.text import plain

RIGHT_BUTTON = 3
# The screen's actions, with their keys.
TOOLS = {"undo": "u", "redo": "r", "light": "d", "colour": "c", "select": "s"}


class KeySize(NamedTuple):
    """A column parts the keys of a row, and `gap` lines part the rows."""

    width: int
    height: int
    gap: int
    per_row: int


class Key(NamedTuple):
    """`note` stands under the label, or beside it. `behind` is empty for a key with no use now."""

    name: str
    label: str
    note: str
    style: str = "bold"
    behind: str = "$bar"


class Keys(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Keys { height: auto; text-wrap: nowrap; }"

    @dataclass
    class Pressed(Message):
        keys: "Keys"
        name: str
        by_right_button: bool

    def __init__(self) -> None:
        super().__init__()
        self._keys: Sequence[Key] = ()
        self._key_size = KeySize(1, 1, 0, 1)
        self._hovered: str | None = None

    def show(self, keys: Sequence[Key], size: KeySize) -> None:
        self.display = bool(keys)
        if keys and (keys, size) != (self._keys, self._key_size):
            resized = (len(keys), size) != (len(self._keys), self._key_size)
            self._keys, self._key_size = keys, size
            self.refresh(layout=resized)

    def render(self) -> Content:
        keys, size = [self._lines(key) for key in self._keys], self._key_size
        rows = (keys[first : first + size.per_row] for first in range(0, len(keys), size.per_row))
        return Content("\n" * (size.gap + 1)).join(
            Content("\n").join(map(Content(" ").join, zip(*row, strict=True))) for row in rows
        )

    def _lines(self, key: Key) -> list[Content]:
        width = self._key_size.width
        if self._key_size.height == 1:
            label = f" {key.label}"
            lines = [
                plain(label, key.style) + plain(f"{key.note} ".rjust(width - len(label)), "$muted")
            ]
        else:
            lines = [
                plain(key.label.center(width), key.style),
                plain(key.note.center(width), "$muted"),
            ]
        behind = "$selected" if key.name == self._hovered and key.behind == "$bar" else key.behind
        return [plain(line, behind and f"on {behind}") for line in lines]

    def _name_at(self, event: events.MouseEvent) -> str | None:
        size = self._key_size
        row, column = event.y // (size.height + size.gap), event.x // (size.width + 1)
        place = size.per_row * row + column
        on_a_key = 0 <= column < size.per_row and 0 <= place < len(self._keys)
        return self._keys[place].name if on_a_key else None

    def _hover(self, name: str | None) -> None:
        if name != self._hovered:
            self._hovered = name
            self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._name_at(event))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if name := self._name_at(event):
            self.post_message(self.Pressed(self, name, event.button == RIGHT_BUTTON))


class NumberPad(Keys):
    def show_digits(self, grid: str, size: KeySize, mode: Mode, colours: Sequence[str]) -> None:
        keys = []
        for place, digit in enumerate("123456789"):
            left = 9 - grid.count(digit)
            if mode == "colour":
                behind = colours[place] if place < len(colours) else ""
                keys.append(Key(digit, digit if behind else " ", "", behind=behind))
            elif left:
                count = f"{left} left" if size.width > 6 else f"×{left}"
                keys.append(
                    Key(digit, digit, count, "bold" if mode == "digits" else "bold $accent")
                )
            else:
                keys.append(Key(digit, digit, "done" if size.width > 6 else "–", "$muted", ""))
        self.show(keys, size)


class ToolKeys(Keys):
    def show_tools(self, tools: Sequence[str], in_use: Sequence[str], size: KeySize) -> None:
        keys = [
            Key(
                tool,
                tool.capitalize(),
                TOOLS[tool],
                "bold underline $accent" if tool in in_use else "",
            )
            for tool in tools
        ]
        self.show(keys, size)
