"""PNG pictures as lines of half blocks."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from textual.strip import Strip

from client.widgets.pixels import half_blocks

if TYPE_CHECKING:
    from PIL.Image import Image

# Between two pictures that say one thing together.
GAP = 1

# The server is not trusted to send something small.
_LARGEST_ACCEPTED = 512
_LIGHT_BACKDROP, _DARK_BACKDROP = "#d0d0d0", "#585858"


@lru_cache(maxsize=16)
def drawn(pngs: tuple[bytes, ...], side: int, page: str) -> list[Strip]:
    """The pictures side by side, each at most `side` pixels; no lines if one can't be read."""
    flat = flattened(pngs, side, page)
    if flat is None:
        return []
    data = flat.tobytes()
    colours = [f"#{data[start : start + 3].hex()}" for start in range(0, len(data), 3)]
    return half_blocks(
        [colours[n : n + flat.width] for n in range(0, len(colours), flat.width)], page
    )


def flattened(pngs: Sequence[bytes], side: int, page: str) -> "Image | None":
    """The pixels that `drawn` shows."""
    from PIL import Image  # Slow to import, and not needed before the first win.

    images = [image for png in pngs if (image := _resized(png, side))]
    if not images or len(images) < len(pngs):
        return None
    width = sum(image.width + GAP for image in images) - GAP
    flat = Image.new("RGB", (width, max(image.height for image in images)), page)
    left = 0
    for image in images:
        flat.paste(_backdrop(image, page), (left, 0, left + image.width, image.height))
        flat.paste(image, (left, 0), image)
        left += image.width + GAP
    return flat


def _resized(png: bytes, side: int) -> "Image | None":
    from PIL import Image, ImageOps

    try:
        source = Image.open(BytesIO(png), formats=("PNG",))
        if max(source.size) > _LARGEST_ACCEPTED:
            return None
        return ImageOps.contain(source.convert("RGBA"), (side, side), Image.Resampling.HAMMING)
    except (OSError, SyntaxError, ValueError, ZeroDivisionError, Image.DecompressionBombError):
        return None


def _backdrop(image: "Image", page: str) -> str:
    """The page, unless it would swallow the picture: an ant on black, or an egg on white."""
    shades = image.convert("L").histogram(image.getchannel("A"))
    is_dark_page = int(page[1:3], 16) < 128
    lost = sum(shades[:64] if is_dark_page else shades[220:])
    if lost * 3 < sum(shades) or image.getchannel("A").histogram()[0] == 0:
        return page
    return _LIGHT_BACKDROP if is_dark_page else _DARK_BACKDROP
