"""Time and memory to read a 1.2 MB novel and ten times that, against splitting it into words.

The text is made up, with a vocabulary that grows as a real book's does. Name a file to read that
instead, or give --runs for the slowest of many long runs of one thing, such as a ruled line.
Run as `python -m tests.benchmarks.word_files [FILE | --runs]`.
"""

import multiprocessing
import re
import sys
import textwrap
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import accumulate, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from protocol.errors import Refusal
from protocol.previews import Reading
from server.games.hangman.deck.deck import Deck
from server.games.hangman.words.reader import read_word_file

NOVEL_BYTES = 1_200_000
RUNS = [
    *"_ -*.,;:()[\"'\t\n1aAé的&",
    *[
        "<a",
        "1. ",
        "a-",
        "a-\n",
        "a,",
        "a b",
        "A. ",
        "&a",
        "{{c1::",
        "\u0301\u0316",
        "🇬🇧",
        "I. a\n",
    ],
]
COMMON = "the of and to in that it was he with for as his on at by".split()  # noqa: SIM905


def novel(size):
    random = Random(1)
    syllables = [a + b + c for a in "bdfghlmnprstw" for b in "aeiou" for c in ("", "n", "r", "l")]
    rare = ["".join(random.choices(syllables, k=random.randint(2, 4))) for _ in range(200_000)]
    words = COMMON + rare
    weights = list(accumulate(rank**-1.22 for rank in range(2, len(words) + 2)))
    paragraphs = []
    while size > 0:
        sentences = [
            " ".join(random.choices(words, cum_weights=weights, k=random.randint(4, 36)))
            for _ in range(random.randint(1, 7))
        ]
        paragraphs.append(textwrap.fill(" ".join(f"{s.capitalize()}." for s in sentences), 72))
        size -= len(paragraphs[-1])
    return "\n\n".join(paragraphs).encode()


def measure(path):
    data = path.read_bytes()
    start = time.process_time()
    Counter(re.findall(r"\w+", data.decode("latin-1").lower()))
    baseline = time.process_time() - start

    sizes, done = [], threading.Event()

    def watch():
        while not done.wait(0.02):
            sizes.append(psutil.Process().memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start = time.process_time()
    book = read_word_file(data)
    Deck(book, chosen_by_hand=False)
    seconds = time.process_time() - start
    done.set()
    print(
        f"{len(data) / 1e6:5.1f} MB  {len(book.words):6,} words  {seconds:5.2f} CPU s  "
        f"{seconds / baseline:3.0f}x splitting  peak {max(sizes, default=0) / 1e6:.0f} MB"
    )
    return seconds


def in_fresh_process(path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, path).result()


def runs(length=40_000):
    """A run ten times as long should take ten times as long, whatever it repeats."""
    worst = {}
    for piece, kind in product(RUNS, ("list", "book")):
        seconds = []
        for count in (length // 10 // len(piece), length // len(piece)):
            run = piece * count
            data = f"The lion slept all day in the sun.\n{run}\nx{run}x\n\nowl: {run}\n".encode()
            start = time.process_time()
            with suppress(Refusal):
                read_word_file(data, Reading(encoding="utf-8", choices={"as": kind}))
            seconds.append(time.process_time() - start)
        worst[piece, kind] = seconds[1], seconds[1] / seconds[0]
    for (piece, kind), (seconds, ratio) in sorted(worst.items(), key=lambda row: row[1])[-5:]:
        print(f"{piece!r:10} as a {kind}: {seconds:.2f} CPU s, {ratio:.0f}x a tenth as long")


def main():
    if sys.argv[1:] == ["--runs"]:
        runs()
        return
    if sys.argv[1:]:
        in_fresh_process(Path(sys.argv[1]))
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "novel.txt")
        times = []
        for size in (NOVEL_BYTES, 10 * NOVEL_BYTES):
            path.write_bytes(novel(size))
            times.append(in_fresh_process(path))
    print(f"Ten times the text takes {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main()
