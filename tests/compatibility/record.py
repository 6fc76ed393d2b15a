"""Record this version's fixtures, once, at its release: python -m tests.compatibility.record"""

import asyncio
import json
import os
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from client.settings import Settings
from protocol.local import data_folder, server_folder, settings_folder
from server.runtime.data_folder import store_path
from store import backups
from tests.compatibility import conversation, guests, story
from tests.compatibility.names import public_names
from tests.support.server import InProcess
from tests.support.wire import eventually

FIXTURES = Path(__file__).parent / "fixtures"
SETTINGS = {"server": {"tls": True, "name": "Parlour"}, "races": {"countdown_seconds": 0}}
CHOICES = {"theme": "light", "ascii": True, "bell": False, "name": "ada", "servers": ["lab.local"]}


async def record(folder):
    """In an empty `PARLOUR_HOME`."""
    server = await InProcess(**SETTINGS).start()
    saved_game = await story.tell(server)
    await server.stop()
    ssh_fingerprint = await _welcome_guests()
    Settings(**CHOICES).save(*CHOICES)

    folder.mkdir(parents=True)
    backups.back_up(store_path(), folder / "parlour.db")
    shutil.copyfile(data_folder() / "tokens.json", folder / "tokens.json")
    shutil.copyfile(settings_folder() / "client.json", folder / "client.json")
    shutil.copytree(server_folder() / "guests", folder / "guests")

    await server.start()
    steps = await conversation.record(server, server.tokens)
    await server.stop()
    for name, text in {
        "saved-game.txt": saved_game,
        "ssh-fingerprint.txt": f"{ssh_fingerprint}\n",
        "conversation.jsonl": conversation.to_lines(steps),
        "names.txt": "".join(f"{line}\n" for line in sorted(public_names())),
    }.items():
        (folder / name).write_bytes(text.encode())


async def _welcome_guests():
    """Returns the fingerprint of the server's SSH key."""

    def remembered():
        devices = [json.loads(path.read_bytes()) for path in server_folder().glob("guests/*.json")]
        return sorted(device["name"] for device in devices) == ["jo", "kit"]

    async with guests.arriving(data_folder() / "server.log", "kit") as (tab, shell):
        await tab.sign_in("jo")
        await shell.sign_in()
        await eventually(remembered, "the guests being remembered")
        return guests.host_fingerprint(shell)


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
