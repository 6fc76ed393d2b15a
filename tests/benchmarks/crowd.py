"""10,000 players, all in games, making 1,000 moves a second: latency and memory.

The floor, with its garbage collector off, carries as many players and moves, all at the cube.
"""

import argparse

from tests.benchmarks.load.client import connect_all
from tests.benchmarks.load.servers import drive, floor, parlour, percentile
from tests.benchmarks.load.tables import (
    CubeTable,
    HangmanTable,
    SudokuTable,
    play_steadily,
    seat,
    stagger,
)

MOVES_PER_SECOND = 1000
ALL_GAMES = [CubeTable, HangmanTable, SudokuTable]


async def measure(name, server, kinds, players, seconds):
    empty_kib = server.memory_kib()
    tables = await seat(
        await connect_all(server.port, [f"player {n}" for n in range(players)]), kinds
    )
    await stagger(tables, 35)
    cpu = server.cpu_seconds()
    latencies = await play_steadily(tables, MOVES_PER_SECOND, seconds)
    p50, p99, worst = (1000 * percentile(latencies, share) for share in (0.5, 0.99, 1))
    print(
        f"{name:8} {len(latencies) / seconds:.0f} moves/s: p50 {p50:.1f} ms, p99 {p99:.1f} ms, "
        f"worst {worst:.0f} ms; {(server.cpu_seconds() - cpu) / seconds:.0%} of a core; "
        f"{(server.memory_kib() - empty_kib) / players:.1f} KiB a player",
        flush=True,
    )
    return p99


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--seconds", type=int, default=60)
    size = vars(parser.parse_args())
    with floor("--no-gc") as server:
        bare = drive(measure("Floor", server, [CubeTable], **size))
    with parlour() as server:
        ours = drive(measure("Parlour", server, ALL_GAMES, **size))
    print(f"p99 ratio {ours / bare:.1f}")


if __name__ == "__main__":
    main()
