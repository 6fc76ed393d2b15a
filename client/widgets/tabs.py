"""A row of choices, of which one is current."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.widget import Widget

from client.widgets.look import ThemedApp
from client.widgets.text import plain, shortened


class TabRow(Widget):
    """Posts `TabRow.Changed`. It takes no focus: its page binds keys to `step`.

    Tabs that don't fit go on to further lines.
    """

    app: ThemedApp

    ALLOW_SELECT = False
    DEFAULT_CSS = "TabRow { height: auto; text-wrap: nowrap; }"

    @dataclass
    class Changed(Message):
        tabs: "TabRow"

    def __init__(self, titles: Sequence[str] = ()) -> None:
        super().__init__()
        self.show(titles)

    def show(self, titles: Sequence[str]) -> None:
        self.index = 0
        self._titles = list(titles)
        self.refresh(layout=True)

    def select(self, index: int) -> None:
        self.index = index
        self.refresh()
        self.post_message(self.Changed(self))

    def step(self, by: int) -> None:
        self.select((self.index + by) % len(self._titles))

    def _tabs(self, width: int) -> list[tuple[Content, Region]]:
        rows = 2 if self.app.for_fingers else 1
        tabs, x, y = [], 0, 0
        for title in self._titles:
            label = plain(f" {shortened(title, max(width - 2, 1))} ")
            if x > 0 and x + label.cell_length > width:
                x, y = 0, y + rows
            tabs.append((label, Region(x, y, label.cell_length, rows)))
            x += label.cell_length
        return tabs

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max((region.bottom for _, region in self._tabs(width)), default=1)

    def render(self) -> Content:
        lines: dict[int, Content] = {}
        for index, (label, region) in enumerate(self._tabs(self.size.width)):
            style = "$on-accent on $accent" if index == self.index else ""
            for y in region.line_range:
                text = label if y == region.y else " " * region.width
                lines[y] = lines.get(y, Content()) + plain(text, style)
        return Content("\n").join(lines.values())

    def on_click(self, event: events.Click) -> None:
        for index, (_, region) in enumerate(self._tabs(self.size.width)):
            if region.contains_point(event.offset - self.gutter.top_left):
                self.select(index)
