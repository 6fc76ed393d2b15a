"""What a manager runs through the outages: assignments, and arenas that add up to a series."""

import asyncio
from collections import Counter, defaultdict
from functools import partial

from tests.faults import arena, bots, recount
from tests.faults.links import Link
from tests.support.server import PASSWORD

GROUP = "8A"
WORK = (
    {"game": "hangman", "level": "easy", "count": 2},
    {"game": "sudoku", "level": "very-easy", "count": 2},
)
SERIES = {"best": 3, "points": [10, 6, 3]}
_PLAY = {"hangman": bots.play_hangman, "sudoku": partial(bots.play_sudoku, may_abandon=False)}


class Events:
    def __init__(self, address, random, evidence):
        self.boss = Link("boss", address, random, evidence, password=PASSWORD)
        self._one_order_at_a_time = asyncio.Lock()
        self._assignments, self._arenas = [], []
        # By assignment and pupil, the last state of each of their rooms.
        self._worked = defaultdict(lambda: defaultdict(list))

    async def prepare(self, links):
        for link in links:
            await link.ask("list_rooms")
        await self._order("add_to_group", group=GROUP, names=[link.name for link in links])
        self._series = (await self._order("create_series", name="Term", **SERIES))["series"]

    async def assignment(self, key, *links):
        choice = WORK[len(self._assignments) % len(WORK)]
        work = await self._order("create_assignment", name=f"Work {key}", group=GROUP, **choice)
        self._assignments.append(work["assignment"])
        await asyncio.gather(*(self._do_work(link, work) for link in links))

    async def arena(self, key, *links):
        made = await self._order("create_tournament", name=f"Arena {key}", terms=arena.TERMS)
        number, finished = made["tournament"], asyncio.Event()
        self._arenas.append(number)
        await self._order("add_to_series", series=self._series, event=f"tournament:{number}")
        await self._order("start_tournament", tournament=number)
        async with asyncio.TaskGroup() as players:
            for link in links:
                players.create_task(arena.take_part(link, number, finished, pause=0.1))
            while _games_counted(await self._order("show_tournament", tournament=number)) < 2:
                await asyncio.sleep(0.2)
            await self._order("finish_tournament", tournament=number)
            finished.set()
        for link in links:
            await arena.see_missed_games(link)

    async def report(self):
        """What the server says of them all, beside what the pupils saw."""
        return {
            "worked": {number: dict(self._worked[number]) for number in self._assignments},
            "grids": [
                await self._order("show_assignment", assignment=number)
                for number in self._assignments
            ],
            "arenas": [await arena.record_of(self.boss, number) for number in self._arenas],
            "series": await self._order("show_series", series=self._series),
        }

    async def _order(self, type, **fields):
        async with self._one_order_at_a_time:
            reply, resent = await self.boss.send(type, **fields)
        # An order that was carried out before its reply was lost may be refused the second time.
        assert reply["type"] != "error" or (resent and reply["code"] == "illegal"), (type, reply)
        return reply

    async def _do_work(self, link, work):
        game, number = work["game"], work["assignment"]
        ended = self._worked[number][link.name]
        while True:
            state = await link.ask("create_room", game=game, assignment=number)
            if state["status"] == "finished":
                assert state["room"] == ended[-1]["room"], "finished work opens at its last room"
                return
            ended.append(await _PLAY[game](link, state))


def comparisons(report, endings):
    """Each is a subject, what was expected, and what was found."""
    for grid in report["grids"]:
        worked = report["worked"][grid["assignment"]]
        for row in grid["players"]:
            expected = ("not-started", "-" * grid["out_of"])
            if row["name"] in worked:
                expected = ("done", _marks(worked[row["name"]], grid["out_of"]))
            subject = f"assignment {grid['assignment']} of {row['name']}"
            yield subject, expected, (row["status"], row["marks"])
    for record in report["arenas"]:
        yield f"arena {record['shown']['tournament']}", [], arena.problems_in(record, endings)
    places = [
        {row["number"]: row["place"] for row in record["shown"]["standings"] if row["place"]}
        for record in report["arenas"]
    ]
    served = {row["number"]: (row["rank"], row["points"]) for row in report["series"]["standings"]}
    yield "series", recount.series(places, **SERIES), served


def figures_of(report):
    return Counter(
        {
            "assignments": len(report["grids"]),
            "arenas, in one series": len(report["arenas"]),
            "arena games": sum(len(record["pairings"]) for record in report["arenas"]),
        }
    )


def _games_counted(tournament):
    return sum(bool(pairing["points"]) for pairing in tournament["pairings"])


def _marks(endings, out_of):
    if endings[0]["game"] == "hangman":
        right = [word["won"] for word in endings[0]["view"]["played"][:out_of]]
    else:
        views = [state["view"] for state in endings]
        right = [v["ending"] == "solved" and not (v["errors"] or v["assisted"]) for v in views]
    return "".join("y" if each else "n" for each in right)
