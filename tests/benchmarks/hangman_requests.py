"""The server's own CPU for hangman's requests with a huge word list, against the built-in words.

Run as `python -m tests.benchmarks.hangman_requests [WORDS]`.
"""

import os
import subprocess
import sys
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from tests.benchmarks.heavy_work import PASSWORD, upload
from tests.benchmarks.load.client import Client
from tests.benchmarks.load.servers import drive, parlour

WORDS = 150_000
REPEATS = 150
ACCENTS = "a" + "\u0301\u0316" * 99


async def milliseconds(server, name):
    player = await Client.connect(server.port, name)
    await player.ask("list_games")
    figures, states = {}, {}

    async def time(label, requests):
        before = server.cpu_seconds()
        for kind, fields in requests:
            reply = await player.send(kind, **fields)
            if reply["type"] == "state":
                states[reply["room"]] = reply
        figures[label] = 1000 * (server.cpu_seconds() - before) / len(requests)

    def guesses(text):
        action = {"type": "guess", "text": text}
        return [
            ("act", {"room": room, "seq": state["seq"], "action": action})
            for room, state in states.items()
        ]

    await time("list_games", [("list_games", {})] * REPEATS)
    await time("a deal", [("create_room", {"game": "hangman", "level": "medium"})] * REPEATS)
    await time("a guess of 199 accents", guesses(ACCENTS))
    for letter in "qzx":
        await time("a guess", guesses(letter))
    await time("a guess that brings candidates", guesses("j"))
    player.close()
    return figures


async def compare(server, count):
    built_in = await milliseconds(server, "ada")
    random = Random(1)
    words = (
        "".join(random.choices(ascii_lowercase, k=random.randint(4, 14))) for _ in range(count)
    )
    await upload(
        await Client.connect(server.port, "boss", password=PASSWORD), "\n".join(words).encode()
    )
    for label, large in (await milliseconds(server, "bo")).items():
        small = built_in[label]
        both = f"{small:5.2f} ms built in, {large:5.2f} ms with {count:,} words"
        print(f"{label:<32}{both}: {large / small:.1f}x")


def main():
    with TemporaryDirectory() as home:
        environment = os.environ | {"PARLOUR_HOME": home, "PARLOUR_PASSWORD": PASSWORD}
        command = [sys.executable, "-m", "server", "add-manager", "boss"]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        with parlour(home) as server:
            drive(compare(server, int(sys.argv[1]) if len(sys.argv) > 1 else WORDS))


if __name__ == "__main__":
    main()
