from tests.support.screens import signed_in
from tests.support.tournaments import Evening


async def test_a_tournament_shows_its_round_and_its_chat_beside_the_standings(server):
    evening = await Evening.create(server, ["bo", "cy"])
    await evening.order("start_tournament")
    await evening.players["bo"].ask("watch_tournament", tournament=evening.id)
    await evening.players["bo"].ask("say", text="[b]good luck", tournament=evening.id)
    async with signed_in(server.url, size=(140, 42)) as user:
        await user.click("is on now")
        for text in ("Buchholz", "Opponent", "bo: [b]good luck"):
            await user.sees(text)
        await user.pilot.resize_terminal(80, 24)
        await user.no_longer_sees("Opponent")
