"""The page, in Chromium."""

import pytest

from tests.support.browser import CHROMIUM, DEVICES, browsing
from tests.support.wire import eventually

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

# Leaves text on the clipboard.
COPY = """{
  const field = document.body.appendChild(document.createElement("textarea"));
  field.value = "Zoë";
  field.select();
  document.execCommand("copy");
  field.remove();
  caught.focus();
}"""


async def has(page, script, wanted):
    async def matches():
        return await page.evaluate(script) == wanted

    await eventually(matches, f"{script} being {wanted!r}")


async def test_a_guest_plays_by_touch_and_the_page_looks_after_the_link(host_guests, tmp_path):
    hosted = await host_guests()
    async with browsing(tmp_path / "profile", device="phone") as page:
        await page.open(hosted.url)
        await page.sees("Your name")
        await has(page, "caught.textarea.inputMode", "text")
        # As Android types: a word stays open until something ends it.
        for word in ("Zp", "Zo", "Zoë"):
            await page.call("Input.imeSetComposition", text=word, selectionStart=3, selectionEnd=3)
        await page.sees("Zoë")
        await page.tap("Enter")
        await page.sees("Welcome, Zoë!")
        await has(page, "caught.textarea.inputMode", "none")

        for device in [*DEVICES, "phone on its side"]:
            await page.become(device)
            width, height, *_ = DEVICES[device]
            box = "document.querySelector('.xterm-screen').getBoundingClientRect()"
            await has(page, f"{box}.width > {width - 20} && {box}.width <= {width}", True)
            await has(page, f"{box}.height > {height - 35} && {box}.height <= {height}", True)
            assert await page.evaluate("caught.options.fontSize") >= 14
            await page.sees("Play game")

        await page.tap("Settings")
        await page.tap("Theme")
        await has(page, "getComputedStyle(document.body).backgroundColor", "rgb(255, 255, 255)")
        await page.tap("Back")
        await page.become("phone")
        await has(page, "caught.cols < 50", True)
        await page.sees("^Q")
        for choice in ("Play game", "Hangman", "  Easy"):
            await page.tap(choice)
        await page.sees("WORD 1")
        await page.tap("Help")
        assert "Ctrl+Q" not in await page.sees("Help:")
        for _ in range(6):
            await page.touch((200, 450), (200, 300), (200, 100))
        await page.sees("Ctrl+Q")

        await page.open("about:blank")
        await page.open(hosted.url)
        await page.tap("Close")
        await page.sees("WORD 1")
        await page.press("c", control=True)

        [gateway] = hosted.processes("client.guests")
        gateway.suspend()
        try:
            await page.sees("Connection lost")
        finally:
            gateway.resume()
        await has(page, "document.getElementById('banner').hidden", True)
        await page.tap("Leave")
        await page.tap("Leave (y)")
        await page.sees("NEW GAME")

        cookies = (await page.call("Network.getCookies"))["cookies"]
        await hosted.tab(cookies[0]["value"])
        await page.sees("another tab")
        await page.become("laptop")
        await page.evaluate("document.querySelector('button').click()")
        await has(page, "document.getElementById('notice').hidden", True)
        await page.press("Escape")
        await page.click("Switch player")
        await page.sees("Your name")
        await page.call("Runtime.evaluate", expression=COPY, userGesture=True)
        await page.press("v", control=True)
        await page.sees("Zoë")
        await page.press("Enter")
        await page.click("Exit game")
        await page.click("Exit (y)")
        await page.sees("You have left")

        own = hosted.url, hosted.url.replace("http", "ws"), "data:"
        assert all(asked.startswith(own) for asked in page.urls_asked_for())
        assert page.complaints() == []
