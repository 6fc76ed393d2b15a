"""The sizes of window that screens are laid out for."""

from typing import Literal

from textual.geometry import Size

Shape = Literal["narrow", "short", "usual", "large"]

# The least of each shape: a phone, a phone on its side, a terminal as it opens, a full screen.
NARROW = Size(40, 30)
SHORT = Size(72, 15)
USUAL = Size(80, 24)
LARGE = Size(120, 36)
# From this height a tablet has the rows to spare for fingers.
TALL = 40


def holds(window: Size, least: Size) -> bool:
    return window.width >= least.width and window.height >= least.height


def shape_of(window: Size) -> Shape:
    if holds(window, LARGE):
        return "large"
    if holds(window, USUAL):
        return "usual"
    return "short" if holds(window, SHORT) and not holds(window, NARROW) else "narrow"
