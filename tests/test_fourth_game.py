from client.games import registry
from server.games.registry import GAMES
from tests.support.nim import Nim
from tests.support.screens import signed_in


async def test_a_line_in_each_registry_adds_a_game_to_play_and_to_the_scores(
    start_server, monkeypatch
):
    server = await start_server(games=[*GAMES, Nim()])
    monkeypatch.setitem(registry.PACKAGES, "nim", "tests.support.nim_client")
    async with signed_in(server.url) as user:
        await user.click("Play game")
        await user.click("Take the last stick")
        for left in (7, 3):
            await user.sees(f"Sticks left: {left}")
            await user.press("3")
        await user.sees("You win.")
        for page, shown in (("Your statistics", "A plain pile"), ("Display top 10", "Piles won")):
            while page not in user.text():
                await user.press("escape")
            await user.click(page)
            await user.click("Nim")
            await user.sees(shown)
        await user.sees("Your rank is 1.")
