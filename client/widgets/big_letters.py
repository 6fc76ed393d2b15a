"""Capitals and digits made of blocks, for a large window."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from textual.content import Content

from client.widgets.text import plain

_HEIGHT = 7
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


def can_draw(letter: str) -> bool:
    return _glyph(letter) is not None


def big_letters(letters: Sequence[tuple[str, str]], width: int) -> list[Content] | None:
    """Six lines, of which the first and the last are for accents. Each letter has its style.

    None if they are too wide, or the font lacks one of them.
    """
    glyphs = [glyph for letter, _ in letters if (glyph := _glyph(letter))]
    if not glyphs or len(glyphs) < len(letters) or sum(len(g[0]) + 1 for g in glyphs) - 1 > width:
        return None
    return [
        Content(" ").join(
            plain(_blocks(glyph[y], glyph[y + 1]), style)
            for glyph, (_, style) in zip(glyphs, letters, strict=True)
        )
        for y in range(0, len(glyphs[0]), 2)
    ]


def _blocks(upper: str, lower: str) -> str:
    return "".join(_BLOCKS[a + b] for a, b in zip(upper, lower, strict=True))


def _glyph(letter: str) -> list[str] | None:
    """Its rows of pixels, with room for an accent above and below."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base not in _font() or len(marks) > 1 or not set(marks) <= {*_ABOVE, *_BELOW}:
        return None
    rows, mark = _font()[base], "".join(marks)
    blank = "." * len(rows[0])
    above, below = (accents.get(mark, (blank, blank)) for accents in (_ABOVE, _BELOW))
    return [row[: len(blank)] for row in (*above, blank, *rows, *below)]


@cache
def _font() -> Mapping[str, list[str]]:
    lines = files(__package__).joinpath("big_letters.txt").read_text(encoding="utf-8").splitlines()
    drawn = {letter: rows for letters, *rows in map(str.split, lines) for letter in letters}
    return {" ": ["....."] * _HEIGHT, **drawn}
