"""The word as far as it is known: in text, or in a large window, in letters made of blocks."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from textual.content import Content

from client.games.hangman.wording import capital, letters_of
from client.widgets.text import plain
from protocol.hangman import HangmanView

_WIDTH, _HEIGHT = 5, 7
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
# Each accent's two rows of pixels. The last three hang under their letter.
_ABOVE = {
    "\u0300": (".#...", "..#.."),
    "\u0301": ("...#.", "..#.."),
    "\u0302": ("..#..", ".#.#."),
    "\u0303": (".##.#", "#.##."),
    "\u0304": (".....", ".###."),
    "\u0306": ("#...#", ".###."),
    "\u0307": (".....", "..#.."),
    "\u0308": (".....", ".#.#."),
    "\u030a": (".###.", ".###."),
    "\u030b": ("..#.#", ".#.#."),
    "\u030c": (".#.#.", "..#.."),
}
_BELOW = {"\u0326": ("..#..", ".#..."), "\u0327": ("..#..", ".##.."), "\u0328": ("...#.", "...##")}
_BLANK = "." * _WIDTH


class _Letter(NamedTuple):
    text: str
    style: str


def word_line(view: HangmanView, width: int, *, large: bool = False) -> Content:
    """Spaced as widely as fits. After a loss, the letters that were not found stand out."""
    found = "bold $good" if view["won"] else "bold $accent"
    missed = "bold $bad" if view["word"] else "bold"
    letters = [_Letter(text, found if is_found else missed) for text, is_found in letters_of(view)]
    if large and (drawn := _in_blocks(view, letters, width)):
        return drawn
    if view["word"]:
        letters = [
            _Letter(text, f"underline {style}" if style == missed else style)
            for text, style in letters
        ]
    shown = [plain(text, style) for text, style in letters]
    cells = sum(letter.cell_length for letter in shown)
    gap = 2 if cells * 4 <= width else 1 if cells + len(shown) - 1 <= width else 0
    return Content(" " * gap).join(shown)


def _in_blocks(view: HangmanView, letters: list[_Letter], width: int) -> Content | None:
    """None for a word that is too long, or in a script that the font lacks."""
    glyphs = [glyph for text, _ in letters if (glyph := _glyph(text))]
    has_script = all(_glyph(capital(key, view)) for key in view["alphabet"])
    if not has_script or len(glyphs) < len(letters) or len(glyphs) * (_WIDTH + 1) - 1 > width:
        return None
    rows = [
        Content(" ").join(
            plain(_blocks(glyph[y], glyph[y + 1]), letter.style)
            for glyph, letter in zip(glyphs, letters, strict=True)
        )
        for y in range(0, len(glyphs[0]) if glyphs else 0, 2)
    ]
    return Content("\n").join(rows) if rows else None


def _blocks(upper: str, lower: str) -> str:
    return "".join(_BLOCKS[a + b] for a, b in zip(upper, lower, strict=True))


def _glyph(letter: str) -> list[str] | None:
    """Its rows of pixels, with room for an accent above and below."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base not in _font() or len(marks) > 1 or not set(marks) <= {*_ABOVE, *_BELOW}:
        return None
    mark, none = "".join(marks), (_BLANK, _BLANK)
    return [*_ABOVE.get(mark, none), _BLANK, *_font()[base], *_BELOW.get(mark, none)]


@cache
def _font() -> Mapping[str, list[str]]:
    lines = files(__package__).joinpath("big_letters.txt").read_text(encoding="utf-8").splitlines()
    drawn = {letter: rows for letters, *rows in map(str.split, lines) for letter in letters}
    return {" ": [_BLANK] * _HEIGHT, **drawn}
