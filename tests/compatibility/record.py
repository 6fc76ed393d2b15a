"""Record this version's fixtures, once, at its release: python -m tests.compatibility.record"""

import asyncio
import os
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from protocol.local import data_folder
from server.runtime.data_folder import store_path
from store import backups
from tests.compatibility import conversation, story
from tests.compatibility.names import public_names
from tests.support.server import InProcess

FIXTURES = Path(__file__).parent / "fixtures"
SETTINGS = {"server": {"tls": True, "name": "Parlour"}, "races": {"countdown_seconds": 0}}


async def record(folder):
    server = await InProcess(**SETTINGS).start()
    saved_game = await story.tell(server)
    await server.stop()
    folder.mkdir(parents=True)
    backups.back_up(store_path(), folder / "parlour.db")
    shutil.copyfile(data_folder() / "tokens.json", folder / "tokens.json")

    await server.start()
    steps = await conversation.record(server, server.tokens["ada"])
    await server.stop()
    for name, text in {
        "saved-game.txt": saved_game,
        "conversation.jsonl": conversation.to_lines(steps),
        "names.txt": "".join(f"{line}\n" for line in sorted(public_names())),
    }.items():
        (folder / name).write_bytes(text.encode())


def main():
    folder = FIXTURES / version("parlour")
    if folder.exists():
        sys.exit(f"{folder.name} is recorded, and a release's fixtures are never changed.")
    with TemporaryDirectory() as home:
        os.environ["PARLOUR_HOME"] = home
        asyncio.run(record(folder))
    print(folder)


if __name__ == "__main__":
    main()
