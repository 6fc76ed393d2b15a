"""What browser guests cost the host, beside release 1.0.0. `--quick` is a smaller trial.

Memory and CPU time are those of every process that the server starts for guests. The first few
guests are left out of both, since they pay for what all share.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from tests.benchmarks.released import REPOSITORY, VERSION, python_in, released_tree
from tests.support.guests import Tab

PATIENCE = 60
FIRST_GUESTS = 4
SETTLING_SECONDS = 2
RIGHT, LEFT = "\x1b[C", "\x1b[D"
MIB = 2**20


class Host:
    def __init__(self, process, url):
        self._process, self._url = psutil.Process(process.pid), url
        self.guests = []

    def _processes(self):
        everyone = self._process.children(recursive=True)
        return [each for each in everyone if "client." in " ".join(each.cmdline())]

    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self._processes())

    def memory(self):
        """Pages that processes share are counted once, where the system can tell."""
        used = (each.memory_full_info() for each in self._processes())
        return sum(getattr(each, "pss", each.uss) for each in used)

    async def fill_to(self, count):
        """Each goes as far as a sudoku."""
        while len(self.guests) < count:
            guest = await Tab(self._url).open()
            self.guests.append(guest)
            await guest.sign_in(f"guest {len(self.guests)}", PATIENCE)
            for choice in ("Play game", "Sudoku", "  Easy"):
                await guest.click(choice, PATIENCE)
            await guest.sees("Hint", PATIENCE)


@asynccontextmanager
async def hosting(tree):
    with tempfile.TemporaryDirectory() as home:
        settings = {"PARLOUR_HOME": home, "PARLOUR_WEB__PORT": "0"}
        process = python_in(
            tree,
            *("-m", "server", "run", "--web", "--port", "0"),
            env=os.environ | settings | {"PARLOUR_SERVER__LOG_LEVEL": "error"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        )
        guests = []
        try:
            await asyncio.to_thread(process.stdout.readline)
            card = json.loads(Path(home, "server", "running.json").read_bytes())
            host = Host(process, card["web_urls"][0])
            guests = host.guests
            yield host
        finally:
            await asyncio.gather(*(guest.close() for guest in guests))
            process.terminate()
            await asyncio.to_thread(process.communicate)


async def costs(tree, count, idle_seconds):
    """For each further guest: MiB, CPU seconds to reach a game, and CPU ms a second idle in it."""
    async with hosting(tree) as host:
        await host.fill_to(FIRST_GUESTS)
        await asyncio.sleep(SETTLING_SECONDS)
        memory, before = host.memory(), host.cpu_seconds()
        waited = 0
        while (waiting := len(host.guests)) < count:
            started = time.monotonic()
            await host.fill_to(waiting + 1)
            waited += waiting * (time.monotonic() - started)
        filling = host.cpu_seconds() - before
        await asyncio.sleep(SETTLING_SECONDS)
        before = host.cpu_seconds()
        await asyncio.sleep(idle_seconds)
        idle = (host.cpu_seconds() - before) / idle_seconds / count
        further = count - FIRST_GUESTS
        # Those who had arrived were idling meanwhile.
        reaching = (filling - idle * waited) / further
        return (host.memory() - memory) / further / MIB, reaching, idle * 1000


async def key_to_frame(guest, presses):
    """Seconds for each of a key a second. A frame that only moves the clock is no answer."""
    waits = []
    await asyncio.sleep(random.random())
    for number in range(presses):
        started, seen = time.perf_counter(), len(guest.output)
        await guest.type(LEFT if number % 2 else RIGHT)
        async with asyncio.timeout(PATIENCE):
            while guest.output.count(b"\n", seen) < 1:
                guest.drawn.clear()
                await guest.drawn.wait()
        waits.append(time.perf_counter() - started)
        await asyncio.sleep(max(0, random.uniform(0.8, 1.2) - waits[-1]))
    return waits


async def p95_ms(guests, presses):
    waits = await asyncio.gather(*(key_to_frame(guest, presses) for guest in guests))
    return 1000 * statistics.quantiles([each for some in waits for each in some], n=20)[-1]


async def compare(options):
    count, idle_seconds, presses = (10, 10, 10) if options.quick else (30, 20, 40)
    met = []

    def report(what, figures, value, most):
        met.append(value <= most)
        print(f"{what:34}{figures}  {'ok' if met[-1] else 'MISSED'} (at most {most})", flush=True)

    if options.only != "keys":
        with released_tree() as tree:
            old = await costs(tree, count, idle_seconds)
        new = await costs(REPOSITORY, count, idle_seconds)
        both = [f"{VERSION} {was:6.2f}  now {now:6.2f}" for was, now in zip(old, new, strict=True)]
        report("MiB for each further guest", both[0], new[0], 10)
        for index, what in ((1, "CPU s to reach a game"), (2, "CPU ms a second, idle in it")):
            ratio = new[index] / old[index]
            report(what, f"{both[index]}  ratio {ratio:.2f}", ratio, 0.5)
    if options.only != "costs":
        async with hosting(REPOSITORY) as host:
            await host.fill_to(1)
            await asyncio.sleep(SETTLING_SECONDS)
            alone = await p95_ms(host.guests, presses)
            await host.fill_to(count)
            crowded = await p95_ms(host.guests, presses)
            figures = f"alone {alone:.0f}  of {count} {crowded:.0f}  ratio {crowded / alone:.2f}"
            report("p95 ms from key to frame", figures, crowded / alone, 3)
            if not options.quick:
                await host.fill_to(100)
                print(f"100 guests in games take {host.memory() / MIB:.0f} MiB in all")
    return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", choices=["costs", "keys"])
    sys.exit(0 if asyncio.run(compare(parser.parse_args())) else 1)


if __name__ == "__main__":
    main()
