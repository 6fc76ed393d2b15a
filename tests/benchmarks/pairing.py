"""How long a Swiss round takes to pair, against one matching of a complete graph that size."""

import time
from itertools import combinations
from random import Random

import rustworkx

from tests.support.tournaments import decided, next_round, on_paper

FIELDS = ((10, 9), (16, 15), (64, 7), (255, 9), (256, 9))
EVENTS = 3


def bare_matching(size: int, random: Random) -> float:
    started = time.process_time()
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(*edge, random.randrange(1000)) for edge in combinations(range(size), 2)])
    rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return time.process_time() - started


def slowest_round(size: int, promised: int, random: Random) -> float:
    event, slowest = on_paper("swiss", size, rounds=promised), 0.0
    for _ in range(promised):
        started = time.process_time()
        event = next_round(event)
        slowest = max(slowest, time.process_time() - started)
        event = decided(event, lambda _: random.choice([0, 0, 0.25, 0.5, 0.5, 0.75, 1, 1]))
    return slowest


def main() -> None:
    random = Random(1)
    print("players  rounds  slowest round (CPU ms)  random matching (CPU ms)  ratio")
    for size, promised in FIELDS:
        ours = max(slowest_round(size, promised, random) for _ in range(EVENTS))
        bare = max(bare_matching(size, random) for _ in range(EVENTS))
        ratio = ours / max(bare, 1e-6)
        print(f"{size:7}  {promised:6}  {1000 * ours:22.1f}  {1000 * bare:24.1f}  {ratio:5.1f}")


if __name__ == "__main__":
    main()
