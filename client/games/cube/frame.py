"""How the cube's screens share a window between the board and the panel."""

from client.games.cube.layouts import ROWS, STACKS, Layout, largest_within
from client.games.screen import PANEL_WIDTH
from client.widgets.look import ThemedApp

LARGE_PANEL_WIDTH = 36
_BAR_ROWS = 3
# On a phone the bars are taller, and the panel is beneath the board.
_NARROW_OTHER_ROWS = 10


def layout_for(app: ThemedApp) -> Layout:
    width, height = app.size
    if app.short:
        return largest_within(ROWS, width, height)
    if app.narrow:
        return largest_within(STACKS, width, height - _NARROW_OTHER_ROWS)
    bars = _BAR_ROWS + 1 if app.for_fingers else _BAR_ROWS
    return largest_within(STACKS, width - panel_width(app) - 1, height - bars)


def panel_width(app: ThemedApp) -> int:
    return LARGE_PANEL_WIDTH if app.shape == "large" else PANEL_WIDTH


def frame_css(screen: str) -> str:
    """For a screen with `#stage` and `#side` in `#room`."""
    return f"""
    {screen}.large #side {{ width: {LARGE_PANEL_WIDTH}; }}
    {screen}.narrow #room, {screen}.short #room {{ layout: vertical; }}
    {screen}.narrow #stage {{ width: 100%; height: 1fr; }}
    {screen}.narrow #side {{ width: 100%; height: auto; padding-left: 1; }}
    {screen}.short #stage {{ width: 100%; max-width: 100%; height: {ROWS[0].height}; }}
    {screen}.short #side {{ width: 100%; height: 1fr; padding-left: 2; }}
    {screen}.narrow Moves, {screen}.short Moves {{ display: none; }}
    """
