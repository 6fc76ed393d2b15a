"""The kinds of slide, each drawn to fit a screenful."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from client.events import drawings
from client.events.drawings import LETTER_ROWS, PLACE_COLOURS, centred
from client.events.rows import Placed, Rows
from client.managing.wording import ways_to_join
from client.shell.servers.qr_code import qr_drawing
from client.widgets.text import plain
from protocol.directions import Directions

_GAP = 3
_NAME_CELLS = 14
_NAME_COLUMNS = ("Player", "Opponent", "Group")
_LIST_WIDTH = 110
_PODIUM_TURNS = 3
_ROWS_FOR_LARGE_TABLES = 30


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

    def large_table(self, title: str, rows: Rows) -> list[Slide]:
        """On a tall screen, the columns that are not optional in large letters, if they fit."""
        fits = 0 < len(rows.cells) * LETTER_ROWS <= self.height
        if self.ascii or not fits or self.height < _ROWS_FOR_LARGE_TABLES:
            return self.table(title, rows)
        kept = [index for index, name in enumerate(rows.columns) if name not in rows.optional]
        names = [index for index in kept if rows.columns[index] in _NAME_COLUMNS]
        columns = {
            index: [self.large(row[index].strip(), "$accent") for row in rows.cells]
            for index in kept
            if index not in names
        }
        taken = sum(max(map(_width, cells)) for cells in columns.values()) + _GAP * len(kept)
        room = (self.width - taken) // len(names)
        for index in names:
            columns[index] = [self.large(row[index], "$ink", room) for row in rows.cells]
        lines = [Content()] * (len(rows.cells) * LETTER_ROWS)
        for index in kept:
            column = [line for cell in columns[index] for line in cell]
            width, right = _width(column) + _GAP, rows.columns[index] in rows.right
            cells = (
                centred(line, width)
                if not right and index not in names
                else _aligned(line, width - _GAP, right=right).pad_left(1).pad_right(_GAP - 1)
                for line in column
            )
            lines = [line + cell for line, cell in zip(lines, cells, strict=True)]
        return [Slide(f"{title} 1", title, Content("\n").join(lines))]

    def joining(self, directions: Directions | None, then: str) -> Slide:
        """The code and the page's address are as large as fit."""
        ways = ways_to_join(directions)
        text = [line for how, what in ways.items() for line in self._way(how, what)]
        text += [plain(then, "bold")]
        if directions and directions.web_urls and not self.ascii:
            url = directions.web_urls[0]
            large = drawings.large(url.removeprefix("http://"), "$accent", self.width) or []
            for scale, words in ((2, [*large, Content(), *text]), (2, text), (1, text)):
                code = qr_drawing(url, scale).split("\n")
                if len(code) <= self.height and _width(code) + _GAP + _width(words) <= self.width:
                    return Slide("joining", "How to join", _side_by_side(code, words))
        return Slide("joining", "How to join", Content("\n").join(text))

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
            return _aligned(cut, widths[column], right=rows.columns[column] in rows.right)

        lines = [Content(" " * _GAP).join(fitted(row[i], i) for i in widths) for row in grid]
        ranked = rows.columns[0] in ("Rank", "#", "Place")
        colours = {str(place): colour for place, colour in PLACE_COLOURS.items()} if ranked else {}
        styled = [
            plain(line, f"bold {colours.get(cells[0], '$ink')}")
            for line, cells in zip(lines[1:], rows.cells, strict=True)
        ]
        return [plain(lines[0].plain, "$muted"), *styled]


def _side_by_side(left: Sequence[Content], right: Sequence[Content]) -> Content:
    above = [Content()] * (max(len(left) - len(right), 0) // 2)
    beside = zip_longest(left, [*above, *right], fillvalue=Content())
    return Content("\n").join(a.truncate(_width(left) + _GAP, pad=True) + b for a, b in beside)


def _aligned(cell: Content, width: int, *, right: bool) -> Content:
    space = " " * (width - cell.cell_length)
    return Content.assemble(*((space, cell) if right else (cell, space)))


def _width(lines: Sequence[Content]) -> int:
    return max((line.cell_length for line in lines), default=0)
