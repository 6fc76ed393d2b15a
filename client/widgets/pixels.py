"""Pixels drawn with half blocks, two to a character."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

Pixels = Sequence[Sequence[str]]
"""Rows of colours, such as `#ff8700`."""


def half_blocks(pixels: Pixels, page: str) -> list[Strip]:
    rows = [*pixels, [page] * len(pixels[0])] if len(pixels) % 2 else pixels
    return [
        Strip(
            Segment(" " if top == bottom else "▄", Style(color=bottom, bgcolor=top))
            for top, bottom in zip(upper, lower, strict=True)
        ).simplify()
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
