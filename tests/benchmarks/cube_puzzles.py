"""The CPU that making and judging cube puzzles takes, and their agreement with an outside program.

    python -m tests.benchmarks.cube_puzzles [--count N] [--referee PROGRAM]

The program reads `forced POSITION` and prints the shortest win's length and every first move.
"""

import argparse
import subprocess
import time
from statistics import mean

from protocol.cells import CELL_NAMES
from server.games.cube.puzzles.generator import LENGTHS, generate
from server.games.cube.puzzles.solving import explain_miss, keeps_win
from tests.support.cube_games import after


def timed(seconds, function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    seconds.append(time.process_time() - began)
    return result


def summary(seconds):
    return f"mean {1000 * mean(seconds):.1f} ms, most {1000 * max(seconds):.0f} ms"


def empty(position):
    return [cell for cell in range(64) if position[cell] == "."]


def count_agreements(program, claims):
    """How many of `claims`, each a position, a length and its winning cells, the program shares."""
    requests = "".join(f"forced {position}\n" for position, _, _ in claims)
    run = subprocess.run(program, input=requests, capture_output=True, text=True, check=True)
    return sum(
        answer.split() == [str(length), *(CELL_NAMES[cell] for cell in cells)]
        for (_, length, cells), answer in zip(claims, run.stdout.splitlines(), strict=True)
    )


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=100, help="puzzles of each length")
    parser.add_argument("--referee", help="the outside program")
    options = parser.parse_args(arguments)

    puzzles = []
    for length in LENGTHS:
        seconds = []
        made = [timed(seconds, generate, seed, length) for seed in range(options.count)]
        stones = mean(64 - puzzle.position.count(".") for puzzle in made)
        print(f"win in {length}: {summary(seconds)}; {stones:.0f} stones on average", flush=True)
        puzzles += made

    judging, explaining, steps = [], [], []
    for puzzle in puzzles[::5]:
        for moves_made in range(puzzle.length - 1):
            position = after(puzzle.position, *puzzle.solution[: 2 * moves_made])
            cells = [c for c in empty(position) if timed(judging, keeps_win, position, c)]
            steps.append((position, puzzle.length - moves_made, cells))
        for cell in empty(puzzle.position)[::5]:
            timed(explaining, explain_miss, puzzle.position, cell)
    print(f"judging a move: {summary(judging)}\nexplaining a miss: {summary(explaining)}")

    if options.referee:
        starts = [(puzzle.position, puzzle.length, puzzle.first_moves) for puzzle in puzzles]
        for name, claims in (("puzzles", starts), ("positions with every move judged", steps)):
            agreed = count_agreements(options.referee, claims)
            print(f"the referee agrees on {agreed:,} of {len(claims):,} {name}")


if __name__ == "__main__":
    main(None)
