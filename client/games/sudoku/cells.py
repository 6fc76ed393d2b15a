"""One cell of the board, as lines of styled text. Most stay the same from key to key."""

from collections.abc import Container
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.renderables.digits import DIGITS, DIGITS3X3, DIGITS3X3_BOLD

from client.games.sudoku.layout import Layout


@lru_cache(maxsize=512)
def style(colour: str, behind: str, bold: bool = False, underline: bool = False) -> Style:
    return Style(color=colour, bgcolor=behind, bold=bold, underline=underline)


class Digit(NamedTuple):
    """Givens are `heavy` and entries light, since not everyone can tell blue from green."""

    digit: str
    colour: str
    heavy: bool


class Marks(NamedTuple):
    """`special` gives some of the digits a style of their own."""

    digits: str
    colour: str
    special: tuple[tuple[str, Style], ...]


class Face(NamedTuple):
    """`signs` has a pair for each line, to stand left and right of what is `inside`."""

    inside: Digit | Marks
    behind: str
    signs: tuple[str, ...]
    sign_colour: str


@lru_cache(maxsize=1024)
def cell_lines(face: Face, layout: Layout, ascii_only: bool) -> list[list[Segment]]:
    lines = []
    for line, signs in enumerate(face.signs):
        if isinstance(face.inside, Digit):
            inside = [_digit(face.inside, face.behind, line, layout, ascii_only)]
        else:
            inside = _marks(face.inside, face.behind, line, layout)
        if room := layout.cell_width - sum(len(segment.text) for segment in inside):
            beside = style(face.sign_colour, face.behind, True)
            left, right = signs[0].ljust(room // 2), signs[1].rjust(room - room // 2)
            inside = [Segment(left, beside), *inside, Segment(right, beside)]
        lines.append(_joined(inside))
    return lines


def _digit(shown: Digit, behind: str, line: int, layout: Layout, ascii_only: bool) -> Segment:
    digit, colour, heavy = shown
    if layout.cell_height == 3 and not ascii_only:
        font = DIGITS3X3_BOLD if heavy else DIGITS3X3
        return Segment(font[3 * DIGITS.index(digit) + line].ljust(3), style(colour, behind))
    if line != layout.cell_height // 2:
        return Segment(" ", style(colour, behind))
    return Segment(digit, style(colour, behind, heavy, not heavy))


def _marks(marks: Marks, behind: str, line: int, layout: Layout) -> list[Segment]:
    digits, width = marks.digits, layout.cell_width
    special, usual = dict(marks.special), style(marks.colour, behind)
    if layout.cell_height == 3:
        text = " ".join(d if d in digits else " " for d in "123456789"[3 * line : 3 * line + 3])
    elif not digits:
        # With no lines between the cells, dots show where they are.
        text = " " if layout.thin_lines or line != layout.cell_height // 2 else "·"
    else:
        # With no line between them, a space keeps one cell's marks from the next one's.
        room = width if layout.thin_lines else width - 1
        text = _fitted(digits, special, room * layout.cell_height)
        per_line = room if len(text) <= room else -(-len(text) // layout.cell_height)
        leaves_room_for_signs = min(len(text), per_line) <= width - 2
        text = text[per_line * line :][:per_line].ljust(width - 2 * leaves_room_for_signs)
    runs = groupby(text, lambda sign: special.get(sign, usual))
    return [Segment("".join(signs), each) for each, signs in runs]


def _fitted(digits: str, wanted: Container[str], room: int) -> str:
    if len(digits) == 1:
        return f"{digits}?"  # Alone, it would pass for a digit.
    if len(digits) <= room:
        return digits
    kept = sorted(digits, key=lambda digit: digit not in wanted)[: room - 1]
    return "".join(sorted(kept)) + "+"


def _joined(segments: list[Segment]) -> list[Segment]:
    """One segment where only one style shows: each costs Textual time in every repaint."""
    styles = {segment.style for segment in segments if segment.text.strip()} or {segments[0].style}
    only = styles.pop()
    if styles or (only and (only.underline or only.strike)):
        return segments
    return [Segment("".join(segment.text for segment in segments), only)]
