"""30 bystanders' latency, while one account loops each request open to it, at the allowed rate.

Each request gets its costliest input: what `Troublemaker` knows for it, or else the longest text
that its fields take. Name some requests to run only those.
"""

import argparse
import asyncio
import itertools
import os
import subprocess
import sys
import time
from random import Random
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import get_args

from protocol.cells import CELL_NAMES
from protocol.sudoku import MAX_PASTE_LENGTH
from server.handlers.base import Role, all_handlers
from tests.benchmarks.heavy_work import PASSWORD, upload
from tests.benchmarks.load.client import Client, connect_all
from tests.benchmarks.load.servers import drive, parlour, percentile
from tests.benchmarks.load.tables import CubeTable, play_games, play_steadily, seat

BYSTANDERS, MOVES_PER_SECOND = 30, 300
REQUESTS_PER_SECOND = 100
WORDS = 150_000
FIELD = 200
GAMES = ("cube", "hangman", "sudoku")
SAVED = """Format: parlour-cube 1
O: {}
X: Computer (novice)
Opponent: computer
Level: novice
Side: O
Moves:
1. Aa1 Bb3
2. Cc2
End
"""


def accents(length):
    """In the worst order for Unicode normalisation."""
    return "a" + "\u0301" * (length // 2) + "\u0316" * (length // 2 - 1)


def longest_texts(model):
    def limit(field):
        inner = [part for option in get_args(field.annotation) for part in get_args(option)]
        rules = [
            *field.metadata,
            *(rule for part in inner for rule in getattr(part, "metadata", ())),
        ]
        return next((rule.max_length for rule in rules if hasattr(rule, "max_length")), 16_000)

    fields = {name: field for name, field in model.model_fields.items() if field.is_required()}
    return {
        name: accents(limit(field)) if "str" in str(field.annotation) else 1
        for name, field in fields.items()
    }


class Troublemaker:
    """A method named for a request makes one round of it, with whatever lets it be made again."""

    def __init__(self, token, long_rooms, cubes):
        self.token, self.client = token, None
        self.long_rooms, self.cubes = itertools.cycle(long_rooms), itertools.cycle(cubes)
        self.marking, self.random = None, Random(1)
        self.sent = self.refused = 0
        self._next_at = 0.0

    async def send(self, type, /, **fields):
        await asyncio.sleep(self._next_at - time.perf_counter())
        self._next_at = max(self._next_at, time.perf_counter() - 0.1) + 1 / REQUESTS_PER_SECOND
        reply = await self.client.send(type, **fields)
        self.sent, self.refused = self.sent + 1, self.refused + (reply["type"] == "error")
        return reply

    async def loop(self, handler, seconds):
        self.sent = self.refused = 0
        kind, fields = handler.request.type, longest_texts(handler.request)
        until = time.perf_counter() + seconds
        for game in itertools.cycle(GAMES):
            if time.perf_counter() > until:
                return
            if own := getattr(self, kind, None):
                await own()
                continue
            known = {"game": game, "room": next(self.long_rooms)}
            await self.send(kind, **{name: known.get(name, text) for name, text in fields.items()})
            if "room" in fields:
                await self.send("leave_room", room=known["room"])

    async def do(self, state, type, **action):
        action = {"type": type, **action}
        return await self.send("act", room=state["room"], seq=state["seq"], action=action)

    async def login(self):
        await self.send("login", name=accents(2000))
        await self.send("login", name="mal", token=self.token)

    async def logout(self):
        await self.send("logout")
        await self.send("login", name="mal", token=self.token)

    async def set_password(self):
        await self.send("set_password", password=PASSWORD, current=PASSWORD)

    async def create_room(self):
        await self.do(await self.send("create_room", game="hangman", level="hard"), "end_session")
        await self.send(
            "create_room", game="sudoku", source="pasted", puzzle=accents(MAX_PASTE_LENGTH)
        )
        await self.do(await self.send("create_room", game="sudoku", level="hard"), "abandon")
        puzzle = await self.send("create_room", game="cube", puzzle="practice", length=10)
        await self.do(puzzle, "resign")

    async def act(self):
        self.marking = self.marking or await self.send("create_room", game="sudoku")
        self.marking = await self.do(self.marking, "fill_marks")
        await self.do(self.marking, accents(16_000))

    async def quick_pair(self):
        state = await self.send("quick_pair", game="cube", clock_seconds=777)
        await self.send("cancel_room", room=state["room"])

    async def load_game(self):
        await self.send("load_game", data=SAVED.format(accents(16_000)).encode())
        saved = SAVED.format("mal").encode()
        state = await self.send("load_game", data=saved, opponent="computer", level="perfect")
        if state["type"] == "state":
            await self.do(state, "resign")

    async def review_game(self):
        await self.send("review_game", room=next(self.cubes))

    async def analyse_position(self):
        await self.send("analyse_position", moves=self.random.sample(CELL_NAMES, 14))

    async def ratings(self):
        await self.send("ratings", game="cube", players=list(range(300)))

    async def profile(self):
        await self.send("profile", player=self.client.welcome["number"])

    async def set_pin(self):
        await self.send("set_pin", pin="123456")

    async def create_race(self):
        await self.send("create_race", game="hangman", level="hard")


async def hold_events(port, boss):
    """Race 1, and tournament 1 in series 1, each with the largest field."""
    field = await connect_all(port, [f"entrant {number}" for number in range(FIELD)])
    await boss.ask("race_everyone", game="hangman", level="easy")
    while (await boss.ask("watch_race", race=1))["status"] != "playing":
        await asyncio.sleep(0.5)
    await boss.ask("finish_race", race=1)
    await boss.ask("create_tournament", name="Cup", terms={"game": "cube", "format": "swiss"})
    await boss.ask("enter_players", tournament=1, online=True)
    await boss.ask("start_tournament", tournament=1)
    await boss.ask("finish_tournament", tournament=1)
    await boss.ask("create_series", name="Term")
    await boss.ask("add_to_series", series=1, event="tournament:1")
    for client in field:
        client.close()


async def prepare(port):
    """With the limits off: a huge word file, large events, long journals and many games."""
    random = Random(1)
    words = {
        "".join(random.choices(ascii_lowercase, k=random.randint(4, 14))) for _ in range(WORDS)
    }
    boss = await Client.connect(port, "boss", password=PASSWORD)
    await upload(boss, "\n".join(words).encode())
    await hold_events(port, boss)
    mal, friend = await connect_all(port, ["mal", "friend"])
    long_rooms = []
    # The longest stay in memory once replayed. The others are replayed every time.
    for marks in (1500, 99, 99, 99):
        state = await mal.ask("create_room", game="sudoku")
        for seq in range(marks):
            await mal.ask("act", room=state["room"], seq=seq, action={"type": "fill_marks"})
        long_rooms.append(state["room"])
    await play_games(await seat([mal, friend], [CubeTable]), 100)
    cubes = [room["room"] for room in (await mal.ask("list_rooms", finished=True))["rooms"]]
    for _ in range(150):
        await mal.ask("create_room", game="cube", opponent="computer", level="perfect")
    return Troublemaker(mal.welcome["token"], long_rooms, cubes)


async def measure(port, mal, kinds, seconds, rounds):
    mal.client = await Client.connect(port, "mal", token=mal.token)
    await mal.client.ask("list_games")
    names = [f"bystander {number}" for number in range(BYSTANDERS)]
    tables = await seat(await connect_all(port, names), [CubeTable])

    async def p99(*beside):
        latencies, *_ = await asyncio.gather(
            play_steadily(tables, MOVES_PER_SECOND, seconds), *beside
        )
        return 1000 * percentile(latencies, 0.99)

    quiet, busy, counts = [], {handler: [] for handler in kinds}, {}
    for _ in range(rounds):
        for number, handler in enumerate(kinds):
            if number % 5 == 0:
                quiet.append(await p99())
            busy[handler].append(await p99(mal.loop(handler, seconds)))
            counts[handler] = f"{mal.sent / seconds:.0f} a second, {mal.refused} refused"
    alone = median(quiet)
    print(f"Alone: p99 {alone:.1f} ms")
    for handler in sorted(kinds, key=lambda handler: -median(busy[handler])):
        beside = median(busy[handler])
        print(
            f"{handler.request.type:<26}{beside:6.1f} ms {beside / alone:5.1f}×  {counts[handler]}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requests", nargs="*")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    kinds = [
        handler
        for kind, handler in all_handlers().items()
        if handler.role is not Role.MANAGER and kind in (options.requests or [kind])
    ]
    with TemporaryDirectory() as home:
        environment = os.environ | {"PARLOUR_HOME": home, "PARLOUR_PASSWORD": PASSWORD}
        command = [sys.executable, "-m", "server", "add-manager", "boss"]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        with parlour(home) as server:
            mal = drive(prepare(server.port))
        with parlour(home, PARLOUR_LIMITS__MESSAGES_PER_SECOND=str(REQUESTS_PER_SECOND)) as server:
            drive(measure(server.port, mal, kinds, options.seconds, options.rounds))


if __name__ == "__main__":
    main()
