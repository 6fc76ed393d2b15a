"""The number pad, which also counts how many of each digit are left to place."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from client.widgets.text import plain

RIGHT_BUTTON = 3


@dataclass(frozen=True)
class KeySize:
    width: int
    height: int
    gap: int  # Between rows.


TIGHT, PLAIN, TALL = KeySize(6, 1, 0), KeySize(6, 1, 1), KeySize(8, 2, 1)


class NumberPad(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "NumberPad { height: auto; text-wrap: nowrap; }"

    @dataclass
    class Pressed(Message):
        digit: str
        as_mark: bool

    def __init__(self) -> None:
        super().__init__()
        self._grid = ""
        self._pencil = False
        self._keys = PLAIN
        self._hovered: str | None = None

    def show(self, grid: str, keys: KeySize, *, pencil: bool) -> None:
        if (grid, keys, pencil) != (self._grid, self._keys, self._pencil):
            resized = keys != self._keys
            self._grid, self._keys, self._pencil = grid, keys, pencil
            self.refresh(layout=resized)

    def render(self) -> Content:
        rows = [
            Content("\n").join(map(Content(" ").join, zip(*map(self._key, digits), strict=True)))
            for digits in ("123", "456", "789")
        ]
        return Content("\n" * (self._keys.gap + 1)).join(rows)

    def _key(self, digit: str) -> list[Content]:
        left, width = 9 - self._grid.count(digit), self._keys.width
        style = "$muted" if not left else "bold $accent" if self._pencil else "bold"
        if self._keys.height == 1:
            lines = [plain(f" {digit}", style) + plain(f" ×{left} " if left else "  – ", "$muted")]
        else:
            count = f"{left} left" if left else "done"
            lines = [plain(digit.center(width), style), plain(count.center(width), "$muted")]
        behind = "" if not left else "on $selected" if digit == self._hovered else "on $bar"
        return [plain(line, behind) for line in lines]

    def _digit_at(self, event: events.MouseEvent) -> str | None:
        keys = self._keys
        row, column = event.y // (keys.height + keys.gap), event.x // (keys.width + 1)
        return str(3 * row + column + 1) if 0 <= row < 3 and 0 <= column < 3 else None

    def _hover(self, digit: str | None) -> None:
        if digit != self._hovered:
            self._hovered = digit
            self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._digit_at(event))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if digit := self._digit_at(event):
            self.post_message(self.Pressed(digit, event.button == RIGHT_BUTTON))
