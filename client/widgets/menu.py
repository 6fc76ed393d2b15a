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

from client.widgets.text import plain
from protocol.text import printable

NUMBER_KEYS = "1234567890"


@dataclass(frozen=True)
class Item:
    """`value` is what choosing it gives. `note` is shown beside the label."""

    label: str
    value: Any
    note: str = ""
    enabled: bool = True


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
    """Posts `Menu.Chosen`. The first ten items have number keys."""

    BINDINGS = [
        Binding("down", "cursor_down", "Move", key_display="↑↓"),
        Binding("enter", "select", "Choose", tooltip="Choose; or press its number, or click"),
    ]

    @dataclass
    class Chosen(Message):
        menu: "Menu"
        value: Any

    def __init__(self, entries: Sequence[Entry] = (), *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False, compact=True)
        self._items: dict[int, Item] = {}
        self.show(entries)

    @property
    def current(self) -> Any:
        """The highlighted item's value, or None."""
        item = self._items.get(-1 if self.highlighted is None else self.highlighted)
        return item.value if item else None

    def show(self, entries: Sequence[Entry]) -> None:
        """Replace the entries. The highlight stays on its value, or else on its place."""
        value, place = self.current, self.highlighted or 0
        items = [entry for entry in entries if isinstance(entry, Item)]
        width = max((plain(item.label).cell_length for item in items if item.note), default=0)
        self._items = {}
        options: list[Option] = []
        for entry in entries:
            if isinstance(entry, Item):
                self._items[len(options)] = entry
                prompt = _prompt(entry, NUMBER_KEYS[len(self._items) - 1 :][:1], width)
                options.append(Option(prompt, disabled=not entry.enabled))
            elif isinstance(entry, Remark):
                options.append(Option(plain(f"    {entry.text}"), disabled=True))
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

    def highlight(self, value: object) -> None:
        for index, item in self._items.items():
            if item.value == value and item.enabled:
                self.highlighted = index

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.has_focus and y + self.scroll_offset.y == self.highlighted:
            # The note's own colour could not be read on the highlight.
            ink = self.get_component_rich_style("option-list--option-highlighted").color
            return Strip(Segment.apply_style(line, post_style=Style(color=ink)), line.cell_length)
        return line

    def on_key(self, event: events.Key) -> None:
        index = dict(zip(NUMBER_KEYS, self._items, strict=False)).get(event.key)
        if index is not None and self._items[index].enabled:
            event.stop()
            self.highlighted = index
            self.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if item := self._items.get(event.option_index):
            self.post_message(self.Chosen(self, item.value))


def _prompt(item: Item, key: str, width: int) -> Content:
    label = plain(printable(item.label))
    prompt = Content(f" {key or ' '}  ") + label
    if item.note:
        prompt += " " * (width - label.cell_length + 3) + plain(printable(item.note), "$muted")
    return prompt + " "
