"""Rare orders of events, forced on a server inside the test's own loop."""

import asyncio
import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import msgpack

from server.rooms import timers
from server.runtime.workers import Pool
from store import accounts, files, journal
from store.errors import StoreError
from tests.faults import scenes
from tests.support.cube import seated
from tests.support.wire import PATIENCE, eventually


@asynccontextmanager
async def commits_held(server):
    go_on = threading.Event()
    held = server.services.database.write(lambda connection: go_on.wait(PATIENCE))
    try:
        yield
    finally:
        go_on.set()
        await held


async def kick_in_mid_commit(server, wire, room, sending):
    held_room = await server.services.rooms.get(room)
    async with commits_held(server):
        reply = asyncio.ensure_future(sending)
        await eventually(held_room._lock.locked)
        server.services.people.dismiss(wire.welcome["number"], "Out you go.")
    await asyncio.gather(reply, return_exceptions=True)
    await eventually(lambda: len(server.listener.sessions) == 1)


async def test_a_player_kicked_while_taking_a_seat_has_taken_it(server):
    ada, bo = await server.player("ada"), await server.player("bo")
    room = (await ada.ask("create_room", game="cube"))["room"]
    await kick_in_mid_commit(server, bo, room, bo.send("join_room", room=room))
    assert (await ada.act(room, "place", cell="Aa1"))["status"] == "playing"


async def test_a_player_kicked_while_moving_is_absent(server):
    room, ada, bo = await seated(server)
    await kick_in_mid_commit(server, ada, room, ada.try_act(room, "place", cell="Aa1"))
    await scenes.after_moves(bo, room, 1)
    assert "seconds to come back" in (await bo.send("claim_game", room=room))["message"]


async def test_a_ban_that_overtakes_a_sign_in_holds(server, monkeypatch):
    boss = await server.manager()
    await (await server.player("ada")).close()
    recognised, banned, recognise = threading.Event(), threading.Event(), accounts.recognise

    def recognise_slowly(*arguments):
        account = recognise(*arguments)
        recognised.set()
        banned.wait(PATIENCE)
        return account

    monkeypatch.setattr(accounts, "recognise", recognise_slowly)
    ada = await server.connect()
    reply = asyncio.ensure_future(ada.send("login", name="ada", token=server.tokens["ada"]))
    await eventually(recognised.is_set)
    await boss.ask("ban_player", name="ada")
    banned.set()
    assert (await reply).get("code") == "forbidden"


async def test_a_stored_room_is_loaded_once_and_freed_after_use(server):
    room, *_ = await seated(server)
    await server.restart()
    wires = [await server.player("ada") for _ in range(5)]
    move = {"room": room, "seq": 0, "action": {"type": "place", "cell": "Aa1"}}
    replies = await asyncio.gather(*(wire.send("act", **move) for wire in wires))
    assert sorted(reply["code"] or "" for reply in replies) == ["", *["stale"] * 4]

    gc.disable()
    try:
        await server.hang_up()
        await eventually(lambda: not server.services.rooms.loaded, "the room's release")
    finally:
        gc.enable()


async def test_replaying_a_long_game_holds_nobody_else_up(server, monkeypatch):
    ada = await server.player("ada")
    room = (await ada.ask("create_room", game="cube", opponent="computer"))["room"]
    # What a player can store in under a minute, without passing the limit on requests.
    toggle = msgpack.packb({"type": "show_threats", "on": True})
    rows = [journal.ActionRow(room, number, 0, 0, toggle) for number in range(1, 5001)]
    await server.services.database.write(journal.append, rows)
    await server.restart()

    game, replayed = server.services.rooms.game("cube"), []
    apply = game.apply
    monkeypatch.setattr(game, "apply", lambda *step: replayed.append(1) or apply(*step))
    loading = asyncio.ensure_future(server.services.rooms.get(room))
    while not loading.done():
        before = len(replayed)
        await asyncio.sleep(0)
        assert len(replayed) - before <= 1000
    assert loading.result().frame(0)["seq"] == 5000


async def test_taking_a_job_back_does_not_free_its_worker_for_the_same_player():
    pool, go_on, started = Pool(2, ThreadPoolExecutor), threading.Event(), []

    def search(player):
        started.append(player)
        go_on.wait(PATIENCE)

    try:
        first = asyncio.ensure_future(pool.run(search, "ada", owner="ada"))
        await eventually(lambda: started)
        first.cancel()
        later = [
            asyncio.ensure_future(pool.run(search, name, owner=name)) for name in ("ada", "bo")
        ]
        for _ in range(10):
            await asyncio.sleep(0)
        later.append(asyncio.ensure_future(pool.run(search, "cy", owner="cy")))
        await eventually(lambda: started[1:])
        assert started == ["ada", "bo"]
    finally:
        go_on.set()
    await asyncio.gather(*later)
    pool.close()


async def test_a_clock_stands_still_for_as_long_as_nothing_can_be_stored(server, monkeypatch):
    monkeypatch.setattr(timers, "GRACE_SECONDS", 0.01)
    ada, bo = await server.player("ada"), await server.player("bo")
    room = await scenes.with_clock_running(ada, bo, seconds=600)
    transaction = files.transaction

    def only_reading(connection, *, writing=True):
        if writing:
            raise StoreError("database or disk is full")
        return transaction(connection, writing=False)

    async def elapsed_ms():
        return (await bo.ask("join_room", room=room))["elapsed_ms"]

    with monkeypatch.context() as patched:
        patched.setattr(files, "transaction", only_reading)
        assert (await ada.try_act(room, "place", cell="Bb2"))["code"] == "unavailable"
        held_at = await elapsed_ms()
        await asyncio.sleep(10 * timers.GRACE_SECONDS)
        assert await elapsed_ms() == held_at

    async def runs_again():
        return await elapsed_ms() > held_at

    await eventually(runs_again)
