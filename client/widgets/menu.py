"""A list to choose from, by number key, arrows or mouse."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from client.widgets.look import ThemedApp
from client.widgets.text import plain
from protocol.text import printable

NUMBER_KEYS = "1234567890"
NO_KEY = " "
_INDENT = "    "
_MOST_NOTE_ROWS = 2


@dataclass(frozen=True)
class Item:
    """`value` is what choosing it gives. `note` is shown beside the label.

    An item with a `key` is chosen by that, and takes no number. `NO_KEY` gives it neither.
    """

    label: str
    value: Any
    note: str = ""
    enabled: bool = True
    key: str = ""


@dataclass(frozen=True)
class Heading:
    """Starts a group. With no text it is only a gap."""

    text: str = ""


@dataclass(frozen=True)
class Remark:
    """A line that is only read."""

    text: str


Entry = Item | Heading | Remark


class Menu(OptionList):
    """Posts `Menu.Chosen`. The first ten items have number keys.

    For a finger, or with the class `tall`, an item is two rows high. In a narrow window its note
    is beneath its label. If `is_spaced`, a blank row follows each item.
    """

    app: ThemedApp

    BINDINGS = [
        Binding("down", "cursor_down", "Move", key_display="↑↓"),
        Binding("enter", "select", "Choose", tooltip="Choose; or press its key, or click"),
    ]

    @dataclass
    class Chosen(Message):
        menu: "Menu"
        value: Any

    def __init__(self, entries: Sequence[Entry] = (), *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False, compact=True)
        self._items: dict[int, Item] = {}
        self._keys: dict[str, int] = {}
        self._narrow_width: int | None = None
        self._is_tall = False
        self.is_spaced = False
        self.show(entries)

    @property
    def current(self) -> Any:
        """The highlighted item's value, or None."""
        item = self._items.get(-1 if self.highlighted is None else self.highlighted)
        return item.value if item else None

    def show(self, entries: Sequence[Entry]) -> None:
        """Replace the entries. The highlight stays on its value, or else on its place."""
        value, place = self.current, self.highlighted or 0
        self.entries, scrolled = entries, self.scroll_y
        numbers = iter(NUMBER_KEYS)
        items = [entry for entry in entries if isinstance(entry, Item)]
        width = max((plain(item.label).cell_length for item in items if item.note), default=0)
        self._items, self._keys = {}, {}
        options: list[Option] = []
        for entry in entries:
            if isinstance(entry, Item):
                self._items[len(options)] = entry
                key = entry.key or next(numbers, NO_KEY)
                self._keys[key] = len(options)
                prompt = self._prompt(entry, key, width)
                options.append(Option(prompt, disabled=not entry.enabled))
                if self.is_spaced and not self._is_tall:
                    options.append(Option(" ", disabled=True))
            elif isinstance(entry, Remark):
                options.append(Option(self._indented(plain(entry.text)), disabled=True))
            else:
                if options:
                    options.append(Option(" ", disabled=True))
                if entry.text:
                    options.append(Option(plain(f" {entry.text.upper()}"), disabled=True))
        self.set_options(options)
        usable = [index for index, item in self._items.items() if item.enabled]
        self.highlighted = min(
            usable, key=lambda i: (self._items[i].value != value, abs(i - place)), default=None
        )
        if scrolled and self.current == value:
            self.scroll_to(y=scrolled, animate=False, immediate=True)

    def _prompt(self, item: Item, key: str, label_width: int) -> Content:
        label, note = plain(printable(item.label)), plain(printable(item.note), "$muted")
        prompt = Content(f" {key}  ") + label
        if self._narrow_width and not item.note and prompt.cell_length >= self._narrow_width:
            return Content(f" {key}  ") + self._indented(label)[len(_INDENT) :]
        if self._narrow_width:
            return prompt + "\n" + self._indented(note)
        if item.note:
            prompt += " " * (label_width - label.cell_length + 3) + note
        return prompt + (" \n " if self._is_tall else " ")

    def _indented(self, text: Content) -> Content:
        lines = [text]
        if self._narrow_width and text:
            lines = text.wrap(max(self._narrow_width - len(_INDENT) - 1, 1))
            if len(lines) > _MOST_NOTE_ROWS:
                last = _MOST_NOTE_ROWS - 1
                lines[last:] = [Content(" ").join(line.rstrip() for line in lines[last:])]
        return Content("\n").join(Content(_INDENT) + line.rstrip() for line in lines)

    def on_mount(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        width = (self.size.width or self.app.size.width) if self.app.narrow else None
        is_tall = self.app.for_fingers or self.has_class("tall")
        if (width, is_tall) != (self._narrow_width, self._is_tall):
            self._narrow_width, self._is_tall = width, is_tall
            self.show(self.entries)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # It never scrolls sideways, and these would hide the page's own arrows from the key row.
        return action not in ("scroll_left", "scroll_right")

    def highlight(self, value: object) -> None:
        for index, item in self._items.items():
            if item.value == value and item.enabled:
                self.highlighted = index

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        first = next(iter(line), None)
        option = first.style.meta.get("option") if first and first.style else None
        if self.has_focus and option is not None and option == self.highlighted:
            # The note's own colour could not be read on the highlight.
            ink = self.get_component_rich_style("option-list--option-highlighted").color
            return Strip(Segment.apply_style(line, post_style=Style(color=ink)), line.cell_length)
        return line

    def on_key(self, event: events.Key) -> None:
        index = self._keys.get(event.key)
        if index is not None and self._items[index].enabled:
            event.stop()
            self.highlighted = index
            self.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if item := self._items.get(event.option_index):
            self.post_message(self.Chosen(self, item.value))
