"""Fewer colours, for a guest's terminal.

Clients in one process share what they have rendered, so all render in true colour, and the output
is converted.
"""

import re
from functools import lru_cache

from rich.color import Color, ColorSystem

from client.guests.channel import Colours

_STYLE = re.compile(r"\x1b\[[0-9;]+m")
_TRUE_COLOUR = re.compile(r"(?<=[\[;])([34])8;2;(\d+);(\d+);(\d+)")


def in_colours(drawing: str, colours: Colours) -> str:
    if colours == "true":
        return drawing
    return _STYLE.sub(lambda style: _converted(style[0], colours), drawing)


@lru_cache(maxsize=4096)
def _converted(style: str, colours: Colours) -> str:
    system = ColorSystem.STANDARD if colours == "16" else ColorSystem.EIGHT_BIT

    def convert(colour: re.Match[str]) -> str:
        layer, *parts = colour.groups()
        nearest = Color.from_rgb(*map(int, parts)).downgrade(system)
        return ";".join(nearest.get_ansi_codes(foreground=layer == "3"))

    return _TRUE_COLOUR.sub(convert, style)
