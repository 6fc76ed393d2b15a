import aiohttp
import pytest

from server.runtime.data_folder import read_card
from tests.support.browser import CHROMIUM, browsing


@pytest.fixture
async def web_server(spawn_server):
    return await spawn_server("--web", PARLOUR_WEB__PORT="0", PARLOUR_WEB__GUESTS="1")


async def test_only_its_own_page_gets_in_and_only_while_there_is_a_place(web_server):
    (url,) = read_card().web_urls
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:

        async def status(path="/", **headers):
            async with http.get(url + path, headers=headers) as response:
                return response.status

        assert await status() == 200
        assert await status(Host="elsewhere.invalid") == 403
        assert await status("/ws", Origin="http://elsewhere.invalid") == 403
        assert await status("/ws") == 403
        assert await status("/running.json") == 404
        async with http.ws_connect(f"{url}/ws", origin=url) as visit:
            await visit.receive_bytes()
            assert await status() == 503


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
async def test_a_guest_plays_in_a_browser_and_a_reload_brings_the_game_back(web_server, tmp_path):
    (url,) = read_card().web_urls
    web_server.make_manager()
    async with browsing(tmp_path / "profile") as page:
        await page.open(url)
        first_screen = await page.sees("Your name")
        assert "Find a server" not in first_screen and "Host" not in first_screen
        await page.type("boss")
        await page.press("Enter")
        await page.sees("Managers can't sign in from a browser.")
        await page.press("u", control=True)
        await page.type("Zoë")
        await page.press("Enter")
        for choice in ("Play game", "Hangman", "Easy"):
            await page.click(choice)
        await page.sees("WORD 1 OF 10")
        await page.press("F3")
        await page.click("Give up (y)")
        await page.sees("Next word")
        await page.press("Enter")
        await page.sees("WORD 2 OF 10")

        await page.open("about:blank")
        await page.open(url)
        assert "Zoë" in await page.sees("WORD 2 OF 10")
        own = url, url.replace("http", "ws"), "data:"
        assert all(asked.startswith(own) for asked in page.urls_asked_for())
        assert page.complaints() == []
