"""The kinds of slide, each drawn to fit a screenful."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from client.events import drawings
from client.events.drawings import LETTER_ROWS, PLACE_COLOURS, centred
from client.events.rows import Placed, Rows
from client.shell.servers.qr_code import qr_drawing
from client.widgets.text import plain
from protocol.directions import Directions

_GAP = 3
_NAME_CELLS = 14
_LIST_WIDTH = 110
_PODIUM_TURNS = 3


class Slide(NamedTuple):
    """A `drawing`, or the board of a `game`. It stays for so many `turns`, found by its `key`."""

    key: str
    title: str
    drawing: Content = Content()
    game: str | None = None
    turns: int = 1


@dataclass(frozen=True)
class Canvas:
    width: int
    height: int
    ascii: bool

    def large(self, text: str, colour: str, width: int | None = None) -> list[Content]:
        """`LETTER_ROWS` lines: large if it fits, even as a first name and an initial."""
        width = self.width if width is None else width
        first, *rest = text.split() or [""]
        initialled = " ".join([first, *(f"{word[0]}." for word in rest[:1])])
        tries = () if self.ascii else (text, initialled)
        drawn = next(filter(None, (drawings.large(each, colour, width) for each in tries)), None)
        small = plain(text, f"bold {colour}").truncate(width, ellipsis=True)
        return drawn or [Content(), small, Content()]

    def notice(self, key: str, title: str, words: Sequence[str], clock: str = "") -> Slide:
        """A clock and as many of the words as fit, in large letters."""
        rows = [self.large(clock, "$accent")] if clock else []
        room = max(self.height // (LETTER_ROWS + 1) - len(rows), 1)
        if len(words) > room:
            text = plain(", ".join(words), "bold $info").wrap(self.width)
            rows.append(text[: self.height - (LETTER_ROWS + 1) * len(rows)])
        else:
            rows += [self.large(word, "$info") for word in words]
        return Slide(key, title, self._stacked(rows))

    def leaders(self, title: str, placed: Sequence[Placed], clock: str = "") -> Slide:
        """The first few, in large letters."""
        width = min(self.width, _LIST_WIDTH)
        rows = [self.large(clock, "$ink")] if clock else []
        for each in placed[: (self.height + 1) // (LETTER_ROWS + 1) - len(rows)]:
            colour = PLACE_COLOURS.get(each.place, "$ink")
            place, figure = self.large(str(each.place), colour), self.large(each.figure, colour)
            left, right = max(_width(place), 5) + 2, _width(figure) + 2
            name = self.large(each.name, colour, width - left - right)
            rows.append(
                [
                    a.truncate(left, pad=True)
                    + b.truncate(width - left - right, pad=True)
                    + "  "
                    + c.truncate(right - 2, pad=True)
                    for a, b, c in zip(place, name, figure, strict=True)
                ]
            )
        return Slide("leaders", title, self._stacked(rows))

    def podium(self, placed: Sequence[Placed]) -> Slide:
        first = [each.name for each in placed if each.place == 1]
        steps = drawings.podium(placed, self.width, max((self.height - 9) // 3, 1)).split("\n")
        name = self.large(first[0], "$accent") if len(first) == 1 else [Content()]
        rows = [name, steps] if name[0] and len(steps) + LETTER_ROWS < self.height else [steps]
        return Slide("podium", "The winners", self._stacked(rows), turns=_PODIUM_TURNS)

    def table(self, title: str, rows: Rows) -> list[Slide]:
        """A slide for each screenful; none if it is empty."""
        heading, *lines = self._lines(rows)
        each = max(self.height - 1, 1)
        pages = [lines[start : start + each] for start in range(0, len(lines), each)]
        between = Content("\n" * (2 if 2 * len(lines) < self.height else 1))
        return [
            Slide(
                f"{title} {number}",
                f"{title} ({number} of {len(pages)})" if len(pages) > 1 else title,
                between.join([heading, *page]),
            )
            for number, page in enumerate(pages, 1)
        ]

    def joining(self, directions: Directions | None, then: str) -> Slide:
        ways = ways_to_join(directions)
        text = [line for how, what in ways.items() for line in self._way(how, what)]
        text += [plain(then, "bold")]
        code: list[Content] = []
        if directions and directions.web_urls and not self.ascii:
            code = qr_drawing(directions.web_urls[0]).split("\n")
        if not code or len(code) > self.height or _width(code) + _GAP + _width(text) > self.width:
            return Slide("joining", "How to join", Content("\n").join(text))
        above = max(len(code) - len(text), 0) // 2
        beside = zip_longest(code, [Content()] * above + text, fillvalue=Content())
        lines = (a.truncate(_width(code) + _GAP, pad=True) + b for a, b in beside)
        return Slide("joining", "How to join", Content("\n").join(lines))

    def _way(self, how: str, what: str) -> list[Content]:
        return [plain(how, "$muted"), plain(what, "bold $accent"), Content()]

    def _stacked(self, rows: Sequence[Sequence[Content]]) -> Content:
        width = max(map(_width, rows), default=0)
        blocks = (Content("\n").join(centred(line, width) for line in row) for row in rows)
        return Content("\n\n").join(blocks)

    def _lines(self, rows: Rows) -> list[Content]:
        """Columns of nothing but zeros are left out, as are optional ones that don't fit."""
        grid = [[plain(cell) for cell in row] for row in (rows.columns, *rows.cells)]
        widths = {
            index: max(cell.cell_length for cell in column)
            for index, column in enumerate(zip(*grid, strict=True))
            if any(cell.plain.strip("0. ") for cell in column[1:]) or not rows.cells
        }

        def excess(longest: int) -> int:
            return sum(min(each, longest) + _GAP for each in widths.values()) - _GAP - self.width

        for name in rows.optional:
            if name in rows.columns and excess(2 * _NAME_CELLS) > 0:
                widths.pop(rows.columns.index(name), None)
        while excess(self.width) > 0 and max(widths.values()) > 1:
            widths[max(widths, key=widths.__getitem__)] -= 1

        def fitted(cell: Content, column: int) -> Content:
            cut = cell.truncate(widths[column], ellipsis=True)
            if rows.columns[column] == "Progress":
                cut = plain(cut, "$good")
            space = " " * (widths[column] - cut.cell_length)
            right = rows.columns[column] in rows.right
            return Content.assemble(*((space, cut) if right else (cut, space)))

        lines = [Content(" " * _GAP).join(fitted(row[i], i) for i in widths) for row in grid]
        ranked = rows.columns[0] in ("Rank", "#", "Place")
        colours = {str(place): colour for place, colour in PLACE_COLOURS.items()} if ranked else {}
        styled = [
            plain(line, f"bold {colours.get(cells[0], '$ink')}")
            for line, cells in zip(lines[1:], rows.cells, strict=True)
        ]
        return [plain(lines[0].plain, "$muted"), *styled]


def ways_to_join(directions: Directions | None) -> dict[str, str]:
    if directions is None:
        return {}
    ways = {
        "In a browser": directions.web_urls,
        "In a terminal": directions.ssh_commands,
        "With Parlour installed": [f"parlour {address}" for address in directions.addresses],
    }
    return {how: offered[0] for how, offered in ways.items() if offered}


def _width(lines: Sequence[Content]) -> int:
    return max((line.cell_length for line in lines), default=0)
