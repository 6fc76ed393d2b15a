"""An arena whose bots come and go while links drop and the server is killed."""

import asyncio
import json
from collections import Counter, defaultdict

from tests.faults import bots, checker, recount
from tests.faults.outages import Outages
from tests.support.wire import eventually

TERMS = {
    "game": "cube",
    "format": "arena",
    "limit_seconds": 3 * 60 * 60,
    "clock_seconds": 3600,
    "break_seconds": 0,
    "no_show_seconds": 3600,
}
LEAVING_CHANCE = 0.1
# What a crash may give back of the arena's time.
UNSAVED_MS = 6000


class Arena(Outages):
    async def run(self, kills):
        """Returns the discrepancies."""
        finished, problems = asyncio.Event(), []
        try:
            await self.start()
            self._boss = await self.server.manager()
            await self._boss.ask("create_tournament", name="Arena", terms=TERMS)
            await self._order("start_tournament")
            async with asyncio.TaskGroup() as players:
                for link in self.links:
                    players.create_task(take_part(link, 1, finished, 0.1 + len(self.links) / 200))
                for _ in range(kills):
                    await self._let_them_play()
                    before = await self._order("show_tournament")
                    await self._restart()
                    problems += _lost_in_a_crash(before, await self._order("show_tournament"))
                await self._order("finish_tournament")
                finished.set()
            await self._restart()
            await asyncio.gather(*map(see_missed_games, self.links))
            record = await record_of(self._boss, 1)
            self.evidence.counts["arena games"] = len(record["pairings"])
            problems += checker.discrepancies(await checker.gather(self.evidence, []))
            return problems + problems_in(record, self.evidence.endings)
        finally:
            await self.stop()

    async def _order(self, type):
        return await self._boss.ask(type, tournament=1)

    async def _restart(self):
        await self.kill_and_start()
        self._boss = await self.server.manager()

    async def _let_them_play(self):
        """Until about a game each has ended. It is patient for as long as there is progress."""
        endings, counts = self.evidence.endings, self.evidence.counts
        enough = len(endings) + self.random.randint(len(self.links) // 2, len(self.links))
        while len(endings) < enough:
            await eventually(lambda had=counts["actions"]: counts["actions"] > had, "progress")


async def take_part(link, tournament, finished, pause):
    """Play, and now and then leave and come back, until the event `finished` is set."""
    await link.send("join_tournament", tournament=tournament)
    while True:
        was_finished = finished.is_set()
        if rooms := (await link.ask("list_rooms"))["rooms"]:
            await bots.play_cube(link, rooms[0]["room"], may_run_out=False)
            if link.random.random() < LEAVING_CHANCE:
                await link.send("withdraw_from_tournament", tournament=tournament)
                await asyncio.sleep(link.random.random())
                await link.send("join_tournament", tournament=tournament)
        elif was_finished:
            return
        else:
            await asyncio.sleep(pause)


async def see_missed_games(link):
    """A player may never have seen a game that their opponent resigned at once."""
    for room in (await link.ask("list_rooms", finished=True))["rooms"]:
        await link.ask("join_room", room=room["room"])


async def record_of(boss, tournament):
    """An arena as the server shows it, and as it is stored."""
    keys = f"tournament:{tournament}:%"
    rooms = checker.stored("SELECT id, key FROM rooms WHERE key LIKE ?", keys)
    games = "SELECT * FROM pairings WHERE tournament = ? ORDER BY board"
    return {
        "shown": await boss.ask("show_tournament", tournament=tournament),
        "rooms": {row["key"]: row["id"] for row in rooms},
        "pairings": checker.stored(games, tournament),
    }


def _lost_in_a_crash(before, after):
    kept = {pairing["board"]: pairing for pairing in after["pairings"]}
    problems = [
        f"arena game {pairing} became {kept.get(pairing['board'])}"
        for pairing in before["pairings"]
        if pairing["board"] >= (after["next"] or 0)
        for field in ("entrants", "points")
        if pairing[field] and pairing[field] != kept.get(pairing["board"], {}).get(field)
    ]
    if after["wait_ms"] and after["wait_ms"] > before["wait_ms"] + UNSAVED_MS:
        problems.append(f"arena clock: {before['wait_ms']} ms left became {after['wait_ms']}")
    return problems


def problems_in(record, endings):
    """Each game had one room and counts as it was played, and the points add up."""
    final, rooms = record["shown"], dict(record["rooms"])
    numbers = {row["entrant"]: row["number"] for row in final["standings"]}
    seen = {room: state for (room, _), state in endings.items()}
    problems, results, unfinished = [], defaultdict(list), Counter()
    for row in record["pairings"]:
        entrants, points = json.loads(row["entrants"]), json.loads(row["points"])
        state = seen.get(rooms.pop(f"tournament:{final['tournament']}:1:{row['board']}:1", None))
        if any(unfinished[each] for each in entrants):
            problems.append(f"arena game {row['board']} has a player who was in another")
        if state and [p["number"] for p in state["players"]] != [numbers[e] for e in entrants]:
            problems.append(f"arena game {row['board']} was played by {state['players']}")
        if not points:
            unfinished.update(entrants)
        elif state or not row["forfeit"]:
            played = (
                state and {"O": [1, 0], "draw": [0.5, 0.5], "X": [0, 1]}[state["view"]["winner"]]
            )
            if points != played:
                problems.append(f"arena game {row['board']} ended {played}, and counts as {points}")
        for entrant, result in zip(entrants, points, strict=False):
            results[entrant].append(result)
    problems += [f"arena room {key} is of no game" for key in rooms]
    return problems + [
        f"arena points of {row['name']}: {row['points']} for {results[row['entrant']]}"
        for row in final["standings"]
        if row["points"] != recount.arena_points(results[row["entrant"]])
    ]
