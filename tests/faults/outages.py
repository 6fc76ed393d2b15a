"""A server that is killed and started again, and its players' unreliable links."""

import asyncio
from random import Random

from tests.faults.links import Evidence, Link
from tests.support.server import Subprocess


class Outages:
    def __init__(self, seed, log, players):
        self.random = Random(seed)
        self.server = Subprocess(log)
        self.evidence = Evidence()
        self.links = [
            Link(f"player {index}", self.address, Random(f"{seed}/{index}"), self.evidence)
            for index in range(players)
        ]
        self._up = asyncio.Event()

    async def start(self):
        # Another program may have taken the last port.
        self.server.port = 0
        await self.server.start()
        self._up.set()

    async def kill_and_start(self):
        self._up.clear()
        await self.server.kill()
        self.evidence.counts["kills"] += 1
        await self.start()

    async def stop(self):
        await self.server.kill()
        await asyncio.gather(*(link.close() for link in self.links))

    async def address(self):
        await self._up.wait()
        return self.server.url
