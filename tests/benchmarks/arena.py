"""An arena of 256 bots: the wait for an opponent, and moves against the same in friendly games."""

import argparse
import asyncio
import os
import subprocess
import sys
import time
from random import Random
from tempfile import TemporaryDirectory

from protocol.cells import CELL_NAMES
from tests.benchmarks.heavy_work import PASSWORD
from tests.benchmarks.load.client import Client, connect_all
from tests.benchmarks.load.servers import drive, parlour, percentile
from tests.benchmarks.load.tables import CubeTable, play_steadily, seat

THINKING_SECONDS = 0.5
TERMS = {"game": "cube", "format": "arena", "limit_seconds": 3600}


class Bot:
    """It joins, and then only answers pushes."""

    def __init__(self, client, seed, latencies, waits):
        self.client, self.random = client, Random(seed)
        self.latencies, self.waits = latencies, waits
        self.states = asyncio.Queue()
        client.on_push = lambda push: push["type"] == "state" and self.states.put_nowait(push)

    async def play(self):
        free_since = None
        while True:
            state = await self.states.get()
            if free_since and state["status"] == "playing":
                self.waits.append(time.perf_counter() - free_since)
                free_since = None
            if state["status"] == "playing" and state["view"]["to_move"] == "OX"[state["seat"]]:
                state = await self.move(state)
            if state["status"] == "finished":
                free_since = time.perf_counter()

    async def move(self, state):
        await asyncio.sleep(self.random.uniform(0, 2 * THINKING_SECONDS))
        free = [
            c for c, mark in zip(CELL_NAMES, state["view"]["board"], strict=True) if mark == "."
        ]
        action, started = {"type": "place", "cell": self.random.choice(free)}, time.perf_counter()
        state = await self.client.ask("act", room=state["room"], seq=state["seq"], action=action)
        self.latencies.append(time.perf_counter() - started)
        return state


async def in_an_arena(server, players, seconds):
    boss = await Client.connect(server.port, "boss", password=PASSWORD)
    await boss.ask("create_tournament", name="Arena", terms=TERMS)
    clients = await connect_all(server.port, [f"player {n}" for n in range(players)])
    latencies, waits = [], []
    bots = [Bot(client, seed, latencies, waits) for seed, client in enumerate(clients)]
    for client in clients:
        await client.ask("join_tournament", tournament=1)
    await boss.ask("watch_tournament", tournament=1)
    cpu = server.cpu_seconds()
    await boss.ask("start_tournament", tournament=1)
    done, playing = await asyncio.wait(
        [asyncio.create_task(bot.play()) for bot in bots], timeout=seconds
    )
    assert not done, done.pop().exception()
    p99 = report("Arena", latencies, (server.cpu_seconds() - cpu) / seconds)
    for bot in playing:
        bot.cancel()
    p50_wait, p99_wait, worst = (percentile(waits, share) for share in (0.5, 0.99, 1))
    print(
        f"{len(waits)} waits for a game, with its 3 s rest: p50 {p50_wait:.1f} s, "
        f"p99 {p99_wait:.1f} s, worst {worst:.1f} s"
    )
    return p99, len(latencies) / seconds


async def in_friendly_games(server, players, seconds, moves_per_second):
    clients = await connect_all(server.port, [f"player {n}" for n in range(players)])
    tables = await seat(clients, [CubeTable])
    cpu = server.cpu_seconds()
    latencies = await play_steadily(tables, moves_per_second, seconds)
    return report("Friendly", latencies, (server.cpu_seconds() - cpu) / seconds)


def report(name, latencies, share_of_a_core):
    p50, p99 = (1000 * percentile(latencies, share) for share in (0.5, 0.99))
    print(
        f"{name:8} {len(latencies)} moves: p50 {p50:.1f} ms, p99 {p99:.1f} ms; "
        f"{share_of_a_core:.0%} of a core"
    )
    return p99


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--seconds", type=int, default=120)
    size = vars(parser.parse_args())
    with TemporaryDirectory() as home:
        environment = os.environ | {"PARLOUR_HOME": home, "PARLOUR_PASSWORD": PASSWORD}
        command = [sys.executable, "-m", "server", "add-manager", "boss"]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        with parlour(home) as server:
            ours, pace = drive(in_an_arena(server, **size))
    with parlour() as server:
        friendly = drive(in_friendly_games(server, **size, moves_per_second=pace))
    print(f"p99 ratio {ours / friendly:.1f}")


if __name__ == "__main__":
    main()
