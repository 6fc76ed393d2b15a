"""Top 10, own rank, statistics and start-up with a million stored results, against a tenth.

Both stores hold the same 10,000 players. The one who asks is last on the board.
"""

import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from server.accounts.hashing import hash_token
from store import accounts, files, journal, ledger
from tests.benchmarks.load.client import Client
from tests.benchmarks.load.servers import drive, parlour

PLAYERS = 10_000
SIZES = (100_000, 1_000_000)
TOKEN = "the last player's token"
REQUESTS = {
    "top 10 and own rank": ("top_ten", {"game": "hangman", "level": "easy"}),
    "statistics": ("statistics", {"game": "hangman"}),
    "a page of results": ("list_results", {"game": "hangman"}),
    "signing in": ("login", {"name": "p1", "token": TOKEN}),
}


def fill(home, results):
    """A finished room for every ten results. Player 1 scores least, and has a page at least."""
    random = Random(1)
    room = {"game": "hangman", "status": "finished", "summary": "", "setup": b"", "content": []}
    room |= {"watchable": True, "timed": False, "elapsed_ms": 0}
    result = ledger.Entry(0, "hangman", "easy", "win", board="easy")._asdict()
    del result["rated_against"]
    with files.opened(Path(home, "server", "parlour.db")) as connection:
        for number in range(1, PLAYERS + 1):
            accounts.create(connection, accounts.Name(*[f"p{number}"] * 3), "player")
        accounts.add_token(connection, 1, hash_token(TOKEN))
        for first in range(1, results // 10 + 1, 1000):
            players = {
                room_id: 1 if room_id % 1000 == 0 else random.randrange(2, PLAYERS + 1)
                for room_id in range(first, first + 1000)
            }
            connection.execute(insert(journal.rooms), [{**room, "id": key} for key in players])
            seat = {"seat": 0, "taken": True, "finished": True}
            seats = [{**seat, "room": key, "account": who} for key, who in players.items()]
            connection.execute(insert(journal.seats), seats)
            rows = [
                {
                    **result,
                    "room": key,
                    "account": who,
                    "score": (who > 1) * random.randrange(1, 99),
                }
                for key, who in players.items()
                for _ in range(10)
            ]
            connection.execute(insert(ledger.ledger), rows)
        ledger.recount(connection)


async def time_requests(port):
    client, medians = await Client.connect(port, "p1", token=TOKEN), {}
    for name, (kind, fields) in REQUESTS.items():
        seconds = []
        for _ in range(200):
            started = time.perf_counter()
            await client.ask(kind, **fields)
            seconds.append(time.perf_counter() - started)
        medians[name] = median(seconds)
    return medians


def measure(home):
    started = time.perf_counter()
    with parlour(home) as server:
        return {"start-up": time.perf_counter() - started, **drive(time_requests(server.port))}


def main():
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        for home, results in zip((small, large), SIZES, strict=True):
            fill(home, results)
        runs = [(measure(small), measure(large)) for _ in range(5)]
    for name in runs[0][0]:
        tenth, whole = (1000 * median(run[side][name] for run in runs) for side in (0, 1))
        print(f"{name:20} {tenth:7.2f} ms → {whole:7.2f} ms, ratio {whole / tenth:.2f}")


if __name__ == "__main__":
    main()
