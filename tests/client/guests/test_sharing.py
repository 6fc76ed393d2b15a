"""Several guests' clients in one process, here the test's own."""

import asyncio
import gc
import sys
import weakref
from contextlib import AsyncExitStack
from dataclasses import asdict

import pytest
import textual.timer
from textual._compositor import Compositor
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen

from client.guests import guest as guests
from client.guests.channel import Equipment, Opening
from client.guests.colours import in_colours
from client.guests.memory import Memory
from client.guests.metering import meter_new_tasks
from client.guests.ssh import colours_of
from client.guests.textual_adapter import prepare_for_many
from protocol.local import ENTRY_HEADER, GUEST_HEADER
from tests.support.guests import Guest
from tests.support.wire import eventually

DOWN = "\x1b[B"


class Direct(Guest):
    """With no gateway between."""

    def __init__(self, server):
        super().__init__()
        headers = {ENTRY_HEADER: server.listener.secret, GUEST_HEADER: "192.0.2.1"}
        endpoint = {"url": server.url, "headers": headers}
        equipment = asdict(Equipment(browser=True))
        opening = Opening(endpoint, equipment, asdict(Memory()), (80, 24), "", resume=False)
        self.said = {}
        self.guest = guests.Guest(opening, self._hear)

    def _hear(self, kind, *values):
        self.said[kind] = values[0]
        if kind == "draw":
            self._receive(values[0])

    async def type(self, keys):
        self.guest.receive("keys", [keys.encode()])

    async def close(self):
        self.guest.receive("stop", [])
        await self.ends()


@pytest.fixture
async def arrive(server, monkeypatch):
    """Whatever a worker changes for its whole process is put back afterwards."""
    for owner, name in [
        (textual.timer, "sleep"),
        (Stylesheet, "_parse_rules"),
        (Compositor, "_get_renders"),
        (Screen, "_refresh_layout"),
        (sys, "stdout"),
        (sys, "stderr"),
    ]:
        monkeypatch.setattr(owner, name, getattr(owner, name))
    prepare_for_many()
    meter_new_tasks()
    turn = asyncio.Lock()
    async with AsyncExitStack() as leaving:

        async def arrive(name):
            direct = Direct(server)
            direct.guest.start(turn, direct.closed.set)
            leaving.push_async_callback(direct.close)
            await direct.sign_in(name)
            return direct

        yield arrive


async def test_one_guests_nonsense_flood_and_fault_reach_no_other(arrive, monkeypatch, caplog):
    ada = await arrive("ada")
    monkeypatch.setattr(guests, "CPU_SHARE", 0.001)
    mal = await arrive("mal")

    await mal.type("\x1b[48;9999;9999;0;0t\x1b[<0;1;1M\x1b[99999999u")
    await mal.type("\x1b[200~" + "x" * 70_000)
    await mal.click("Settings")
    await mal.sees("Theme")
    assert mal.guest.app.size == (80, 24)
    await mal.click("Theme")
    await eventually(lambda: mal.said["page"]["colours"]["page"] == "#ffffff")

    mal.guest.cpu.spend(mal.guest.cpu.left - 0.01)
    await mal.type(DOWN * 5000)
    await eventually(lambda: mal.guest.cpu.left < 0, "the flood's cost")
    await ada.click("Settings")
    assert "Dark" in await ada.sees("Theme")
    assert ada.said["page"]["colours"]["page"] == "#121212"
    assert 400 < len(mal.guest.waiting) <= guests.MOST_EVENTS_WAITING

    mal.guest.app.call_later(lambda: 1 / 0)
    await mal.ends()
    assert mal.said["ended"] is True
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()

    # Drawn a part at a time, her screen is what a whole drawing gives.
    await ada.click("Bell")
    in_parts = await ada.sees("Off")
    ada.clear()
    ada.guest.receive("redraw", [])
    assert await ada.sees("Off") == in_parts

    await ada.type(DOWN)
    await ada.close()
    left = weakref.ref(ada.guest.app)
    ada.guest.app = ada.guest._parser = None
    await eventually(lambda: gc.collect() >= 0 and left() is None, "her client being freed")


@pytest.mark.parametrize(
    ("terminal", "environment", "style"),
    [
        ("xterm-256color", {"COLORTERM": "truecolor"}, "1;38;2;255;255;85;48;2;0;0;170"),
        ("xterm-kitty", {}, "1;38;2;255;255;85;48;2;0;0;170"),
        ("xterm-256color", {}, "1;38;5;227;48;5;19"),
        ("linux", {}, "1;93;44"),
    ],
)
def test_colours_suit_the_terminal_and_text_is_left_alone(terminal, environment, style):
    drawing = "\x1b[1;38;2;255;255;85;48;2;0;0;170m;38;2;1;2;3"
    assert in_colours(drawing, colours_of(terminal, environment)) == f"\x1b[{style}m;38;2;1;2;3"
