"""Headless Chromium at the guests' page, driven through the DevTools protocol."""

import asyncio
import base64
import itertools
import json
import os
import shutil
import subprocess
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from tests.support.wire import PATIENCE, eventually

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)

_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--remote-debugging-port=0",
]
# The terminal is drawn on a canvas and kept in a closure, so catch it as it is being set up.
_CATCH_TERMINAL = """
Object.defineProperty(Object.prototype, "fitAddon", {set(value) {
  window.caught = this.terminal;
  Object.defineProperty(this, "fitAddon", {value});
}});
"""
_READ_PAGE = """
(document.body?.innerText ?? "") + "\\n" + Array.from(
  {length: window.caught?.rows ?? 0},
  (_, row) => caught.buffer.active.getLine(row).translateToString(true, 0, caught.cols),
).join("\\n")
"""
_KEY_CODES = {"Enter": 13, "Escape": 27, "F2": 113, "F3": 114}
# The window that each leaves to a page: its width and height, its pixel ratio, and touch.
DEVICES = {
    "phone": (390, 664, 2, True),
    "phone on its side": (750, 342, 2, True),
    "small phone": (360, 560, 2, True),
    "tablet": (820, 1100, 2, True),
    "laptop": (1366, 650, 1, False),
}
_CONTROL = 2


class Page:
    """`events` is all that the browser has reported."""

    def __init__(self, socket):
        self.events = []
        self._socket = socket
        self._ids = itertools.count(1)

    async def call(self, method, **params):
        number = next(self._ids)
        await self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        async with asyncio.timeout(PATIENCE):
            while (message := json.loads(await self._socket.recv())).get("id") != number:
                self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    async def evaluate(self, script):
        reply = await self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return reply["result"].get("value")

    async def open(self, url):
        await self.call("Page.navigate", url=url)

    async def text(self):
        return await self.evaluate(_READ_PAGE) or ""

    async def sees(self, wanted):
        """The page's text, once it holds `wanted`."""
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while wanted not in (text := await self.text()):
            assert asyncio.get_running_loop().time() < deadline, f"No {wanted!r} in:\n{text}"
            await asyncio.sleep(0.15)
        return text

    async def type(self, text):
        await self.call("Input.insertText", text=text)

    async def press(self, key, *, control=False):
        code = _KEY_CODES.get(key) or ord(key.upper())
        for kind in ("rawKeyDown", "keyUp"):
            await self.call(
                "Input.dispatchKeyEvent",
                type=kind,
                key=key,
                windowsVirtualKeyCode=code,
                modifiers=_CONTROL * control,
                code=f"Key{key.upper()}" if len(key) == 1 else key,
            )

    async def become(self, device):
        width, height, ratio, touch = DEVICES[device]
        await self.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        await self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=ratio,
            mobile=touch,
        )

    async def photograph(self, path):
        path.write_bytes(base64.b64decode((await self.call("Page.captureScreenshot"))["data"]))

    async def touch(self, *points):
        """Put a finger down at the first, move it through the rest, and lift it."""
        for number, (x, y) in enumerate(points):
            kind = "touchMove" if number else "touchStart"
            await self.call("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        await self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    async def tap(self, wanted):
        await self.touch(await self.place_of(wanted))

    async def place_of(self, wanted):
        """Where the terminal first shows `wanted`, once it does."""
        await self.sees(wanted)
        return await self.evaluate(f"""(() => {{
            const box = document.querySelector(".xterm-screen").getBoundingClientRect();
            for (let row = 0; row < caught.rows; row++) {{
                const line = caught.buffer.active.getLine(row)
                    .translateToString(true, 0, caught.cols);
                const column = line.indexOf({json.dumps(wanted)});
                if (column >= 0) return [
                    box.left + (column + 0.5) * box.width / caught.cols,
                    box.top + (row + 0.5) * box.height / caught.rows,
                ];
            }}
        }})()""")

    async def click(self, wanted):
        x, y = await self.place_of(wanted)
        for kind in ("mousePressed", "mouseReleased"):
            await self.call(
                "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1
            )

    def urls_asked_for(self):
        return {
            event["params"].get("request", event["params"])["url"]
            for event in self.events
            if event["method"] in ("Network.requestWillBeSent", "Network.webSocketCreated")
        }

    def complaints(self):
        """Scripts that failed, and whatever the page was not allowed or able to load."""
        return [
            event["params"]
            for event in self.events
            if event["method"] == "Runtime.exceptionThrown"
            or (
                event["method"] == "Log.entryAdded" and event["params"]["entry"]["level"] == "error"
            )
        ]


@asynccontextmanager
async def browsing(profile, host="127.0.0.1", device="laptop"):
    """A blank page in a browser that can reach only `host`."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    browser = subprocess.Popen(
        [
            CHROMIUM,
            *_FLAGS,
            *["--no-sandbox"] * is_root,
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {host}",
            f"--user-data-dir={profile}",
            "about:blank",
        ],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        note = profile / "DevToolsActivePort"
        port, path = await eventually(
            lambda: note.exists() and note.read_text().split(), "Chromium's start"
        )
        options = {"proxy": None, "max_size": None, "max_queue": None, "open_timeout": PATIENCE}
        async with connect(f"ws://127.0.0.1:{port}{path}", **options) as socket:

            async def first_tab():
                targets = (await Page(socket).call("Target.getTargets"))["targetInfos"]
                return next((each["targetId"] for each in targets if each["type"] == "page"), None)

            tab = await eventually(first_tab, "a tab")
        async with connect(f"ws://127.0.0.1:{port}/devtools/page/{tab}", **options) as socket:
            page = Page(socket)
            for domain in ("Page", "Network", "Runtime", "Log"):
                await page.call(f"{domain}.enable")
            await page.call("Page.addScriptToEvaluateOnNewDocument", source=_CATCH_TERMINAL)
            await page.call("Emulation.setFocusEmulationEnabled", enabled=True)
            await page.become(device)
            yield page
    finally:
        browser.terminate()
        await asyncio.to_thread(browser.wait)
