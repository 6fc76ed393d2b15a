"""500 players' latency: alone, and beside the expert, a novel's upload and 100 passwords.

The people come over five seconds. With `--at-once` they all come in the same instant. The
expert's opponents reply at once, so a faster expert brings more load; with `--think` they don't.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import time
from random import Random
from statistics import median

from protocol.cells import CELL_NAMES
from tests.benchmarks.crowd import ALL_GAMES
from tests.benchmarks.load.client import Client, connect_all
from tests.benchmarks.load.servers import drive, parlour, percentile
from tests.benchmarks.load.tables import play_steadily, seat, stagger
from tests.benchmarks.word_files import NOVEL_BYTES, novel

PLAYERS, EXPERTS, PASSWORDS = 500, 30, 100
MOVES_PER_SECOND = 250
SECONDS = 15
ARRIVAL_SECONDS = 5
ROUNDS = 5
THINKING_SECONDS = (2, 8)
PASSWORD = "correct horse"


async def play_the_expert(client, random, until, think):
    """Returns how many moves the computer made."""
    states, answers = asyncio.Queue(), 0
    client.on_push = states.put_nowait
    state = {"status": "finished"}
    while time.perf_counter() < until:
        if state["status"] == "finished":
            state = await client.ask(
                "create_room", game="cube", opponent="computer", level="expert"
            )
        empty = [
            n for n, mark in zip(CELL_NAMES, state["view"]["board"], strict=True) if mark == "."
        ]
        action = {"type": "place", "cell": random.choice(empty)}
        state = await client.ask("act", room=state["room"], seq=state["seq"], action=action)
        if state["status"] != "finished":
            state = await states.get()
            answers += 1
            if think:
                left = until - time.perf_counter()
                await asyncio.sleep(min(random.uniform(*THINKING_SECONDS), left))
    return answers


async def upload(manager, book):
    begun = await manager.ask("begin_upload", name="novel.txt", size=len(book))
    for offset in range(0, len(book), begun["chunk_bytes"]):
        data = book[offset : offset + begun["chunk_bytes"]]
        await manager.ask("send_chunk", upload=begun["upload"], offset=offset, data=data)
    await manager.ask("check_upload", upload=begun["upload"], kind="words")
    await manager.ask("use_upload", upload=begun["upload"])


async def one_after_another(seconds, coroutines):
    """Start them at even gaps over this many seconds, and wait for them all."""
    started = []
    for coroutine in coroutines:
        started.append(asyncio.create_task(coroutine))
        if seconds:
            await asyncio.sleep(seconds / len(coroutines))
    return await asyncio.gather(*started)


async def sign_in_with_passwords(port, seconds):
    async def sign_in(number):
        (await Client.connect(port, f"guest{number}", password=PASSWORD)).close()

    await one_after_another(seconds, [sign_in(number) for number in range(PASSWORDS)])


async def measure(server, book, arrival_seconds, think):
    port = server.port
    manager = await Client.connect(port, "boss", password=PASSWORD)
    await sign_in_with_passwords(port, 0)
    rivals = await connect_all(port, [f"rival{number}" for number in range(EXPERTS)])
    tables = await seat(await connect_all(port, [f"player {n}" for n in range(PLAYERS)]), ALL_GAMES)
    await stagger(tables, 35)

    ratios = []
    for number in range(ROUNDS):
        quiet = percentile(await play_steadily(tables, MOVES_PER_SECOND, SECONDS), 0.99)
        until = time.perf_counter() + SECONDS
        games = [
            play_the_expert(rival, Random(rival.welcome["number"]), until, think)
            for rival in rivals
        ]
        latencies, _, _, answers = await asyncio.gather(
            play_steadily(tables, MOVES_PER_SECOND, SECONDS),
            upload(manager, book + b"\n" * number),
            sign_in_with_passwords(port, arrival_seconds),
            one_after_another(arrival_seconds, games),
        )
        busy = percentile(latencies, 0.99)
        ratios.append(busy / quiet)
        print(
            f"p99 {1000 * quiet:.1f} ms alone, {1000 * busy:.1f} ms beside the work; "
            f"each of the expert's opponents got {min(answers)}–{max(answers)} answers",
            flush=True,
        )
    print(f"Median ratio {median(ratios):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--at-once", action="store_true")
    parser.add_argument("--think", action="store_true")
    options = parser.parse_args()
    arrival_seconds = 0 if options.at_once else ARRIVAL_SECONDS
    with parlour() as server:
        environment = os.environ | {"PARLOUR_HOME": server.home, "PARLOUR_PASSWORD": PASSWORD}
        command = [sys.executable, "-m", "server", "add-manager", "boss"]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        drive(measure(server, novel(NOVEL_BYTES), arrival_seconds, options.think))


if __name__ == "__main__":
    main()
