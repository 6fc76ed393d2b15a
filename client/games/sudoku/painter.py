"""Turns a picture of the board into lines of styled text."""

from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style

from client.games.sudoku.cells import Digit, Face, Marks, cell_lines, style
from client.games.sudoku.colours import tints
from client.games.sudoku.layout import LABEL_WIDTH, Layout, is_heavy
from client.games.sudoku.picture import Picture
from client.widgets.look import Look
from protocol.sudoku import EMPTY

# By the kind of line across, then by the kind of line down: first, thin, heavy, last.
_CROSSINGS = ("┏┯┳┓", "┠┼╂┨", "┣┿╋┫", "┗┷┻┛")
_CURSOR_FRAME = ("╔═╗", "║ ║", "╚═╝")


def _line_kind(band: int) -> int:
    return 0 if band == 0 else 3 if band == 18 else 1 + is_heavy(band)


@cache
def _rule_sign(across: int, down: int, ascii_only: bool) -> tuple[str, bool]:
    """What is drawn where two bands meet, and whether it is heavy."""
    if across % 2:
        sign = "┃" if is_heavy(down) else ":" if ascii_only else "│"
    elif down % 2:
        sign = "━" if is_heavy(across) else "─"
    else:
        sign = _CROSSINGS[_line_kind(across)][_line_kind(down)]
    return sign, is_heavy(across) or is_heavy(down)


@lru_cache(maxsize=512)
def _rule_segment(text: str, colour: str, behind: str) -> Segment:
    return Segment(text, style(colour, behind))


@cache
def _cells_beside(across: int, down: int) -> list[int]:
    """The cells that touch where two bands meet; none on the board's edge."""
    if {across, down} & {0, 18}:
        return []
    rows, columns = ({(band - 1) // 2, band // 2} for band in (across, down))
    return [9 * row + column for row in rows for column in columns]


def _share_a_house(one: int, other: int) -> bool:
    (row, column), (other_row, other_column) = divmod(one, 9), divmod(other, 9)
    same_box = (row // 3, column // 3) == (other_row // 3, other_column // 3)
    return row == other_row or column == other_column or same_box


def _candidates(picture: Picture) -> set[int]:
    """The cells that could hold the lit digit: by their marks, or with none by their houses."""
    if picture.lit_digit is None or picture.area:
        return set()
    placed = [cell for cell, digit in enumerate(picture.grid) if digit == picture.lit_digit]
    return {
        cell
        for cell, marks in enumerate(picture.marks)
        if picture.grid[cell] == EMPTY
        and (
            picture.lit_digit in marks
            if marks
            else not any(_share_a_house(cell, other) for other in placed)
        )
    }


class Painter:
    def __init__(self, picture: Picture, layout: Layout, look: Look) -> None:
        self._picture = picture
        self._layout = layout
        self._ascii = look.ascii
        self._palette = look.palette
        self._tints = tints(look)
        cursor = picture.cursor
        self._chosen_digit = picture.lit_digit or (
            EMPTY if cursor is None else picture.grid[cursor]
        )
        self._candidates = _candidates(picture)
        self._mono = look.scheme == "mono"
        self._ground = [self._ground_of(cell) for cell in range(81)]

    def lines(self, height: int) -> list[list[Segment]]:
        """The board with its row and column numbers, which need a spare line to stand above it."""
        layout = self._layout
        widths = layout.bands(layout.cell_width)
        lines = []
        for across, band_height in enumerate(layout.bands(layout.cell_height)):
            band = [[self._margin()] for _ in range(band_height)]
            if across % 2:
                band[band_height // 2] = [self._label(across, LABEL_WIDTH, 0)]
            for down, width in enumerate(widths):
                if across % 2 and down % 2:
                    face = self._face(9 * (across // 2) + down // 2)
                    for line, part in zip(band, cell_lines(face, layout, self._ascii), strict=True):
                        line += part
                elif width and band:
                    rule = self._rule(across, down, width)
                    for line in band:
                        line.append(rule)
            lines += band
        if self._picture.notice:
            lines[len(lines) // 2] = self._notice()
        if height > layout.height:
            numbers = [self._label(down, width, 1) for down, width in enumerate(widths)]
            lines.insert(0, [self._margin(), *numbers])
        elif layout.border:
            self._number_columns_in(lines[0])
        return lines

    def _margin(self) -> Segment:
        return Segment(" " * LABEL_WIDTH, style(self._palette.muted, self._palette.page))

    def _label(self, band: int, width: int, axis: int) -> Segment:
        cursor, palette = self._picture.cursor, self._palette
        current = cursor is not None and divmod(cursor, 9)[axis] == band // 2
        text = str(band // 2 + 1) if band % 2 else ""
        colour = palette.accent if current else palette.muted
        return Segment(f"{text:^{width}}", style(colour, palette.page, current))

    def _number_columns_in(self, border: list[Segment]) -> None:
        stretches = [index for index, part in enumerate(border) if len(part.text) > LABEL_WIDTH]
        for column, index in enumerate(stretches, 1):
            text, own_style, _ = border[index]
            number = f" {column} " if len(text) > 3 else str(column)
            border[index] = Segment(number.center(len(text), text[0]), own_style)

    def _notice(self) -> list[Segment]:
        palette = self._palette
        edge = Segment("┃", style(palette.muted, palette.page))
        text = self._picture.notice.center(self._layout.width - 2)
        return [self._margin(), edge, Segment(text, style(palette.ink, palette.bar, True)), edge]

    def _ground_of(self, cell: int) -> str:
        """The tint of the region that a cell is in: the hint's, or else the cursor's houses."""
        picture, colours = self._picture, self._tints
        if picture.area or picture.cursor is None:
            shades = colours.area if cell in picture.area else colours.plain
        else:
            shades = colours.peer if _share_a_house(cell, picture.cursor) else colours.plain
        return shades[0 if self._layout.thin_lines else cell % 2]

    def _rule(self, across: int, down: int, width: int) -> Segment:
        palette, cursor = self._palette, self._picture.cursor
        grounds = {self._ground[cell] for cell in _cells_beside(across, down)}
        # A tint runs on under the lines inside it, so that a row reads as one band.
        behind = grounds.pop() if len(grounds) == 1 else palette.page
        if cursor is not None and self._layout.thin_lines:
            y, x = across - 2 * (cursor // 9), down - 2 * (cursor % 9)
            if 0 <= y < 3 and 0 <= x < 3:
                sign = "#" if self._ascii else _CURSOR_FRAME[y][x]
                return Segment(sign * width, style(palette.accent, behind))
        sign, heavy = _rule_sign(across, down, self._ascii)
        return _rule_segment(
            sign * width, palette.muted if heavy else self._tints.thin_line, behind
        )

    def _face(self, cell: int) -> Face:
        picture, palette, colours = self._picture, self._palette, self._tints
        digit, (behind, signs) = picture.grid[cell], self._highlight(cell)
        sign_colour = palette.accent
        inside: Digit | Marks
        if wrong := picture.wrong.get(cell):
            behind, signs = colours.wrong if picture.lit else palette.page, " !"
            sign_colour = colours.on_wrong if picture.lit else palette.bad
            inside = Digit(wrong, sign_colour, True)
        elif digit != EMPTY:
            given = picture.givens[cell] != EMPTY
            blue = palette.info if behind == self._ground[cell] else colours.given_on_tile
            inside = Digit(digit, blue if given else palette.good, given)
        else:
            inside = self._marks(cell, behind)
        height = self._layout.cell_height
        by_line = tuple(signs if line == height // 2 else "  " for line in range(height))
        if cell == picture.cursor and not self._layout.thin_lines and cell not in picture.wrong:
            by_line = ("┏┓", "┃┃", "┗┛") if height == 3 and not self._ascii else ("[]",) * height
        return Face(inside, behind, by_line, sign_colour)

    def _highlight(self, cell: int) -> tuple[str, str]:
        """A cell's tint, and the signs that say the same without colour."""
        picture, colours, layout = self._picture, self._tints, self._layout
        unframed = not layout.thin_lines and layout.cell_height < 3
        if cell in picture.selected or (
            cell == picture.cursor and unframed and not picture.selected
        ):
            return colours.selected, "[]"
        if cell in picture.targets:
            return colours.target, "><"
        if cell in picture.cells:
            return colours.pattern, "()"
        if colour := int(picture.colours[cell]):
            return colours.colours[colour - 1], f"{'abcd'[colour - 1]} " if self._mono else "  "
        if cell in self._candidates:
            return colours.candidate, "  "
        is_same = picture.grid[cell] == self._chosen_digit != EMPTY
        return colours.same if is_same else self._ground[cell], "  "

    def _marks(self, cell: int, behind: str) -> Marks:
        palette, digits = self._palette, self._picture.marks[cell]
        special = []
        if self._chosen_digit in digits:
            special.append((self._chosen_digit, style(palette.accent, behind, True, self._mono)))
        for place, digit in self._picture.removed:
            if place == cell:
                digits = "".join(sorted({*digits, str(digit)}))
                special.append((str(digit), style(palette.bad, behind, True) + Style(strike=True)))
        colour = palette.muted if behind == self._ground[cell] else palette.ink
        return Marks(digits, colour, tuple(special))
