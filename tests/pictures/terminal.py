"""A client's screen as a picture, cell by cell."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

CELL_WIDTH, CELL_HEIGHT = 10, 20
_FONT_SIZE, _BASELINE = 16.6, 15
# The left, top, right and bottom of each, in halves of a cell. A font's would leave seams.
_BLOCKS = {
    "█": (0, 0, 2, 2),
    "▀": (0, 0, 2, 1),
    "▄": (0, 1, 2, 2),
    "▌": (0, 0, 1, 2),
    "▐": (1, 0, 2, 2),
}


@cache
def _font(bold):
    try:
        return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", _FONT_SIZE)
    except OSError:
        raise SystemExit("The pictures need the font DejaVu Sans Mono.") from None


def picture_of(user):
    width, height = user.app.size
    palette = user.app.look.palette
    picture = Image.new("RGB", (width * CELL_WIDTH, height * CELL_HEIGHT))
    for row, strip in enumerate(user.screen._compositor.render_strips()):
        column = 0
        for text, style, _ in strip:
            ink = style.color.get_truecolor().hex if style.color else palette.ink
            page = style.bgcolor.get_truecolor().hex if style.bgcolor else palette.page
            if style.reverse:
                ink, page = page, ink
            for character in filter(cell_len, text):
                cell = _cell(character, ink, page, bool(style.bold))
                picture.paste(cell, (column * CELL_WIDTH, row * CELL_HEIGHT))
                column += cell_len(character)
    return picture


@cache
def _cell(character, ink, page, bold):
    cell = Image.new("RGB", (CELL_WIDTH * cell_len(character), CELL_HEIGHT), page)
    if character in _BLOCKS:
        halves = zip(_BLOCKS[character], cell.size * 2, strict=True)
        cell.paste(ink, tuple(half * side // 2 for half, side in halves))
    else:
        ImageDraw.Draw(cell).text((0, _BASELINE), character, ink, _font(bold), anchor="ls")
    return cell
