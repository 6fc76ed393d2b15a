"""A player's unreliable line to a server that comes and goes."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from websockets.exceptions import WebSocketException

from tests.support.wire import Wire

DROP_CHANCE = 0.02
REPEAT_CHANCE = 0.05


@dataclass
class Evidence:
    """All that the players know. Rooms' facts are filed by `(room, seat)`."""

    accepted: dict = field(default_factory=lambda: defaultdict(list))
    endings: dict = field(default_factory=dict)
    counts: Counter = field(default_factory=Counter)


class Link:
    """Sends each request until it is answered. `address` is an async function giving the URL."""

    def __init__(self, name, address, random, evidence, **proof):
        self.name = name
        self.random = random
        self.evidence = evidence
        self.wire = None
        self.actions = 0
        self._address = address
        self._proof = proof
        self._versions = {}

    async def send(self, type, /, **fields):
        """The reply, and whether the request had to be sent again."""
        resent = False
        while True:
            wire = await self._connected()
            if self.random.random() < DROP_CHANCE:
                self.evidence.counts["dropped links"] += 1
                delay = self.random.uniform(0, 0.003)
                asyncio.get_running_loop().call_later(delay, wire.socket.transport.abort)
            try:
                return await wire.send(type, **fields), resent
            except ConnectionError:
                resent = True
                await wire.closed()

    async def ask(self, type, /, **fields):
        reply, _ = await self.send(type, **fields)
        assert reply["type"] != "error", (self.name, type, fields, reply)
        return self._seen(reply) if reply["type"] == "state" else reply

    async def act(self, state, type, /, **fields):
        """The room's state afterwards, whether the action was played or the flag fell first."""
        room, seq, counts = state["room"], state["seq"], self.evidence.counts
        request = {"room": room, "seq": seq, "action": {"type": type, **fields}}
        await asyncio.sleep(self.random.uniform(0, 0.02))
        reply, resent = await self.send("act", **request)
        counts["resent for want of a reply"] += resent
        if reply.get("code") == "illegal":
            state = await self.ask("join_room", room=room)
            assert state["view"].get("ending") == "time", (request, reply)
            return state
        if reply["type"] == "error":
            assert resent and reply["code"] == "stale", (request, reply)
            counts["played though the reply was lost"] += 1
            reply = reply["state"]
        assert reply["seq"] == seq + 1, (request, reply)
        self.evidence.accepted[room, state["seat"]].append(request["action"])
        counts["actions"] += 1
        self.actions += 1
        self._seen(reply)
        if self.random.random() < REPEAT_CHANCE:
            counts["resent after the reply"] += 1
            again, _ = await self.send("act", **request)
            assert again.get("code") == "stale", (request, again)
        return reply

    async def wait(self, room, where):
        """The room's state, once `where` holds of it. Only a new connection asks for it."""
        while True:
            if not self._is_open() or room not in self.wire.rooms:
                await self.ask("join_room", room=room)
            if where(state := self._seen(self.wire.rooms[room])):
                return state
            await asyncio.sleep(0.01)

    async def close(self):
        if self.wire:
            await self.wire.close()

    def _seen(self, state):
        room, version = state["room"], state["version"]
        assert version >= self._versions.get(room, 0), f"room {room} went back in time"
        self._versions[room] = version
        if state["status"] == "finished":
            self.evidence.endings[room, state["seat"]] = state
        return state

    def _is_open(self):
        return self.wire is not None and not self.wire.socket.transport.is_closing()

    async def _connected(self):
        while not self._is_open():
            try:
                self.wire = await Wire.open(await self._address())
                await self.wire.login(self.name, token=f"the token of {self.name}", **self._proof)
            except (OSError, WebSocketException):
                await asyncio.sleep(0.01)
        return self.wire
