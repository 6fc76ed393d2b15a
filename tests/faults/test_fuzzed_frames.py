"""Whatever a frame holds, it gets one reply or a close, and the log gets no traceback."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

import msgpack
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from protocol.text import printable
from server.games.registry import GAMES
from server.handlers.base import Role, all_handlers
from tests.faults.fields import HOSTILE, Filler
from tests.support.managing import ANIMALS, send
from tests.support.server import InProcess

ROUNDS = 8
HANDLERS = all_handlers()
# The server remembers earlier examples, so a smaller one would not fail in the same way.
UNSHRUNK = settings(phases=[Phase.generate])


@pytest.fixture
def run():
    """Hypothesis can't drive an async test, so each example is run on this one loop."""
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def server(run, caplog):
    server = run(InProcess(races={"countdown_seconds": 0}).start())
    # Wrong guesses are many here, and each would earn a wait.
    server.services.authenticator.throttle._sleep = lambda seconds: asyncio.sleep(0)
    yield server
    run(server.stop())
    assert not faults_in(caplog.get_records("call"))


def faults_in(records):
    return [logging.Formatter().format(record) for record in records if record.exc_info]


class Visit:
    """One signed-in connection that tries everything once, in a random order."""

    def __init__(self, wire, filler, answered):
        self._wire = wire
        self._filler = filler
        self._answered = answered

    async def ask(self, kind, /, **fields):
        reply = await self._wire.send(kind, **fields)
        self._filler.learn(reply)
        if reply["type"] == "error":
            assert reply["message"] == printable(reply["message"]), (kind, fields, reply)
            assert reply["code"] != "unavailable", (kind, fields, reply)
        else:
            self._answered[fields["action"]["type"] if kind == "act" else kind] += 1
        return reply

    async def try_every_action(self, game):
        filler = self._filler
        options = filler.fill(game.create_request) | {"game": game.name}
        state = await self.ask("create_room", **options)
        if state.get("status") != "playing":
            state = await self.ask("create_room", game=game.name, opponent="computer")
        if state["type"] == "error":
            return
        room, models = state["room"], [*game.player_actions, *game.server_actions]
        for model in [models[0]] * 3 + filler.random.sample(models, len(models)):
            seq = self._wire.rooms[room]["seq"]
            await self.ask("act", room=room, seq=seq, action=filler.fill(model))

    async def try_every_request(self, server):
        filler = self._filler
        for kind in filler.random.sample(sorted(HANDLERS), len(HANDLERS)) * 2:
            fields = filler.fill(HANDLERS[kind].request)
            if HANDLERS[kind].role is Role.ANYONE:
                await Visit(await server.connect(), filler, self._answered).ask(kind, **fields)
            elif kind != "logout":
                reply = await self.ask(kind, **fields)
                if HANDLERS[kind].role is Role.MANAGER and self._wire.welcome["role"] != "manager":
                    assert reply["code"] == "forbidden", (kind, fields)
        await self.ask("logout")
        replies = Counter(frame["id"] for frame in self._wire.frames if "id" in frame)
        assert set(replies.values()) == {1}


async def set_the_scene(server, boss, filler):
    """Another player, with a room, a race and a tournament to meddle with."""
    await boss.ask("set_rules", registration="open", games={game.name: True for game in GAMES})
    await boss.send("ban_player", name="bo", banned=False)
    bo = await server.connect()
    await bo.send("login", name="bo", token="the token that bo keeps")
    terms = {"game": filler.random.choice(GAMES).name, "break_seconds": 0, "no_show_seconds": 0}
    tournament = await boss.ask("create_tournament", name="Cup", terms=terms)
    filler.learn([tournament, await bo.send("create_room", game="cube")])
    filler.learn([await bo.send("create_race", game="sudoku"), await boss.ask("list_files")])
    await boss.send("enter_players", tournament=filler.latest("tournament"), online=True)
    filler.learn({"upload": await send(boss, ANIMALS)})


@pytest.mark.parametrize("role", ["player", "manager"])
def test_every_request_and_action_with_any_fields(run, server, caplog, role):
    answered = Counter()

    async def visit(filler):
        boss, ada = await server.manager(), await server.player("ada")
        await set_the_scene(server, boss, filler)
        visit = Visit(boss if role == "manager" else ada, filler, answered)
        for game in GAMES:
            await visit.try_every_action(game)
        await visit.try_every_request(server)
        await server.hang_up()

    @settings(UNSHRUNK, max_examples=ROUNDS)
    @given(st.randoms(use_true_random=True), st.lists(HOSTILE, min_size=10, max_size=10))
    def fuzz(random, hostile):
        try:
            run(visit(Filler(random, hostile)))
        finally:
            assert not faults_in(caplog.records)

    fuzz()
    allowed = {k for k, h in HANDLERS.items() if role == "manager" or h.role is not Role.MANAGER}
    assert len(allowed & set(answered)) > 0.6 * len(allowed), "too few requests got far"
    assert {"place", "guess", "enter"} <= set(answered)


def test_any_bytes(run, server):
    good = msgpack.packb({"type": "top_ten", "id": 0, "game": "cube", "level": "novice"})
    damaged = st.builds(
        lambda at, cut, insert: good[:at] + insert + good[at + cut :],
        st.integers(0, len(good)),
        st.integers(0, 2),
        st.binary(max_size=2),
    )
    shaped = st.fixed_dictionaries({"type": HOSTILE, "id": st.just(0) | HOSTILE})

    async def offer(data):
        wire = await server.player("ada")
        await wire.socket.send(data)
        with suppress(ConnectionError):
            await wire.send("list_saves")
            await wire.send("logout")
        closed = wire.socket.close_code is not None
        replies = [frame for frame in wire.frames if "id" in frame]
        # The welcome; and if the connection stands, one for these bytes and two for what followed.
        assert len(replies) == (1 if closed else 4)
        assert wire.socket.close_code in (None, 1003)
        await server.hang_up()

    @settings(UNSHRUNK, max_examples=20 * ROUNDS)
    @given(st.binary() | damaged | shaped.map(msgpack.packb))
    def fuzz(data):
        run(offer(data))

    fuzz()
