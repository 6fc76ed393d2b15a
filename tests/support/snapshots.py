"""Screens character for character and colour for colour."""

import asyncio
import string

import pytest

from tests.support.screens import PATIENCE_SECONDS, signed_in

LOOKS = {
    "small": ((80, 24), {}),
    "large-light": ((120, 42), {"theme": "light"}),
    "ascii": ((80, 24), {"ascii": True}),
}


@pytest.fixture(params=LOOKS)
async def each_look(request, server):
    """A signed-in user, once in each look."""
    size, settings = LOOKS[request.param]
    async with signed_in(server.url, size=size) as user:
        user.app.change_settings(**settings)
        yield user


def _drawn(user):
    """The text, then a letter in each cell for its style, then what the letters stand for."""
    letters, rows = {}, []
    for strip in user.screen._compositor.render_strips():
        row = ""
        for segment in strip:
            style = segment.style
            look = [style.bgcolor and f"on {style.bgcolor.get_truecolor().hex}"]
            if segment.text.strip():
                look += [style.color and style.color.get_truecolor().hex]
                look += [name for name in ("bold", "underline") if getattr(style, name)]
            key = " ".join(filter(None, look))
            letter = letters.setdefault(key, ("." + string.ascii_letters)[len(letters) % 53])
            row += "".join(letter for _ in segment.text)
        rows.append(row)
    legend = [f"{letter} {key}" for key, letter in letters.items()]
    return "\n".join([*map(str.rstrip, user.lines()), *rows, *legend])


async def drawn(user):
    """The screen, once nothing is waiting to be painted and two paints in a row agree."""
    before = None
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            await user.pilot.pause()
            painted = asyncio.Event()
            user.screen.call_after_refresh(painted.set)
            await painted.wait()
            if (now := _drawn(user)) == before:
                return now
            before = now
