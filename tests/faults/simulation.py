"""Play games, set work and arenas while links drop and the server is killed; then check them all.

The seed fixes the bots' choices and the faults' schedule. Deals and timing differ from run to run.
"""

import argparse
import asyncio
import itertools
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from tests.faults import bots, checker, events
from tests.faults.arena import Arena
from tests.faults.outages import Outages
from tests.support.wire import PATIENCE, eventually

# Each with the number of players it takes.
TABLES = (
    (bots.cube_between_people, 2),
    (bots.cube_between_people, 2),
    (bots.cube_with_clocks, 2),
    (bots.cube_against_the_computer, 1),
    (bots.hangman, 1),
    (bots.sudoku, 1),
)
PLAYERS = 18


class Simulation(Outages):
    def __init__(self, seed, log):
        super().__init__(seed, log, PLAYERS)
        self._last_orders = False
        self._idle = list(self.links)
        self._keys = itertools.count()
        self._seated = {}
        self._events = events.Events(self.address, Random(f"{seed}/boss"), self.evidence)
        self._tables = (*TABLES, (self._events.assignment, 2), (self._events.arena, 4))

    async def run(self, kills):
        """Returns the `Aftermath`, as a server reports it after the last of the kills."""
        try:
            await self.start()
            self.server.make_manager()
            await self._events.prepare(self.links)
            async with asyncio.timeout(None) as closing_time, asyncio.TaskGroup() as tables:
                for play, players in self._tables:
                    tables.create_task(self._keep_playing(play, players))
                for _ in range(kills - 1):
                    await self._let_them_play()
                    await self.kill_and_start()
                self._last_orders = True
                closing_time.reschedule(asyncio.get_running_loop().time() + 2 * PATIENCE)
            await self.kill_and_start()
            aftermath = await checker.gather(self.evidence, self.links)
            return replace(aftermath, events=await self._events.report())
        finally:
            await self._events.boss.close()
            await self.stop()

    async def _keep_playing(self, play, players):
        while not self._last_orders:
            self.random.shuffle(self._idle)
            links = self._seated[play] = [self._idle.pop() for _ in range(players)]
            await play(next(self._keys), *links)
            self._idle += links

    async def _let_them_play(self):
        counts = self.evidence.counts
        enough = counts["actions"] + self.random.randint(1, 150)
        await eventually(lambda: counts["actions"] >= enough, "progress")
        # Some lives are long, or no game that needs a worker process would ever get on.
        if self.random.random() < 0.25:
            play, _ = self.random.choice(self._tables[3:])
            before = {link: link.actions for link in self.links}
            await eventually(
                lambda: any(link.actions > before[link] + 15 for link in self._seated[play]),
                f"progress in {play.__name__}",
            )
        await asyncio.sleep(self.random.uniform(0, 0.02))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--arena", type=int, metavar="PLAYERS", help="play an arena instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PARLOUR_HOME"] = folder
        log = Path(folder, "server.log")
        if options.arena:
            arena = Arena(options.seed, log, options.arena)
            problems, figures = asyncio.run(arena.run(options.kills)), arena.evidence.counts
        else:
            aftermath = asyncio.run(Simulation(options.seed, log).run(options.kills))
            problems, figures = discrepancies(aftermath), figures_of(aftermath)
        if "Traceback" in (text := log.read_text(encoding="utf-8")):
            problems.append(text[text.index("Traceback") :][:3000])
    for name, count in sorted(figures.items()):
        print(f"{count:8,}  {name}")
    print(*problems, f"{len(problems):8,}  discrepancies", sep="\n")
    return bool(problems)


def discrepancies(aftermath):
    of_events = events.comparisons(aftermath.events, aftermath.evidence.endings)
    return checker.discrepancies(aftermath) + checker.differences(of_events)


def figures_of(aftermath):
    figures = aftermath.evidence.counts + events.figures_of(aftermath.events)
    finished = {room: state for (room, _), state in aftermath.evidence.endings.items()}
    figures.update(
        f"{state['game']} rooms ended by {state['view'].get('ending', 'their player')}"
        for state in finished.values()
    )
    figures.update({"journal rows": len(aftermath.journal), "ledger rows": len(aftermath.ledger)})
    figures["ledger rows against people"] = sum(r["level"] == "people" for r in aftermath.ledger)
    figures["ledger rows against people, rated"] = len(checker.rated_rows(aftermath))
    return figures


if __name__ == "__main__":
    sys.exit(main())
