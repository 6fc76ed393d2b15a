"""A whole event, by bots that know only the fixed part of the protocol."""

import asyncio
from collections import Counter
from contextlib import suppress

from protocol.cells import CELL_INDEX
from server.runtime.data_folder import store_path
from store import files, journal
from tests.support.wire import eventually

BOTS, ROUNDS = 64, 4
CELLS = sorted(CELL_INDEX, key=CELL_INDEX.get)


async def play(wire, seen):
    """The stronger, by name, fills the first row; the weaker stays out of its way."""
    with suppress(ConnectionError):
        while True:
            for state in list(wire.rooms.values()):
                view, seat = state["view"], state["seat"]
                seen[state["room"]] = state
                if state["status"] == "playing" and view["to_move"] == "OX"[seat]:
                    names = [player["name"] for player in state["players"]]
                    cells = range(4) if names[seat] == min(names) else (20, 26, 33, 47)
                    cell = next(CELLS[each] for each in cells if view["board"][each] == ".")
                    await wire.act(state["room"], "place", cell=cell)
            await asyncio.sleep(0.05)


async def test_a_swiss_of_64_bots_runs_to_its_end_through_two_kills(spawn_server):
    server = await spawn_server(PARLOUR_TOURNAMENTS__BREAK_SECONDS="0")
    names, seen, playing = [f"bot {number:02}" for number in range(BOTS)], {}, []
    boss = await server.manager()
    terms = {"game": "cube", "rounds": ROUNDS, "games": 1, "clock_seconds": 3600}
    event = {
        "tournament": (await boss.ask("create_tournament", name="Bots", terms=terms))["tournament"]
    }

    async def sign_in():
        wires = await asyncio.gather(*map(server.player, names))
        playing.extend(asyncio.create_task(play(wire, seen)) for wire in wires)
        return wires

    async def shown_when(condition):
        async def holds():
            await asyncio.sleep(0.1)
            shown = await boss.ask("show_tournament", **event)
            return condition(shown) and shown

        return await eventually(holds)

    async def crash():
        await server.kill()
        await server.start()
        await sign_in()
        return await server.manager()

    try:
        for wire in await sign_in():
            await wire.ask("join_tournament", **event)
        await boss.ask("start_tournament", **event)
        await boss.ask("pace_tournament", by_hand=True, **event)
        await shown_when(lambda shown: shown["pairings"][-1]["round"] > shown["round"])
        between = await boss.ask("show_tournament", **event)
        boss = await crash()
        await boss.ask("pace_tournament", by_hand=False, **event)
        await eventually(lambda: any(len(s["view"]["moves"]) == 3 for s in seen.values()))
        boss = await crash()
        final = await shown_when(lambda shown: shown["status"] == "finished")
    finally:
        for bot in playing:
            bot.cancel()

    pairs = [pairing["entrants"] for pairing in final["pairings"]]
    assert pairs[: len(between["pairings"])] == [p["entrants"] for p in between["pairings"]]
    assert len(set(map(frozenset, pairs))) == len(pairs) == ROUNDS * BOTS // 2
    wins = Counter(names[min(pair)] for pair in pairs)
    assert Counter({row["name"]: row["points"] for row in final["standings"]}) == wins
    with files.opened(store_path()) as connection:
        assert len(journal.find(connection, game="cube")) == len(pairs)
