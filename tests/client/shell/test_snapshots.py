from tests.support.admin import managing
from tests.support.screens import signed_in
from tests.support.snapshots import drawn


async def test_the_players_menus(server, snapshot):
    async with signed_in(server.url) as user:
        for key, words in [("1", "Nobody is waiting"), ("1", "Novice")]:
            await user.press(key)
            await user.sees(words)
            assert await drawn(user) == snapshot


async def test_the_managers_menu(server, snapshot):
    async with managing(server) as user:
        assert await drawn(user) == snapshot
