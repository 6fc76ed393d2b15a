"""The CPU that `expert` takes on quiet positions, now and in the last release, side by side.

A position is quiet if the mover has no forced win and nothing to block.
"""

import subprocess
from contextlib import contextmanager
from random import Random
from statistics import mean, median

from server.games.cube.engine.board import cells_to_block, parse
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.forcing import best_chain
from tests.benchmarks.released import REPOSITORY, VERSION, python_in, released_tree
from tests.support.cube_games import START, after, computer, play_game

POSITIONS = 60
TIMER = """
import sys, time
from server.games.cube.engine.levels import choose_move
for line in sys.stdin:
    began = time.process_time()
    choose_move(line.strip(), "expert", 0)
    print(time.process_time() - began, flush=True)
"""


def quiet_positions():
    games = [play_game(computer("strong"), computer("strong"), seed)[1] for seed in range(100, 160)]
    positions = {after(START, *moves[:ply]) for moves in games for ply in range(len(moves))}
    quiet = [
        position
        for position in sorted(positions)
        if not cells_to_block(parse(position)) and not best_chain(parse(position), Budget(0))
    ]
    return Random(0).sample(quiet, POSITIONS)


@contextmanager
def timer(tree):
    """A function from a position to the CPU seconds that the code in `tree` spends on it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "ascii"}
    with python_in(tree, "-c", TIMER, **pipes) as process:

        def seconds(position):
            print(position, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


def main():
    with released_tree() as tree, timer(tree) as released, timer(REPOSITORY) as current:
        # Taking turns gives both the same share of the machine's noise.
        then, now = zip(*[(released(p), current(p)) for p in quiet_positions()], strict=True)
    for name, times in ((VERSION, then), ("now", now)):
        print(
            f"{name}: mean {mean(times):.3f} s, median {median(times):.3f} s, "
            f"most {max(times):.3f} s, of {len(times)}"
        )
    print(f"now / {VERSION}: {mean(now) / mean(then):.2f}")


if __name__ == "__main__":
    main()
