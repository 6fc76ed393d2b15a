"""A class against `expert`: its wait beside a lone player's, and games between people beside it.

Opponents think for five seconds on average, and play as `casual` does.
"""

import argparse
import asyncio
import time
from random import Random

from protocol.cells import CELL_NAMES
from server.games.cube.engine.levels import choose_move
from tests.benchmarks.load.client import connect_all
from tests.benchmarks.load.servers import drive, parlour, percentile
from tests.benchmarks.load.tables import CubeTable, play_steadily, seat, stagger

OPPONENTS, THINK_SECONDS = 30, 5
PEOPLE, MOVES_PER_SECOND = 60, 50


async def waits_of(client, random, think_seconds, seconds):
    """How long the computer took over each of its moves. Games are played as O and X in turn."""
    states, waits = asyncio.Queue(), []
    client.on_push = lambda frame: frame["type"] == "state" and states.put_nowait(frame)
    until, side = time.perf_counter() + seconds, random.choice("OX")
    state = {"status": "finished"}
    while True:
        pause = random.expovariate(1 / think_seconds) if think_seconds else 0
        if time.perf_counter() + pause > until:
            return waits
        await asyncio.sleep(pause)
        if state["status"] == "finished":
            side = "X" if side == "O" else "O"
            options = {"game": "cube", "opponent": "computer", "level": "expert", "side": side}
            request = client.ask("create_room", **options)
        else:
            cell = choose_move(state["view"]["board"], "casual", random.getrandbits(32))
            action = {"type": "place", "cell": CELL_NAMES[cell]}
            request = client.ask("act", room=state["room"], seq=state["seq"], action=action)
        began = time.perf_counter()
        state = await request
        if state["view"]["to_move"] not in (side, None):
            state = await states.get()
            waits.append(time.perf_counter() - began)


async def measure(port, opponents, think_seconds, seconds):
    """The opponents' waits, and the latencies of people's moves meanwhile."""
    tables = await seat(
        await connect_all(port, [f"player {n}" for n in range(PEOPLE)]), [CubeTable]
    )
    await stagger(tables, 35)
    rivals = await connect_all(port, [f"rival {n}" for n in range(opponents)])
    latencies, *waits = await asyncio.gather(
        play_steadily(tables, MOVES_PER_SECOND, seconds),
        *(waits_of(rival, Random(n), think_seconds, seconds) for n, rival in enumerate(rivals)),
    )
    return [wait for own in waits for wait in own], latencies


def run(title, opponents, think_seconds, seconds):
    """On a new server, which has worked nothing out yet."""
    with parlour() as server:
        waits, latencies = drive(measure(server.port, opponents, think_seconds, seconds))
    wait, latency = percentile(waits or [0], 0.95), percentile(latencies, 0.99)
    answers = f"{len(waits)} answers, p95 wait {wait:.2f} s; " if waits else ""
    print(f"{title}: {answers}people's moves p99 {1000 * latency:.1f} ms", flush=True)
    return wait, latency


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120, help="for the class; half for the rest")
    seconds = parser.parse_args().seconds
    _, quiet = run("People only", 0, 0, seconds / 2)
    # One player waits for nobody, so thinking would only leave fewer answers to measure.
    lone, _ = run("One opponent", 1, 0, seconds / 2)
    wait, latency = run(f"{OPPONENTS} opponents", OPPONENTS, THINK_SECONDS, seconds)
    print(f"The class waits {wait / lone:.2f}× as long; people's moves take {latency / quiet:.2f}×")


if __name__ == "__main__":
    main()
