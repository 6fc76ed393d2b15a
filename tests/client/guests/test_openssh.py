"""OpenSSH's own client, on a pseudo-terminal."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

import asyncssh
import pytest

from server.runtime.data_folder import read_card
from tests.support.guests import EXIT, Guest
from tests.support.wire import PATIENCE, eventually

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("ssh"), reason="needs ssh and a pseudo-terminal"
)


class OpenSsh(Guest):
    def __init__(self, command):
        super().__init__()
        self.near, far = os.openpty()
        self.process = None
        self.resize(80, 24)
        self.process = subprocess.Popen(
            command,
            stdin=far,
            stdout=far,
            stderr=far,
            env=os.environ | {"TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(far)
        asyncio.get_running_loop().add_reader(self.near, self._read_some)

    def _read_some(self):
        with suppress(OSError):
            if data := os.read(self.near, 2**16):
                return self._receive(data)
        asyncio.get_running_loop().remove_reader(self.near)
        return self.closed.set()

    def resize(self, columns, rows):
        import termios

        termios.tcsetwinsize(self.near, (rows, columns))
        if self.process:
            self.process.send_signal(signal.SIGWINCH)

    async def type(self, keys):
        os.write(self.near, keys.encode())


@asynccontextmanager
async def ssh(folder, name, *options):
    """Runs the command that the server gives out, with none of this user's keys or settings."""
    program, *arguments, host = read_card().ssh_commands[0].split()
    settings = [
        f"UserKnownHostsFile={folder / 'known_hosts'}",
        "StrictHostKeyChecking=accept-new",
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
        *options,
    ]
    flags = [f"-o{setting}" for setting in settings]
    guest = OpenSsh([program, "-F", os.devnull, *flags, *arguments, f"{name}@{host}"])
    try:
        yield guest
    finally:
        guest.process.kill()
        await guest.ends()
        guest.process.wait()
        os.close(guest.near)


async def test_a_key_stands_for_a_device_only_when_it_is_signed_with(host_guests, tmp_path):
    await host_guests()
    key = asyncssh.generate_private_key("ssh-ed25519")
    (tmp_path / "key").touch(mode=0o600)
    key.write_private_key(tmp_path / "key")
    key.write_public_key(tmp_path / "public.pub")

    async with ssh(tmp_path, "ada", f"IdentityFile={tmp_path / 'key'}") as ada:
        assert "Welcome, ada!" in await ada.sign_in()
        assert b";5;" in ada.output and b"38;2;" not in ada.output
        await ada.click("Settings")
        await ada.sees("Set password")
        ada.resize(40, 30)
        await eventually(lambda: len(ada.text().splitlines()) == 30, "the new size")
        await ada.type(EXIT + EXIT)
        assert await asyncio.to_thread(ada.process.wait, PATIENCE) == 0
    known = asyncssh.import_public_key((tmp_path / "known_hosts").read_text().split(" ", 1)[1])
    assert known.get_fingerprint() == read_card().ssh_fingerprint

    async with ssh(tmp_path, "ada", f"IdentityFile={tmp_path / 'key'}") as ada:
        await ada.sign_in(then="Welcome back")
    async with ssh(tmp_path, "ada", f"IdentityFile={tmp_path / 'public.pub'}") as impostor:
        await impostor.sign_in(then="belongs to a player")
    async with ssh(tmp_path, "bo", "PubkeyAuthentication=no") as bo:
        await bo.sign_in(then="Your PIN is")
