import pytest

from client.games.screen import GameScreen
from tests.support.races import race_push, room_of
from tests.support.screens import signed_in
from tests.support.tournaments import Evening

LONG = "Bartholomew Featherstonehaugh-Smythe III"


@pytest.fixture
async def server(start_server):
    return await start_server(races={"countdown_seconds": 0})


@pytest.mark.parametrize("size", [(40, 30), (90, 18)])
async def test_joining_an_arena_and_opening_a_finished_game_by_taps(server, size):
    evening = await Evening.create(server, [LONG], format="arena", break_seconds=600)
    await evening.order("start_tournament")
    async with signed_in(server.url, size=size) as user:
        await user.click("is on now")
        await user.click("Join")
        await user.reaches(GameScreen)
        room = (await evening.game_of(LONG))["room"]
        await evening.resign(LONG)
        await user.until(lambda: user.screen.state.status == "finished")
        await user.click("Esc")
        await user.sees("1st of 2, 2 points")
        await user.click("Bartholomew")
        await user.click("Bartholomew")
        await user.sees("Profile")
        await user.click("v ada")
        assert (await user.reaches(GameScreen)).state.room == room


async def test_a_racer_who_was_away_at_the_end_gets_the_podium_and_the_words(server):
    bo, cy = await server.player("bo"), await server.player("cy")
    async with signed_in(server.url) as user:
        boss = await server.manager()
        race = await boss.ask("race_everyone", game="hangman", level="easy")
        await user.reaches(GameScreen)
    word = (await bo.act(await room_of(bo, race["event"]), "give_up"))["view"]["word"]
    await cy.act(await room_of(cy, race["event"]), "guess", text=word)
    await boss.ask("finish_race", race=race["race"])
    await race_push(bo, "finished")
    async with signed_in(server.url, size=(40, 30)) as user:
        await user.sees("cy wins. You are 2nd of 3.")
        await user.sees("1st")
        await user.click("Answers")
        await user.sees(word)
