"""The picture that a win earns, as large as there is room for."""

from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from client.games.hangman.pixels import half_blocks
from client.widgets.look import ThemedApp

if TYPE_CHECKING:
    from PIL.Image import Image


SMALLEST_SIDE, LARGEST_SIDE = 32, 72

# The server is not trusted to send something small.
_LARGEST_ACCEPTED = 512
_LIGHT_BACKDROP, _DARK_BACKDROP = "#d0d0d0", "#585858"


class Picture(Widget):
    app: ThemedApp

    ALLOW_SELECT = False

    png = reactive(b"")

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        side = min(2 * height, max(SMALLEST_SIDE, 2 * (height - 2)))  # A margin, if there is room.
        page = self.app.look.palette.page
        lines = drawn(self.png, min(width, side, LARGEST_SIDE), page)
        blank = Style(bgcolor=page)
        y -= (height - len(lines)) // 2
        if not 0 <= y < len(lines):
            return Strip.blank(width, blank)
        margin = Segment(" " * ((width - lines[y].cell_length) // 2), blank)
        return Strip([margin, *lines[y]]).extend_cell_length(width, blank)


@lru_cache(maxsize=4)
def drawn(png: bytes, side: int, page: str) -> list[Strip]:
    """The picture, at most `side` pixels each way; no lines if it can't be read."""
    from PIL import Image, ImageOps  # Slow to import, and not needed before the first win.

    try:
        source = Image.open(BytesIO(png), formats=("PNG",))
        if max(source.size) > _LARGEST_ACCEPTED:
            return []
        image = ImageOps.contain(source.convert("RGBA"), (side, side), Image.Resampling.HAMMING)
    except (OSError, SyntaxError, ValueError, ZeroDivisionError, Image.DecompressionBombError):
        return []
    flat = Image.new("RGB", image.size, _backdrop(image, page))
    flat.paste(image, mask=image)
    data = flat.tobytes()
    colours = [f"#{data[start : start + 3].hex()}" for start in range(0, len(data), 3)]
    return half_blocks(
        [colours[n : n + flat.width] for n in range(0, len(colours), flat.width)], page
    )


def _backdrop(image: "Image", page: str) -> str:
    """The page, unless it would swallow the picture: an ant on black, or an egg on white."""
    shades = image.convert("L").histogram(image.getchannel("A"))
    is_dark_page = int(page[1:3], 16) < 128
    lost = sum(shades[:64] if is_dark_page else shades[220:])
    if lost * 3 < sum(shades) or image.getchannel("A").histogram()[0] == 0:
        return page
    return _LIGHT_BACKDROP if is_dark_page else _DARK_BACKDROP
