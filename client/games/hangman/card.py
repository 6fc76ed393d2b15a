"""What a win earns: each sense of the word, its picture as large as there is room for."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from client.games.hangman.picture import GAP, drawn
from client.widgets.look import Palette, ThemedApp

# In pixels, two to a row.
SMALLEST_SIDE, LARGEST_SIDE = 10, 72

# Down to this size, the senses are parted by a blank row.
_SMALLEST_WITH_GAPS = 14
_NARROWEST_TEXT = 15
_WIDEST_TEXT = 60
_TEXT_GAP = 2


class Sense(NamedTuple):
    pictures: tuple[bytes, ...]
    text: str


class Layout(NamedTuple):
    """The text stands `beside` the pictures, or else under them. `gap` rows part the senses."""

    side: int
    beside: bool
    gap: int


class MeaningCard(Widget):
    """Goes in a container that scrolls. A click enlarges one sense, and another shows them all."""

    app: ThemedApp

    ALLOW_SELECT = False
    DEFAULT_CSS = "MeaningCard { height: auto; }"

    senses: reactive[tuple[Sense, ...]] = reactive((), layout=True)
    enlarged: reactive[int | None] = reactive(None, layout=True)

    _room = 0

    def watch_senses(self) -> None:
        self.enlarged = None

    def enlarge_next(self, step: int) -> None:
        turns = [None, *range(len(self.senses))]
        self.enlarged = turns[(turns.index(self.enlarged) + step) % len(turns)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._room = container.height
        return sum(map(len, self._blocks(width)))

    def render_line(self, y: int) -> Strip:
        for block in self._blocks(self.size.width):
            if y < len(block):
                return block[y]
            y -= len(block)
        return Strip.blank(self.size.width, Style(bgcolor=self.app.look.palette.page))

    def on_click(self, event: events.Click) -> None:
        if self.enlarged is None and len(self.senses) > 1:
            ends = accumulate(map(len, self._blocks(self.size.width)))
            self.enlarged = next((n for n, end in enumerate(ends) if event.y < end), None)
        else:
            self.enlarged = None

    def _blocks(self, width: int) -> list[list[Strip]]:
        shown = self.senses if self.enlarged is None else (self.senses[self.enlarged],)
        return _blocks(shown, width, self._room, self.app.look.palette)


def layout_for(senses: Sequence[Sense], width: int, height: int) -> Layout:
    """The largest pictures that fit; failing that, the layout that needs the least scrolling."""
    narrowest = _NARROWEST_TEXT if len(senses) > 1 else 2 * _NARROWEST_TEXT
    layouts = [
        Layout(side, beside, gap)
        for side in range(LARGEST_SIDE, SMALLEST_SIDE - 1, -2)
        for beside in (False, True)
        for gap in ((1,) if side >= _SMALLEST_WITH_GAPS else (1, 0))
        if _pictures_width(senses, side) + (_TEXT_GAP + narrowest if beside else 0) <= width
    ]

    def overflow(layout: Layout) -> int:
        rows = layout.gap * (len(senses) - 1)
        for sense in senses:
            picture = layout.side // 2 if sense.pictures else 0
            text = len(_wrapped(sense.text, _text_width(senses, layout, width)))
            rows += max(picture, text) if layout.beside else picture + text
        return max(0, rows - height)

    return min(layouts, key=overflow, default=Layout(SMALLEST_SIDE, False, 0))


@lru_cache(maxsize=8)
def _blocks(
    senses: tuple[Sense, ...], width: int, height: int, palette: Palette
) -> list[list[Strip]]:
    """The lines of each sense."""
    layout, style = (
        layout_for(senses, width, height),
        Style(color=palette.ink, bgcolor=palette.page),
    )
    left, right = _pictures_width(senses, layout.side), _text_width(senses, layout, width)
    blocks = []
    for number, sense in enumerate(senses):
        picture = drawn(sense.pictures, layout.side, palette.page)
        text = [Strip([Segment(line, style)]) for line in _wrapped(sense.text, right)]
        lines = picture + text
        if layout.beside:
            rows = max(len(picture), len(text))
            lines = [
                Strip.join(
                    [_centred(one, left, style), Strip.blank(_TEXT_GAP, style), other]
                ).extend_cell_length(left + _TEXT_GAP + right, style)
                for one, other in zip(_middle(picture, rows), _middle(text, rows), strict=True)
            ]
        above = [Strip([])] * (layout.gap if number else 0)
        blocks.append([_centred(line, width, style) for line in above + lines])
    return blocks


def _pictures_width(senses: Sequence[Sense], side: int) -> int:
    return max((len(sense.pictures) for sense in senses), default=1) * (side + GAP) - GAP


def _text_width(senses: Sequence[Sense], layout: Layout, width: int) -> int:
    taken = _pictures_width(senses, layout.side) + _TEXT_GAP if layout.beside else 0
    return max(1, min(_WIDEST_TEXT, width - taken))


@lru_cache(maxsize=256)
def _wrapped(text: str, width: int) -> list[str]:
    return [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, width)]


def _middle(lines: list[Strip], rows: int) -> list[Strip]:
    above = (rows - len(lines)) // 2
    return [*[Strip([])] * above, *lines, *[Strip([])] * (rows - above - len(lines))]


def _centred(line: Strip, width: int, style: Style) -> Strip:
    margin = Strip.blank(max(0, width - line.cell_length) // 2, style)
    return Strip.join([margin, line]).adjust_cell_length(width, style)
